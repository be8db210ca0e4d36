import os
import sys
from types import SimpleNamespace

import pytest

from fallgui.campaign.campaign import Campaign
from fallgui.core.errors import InputError
from fallgui.qt.app.libraries import check_libraries
from fallgui.systems import games

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # there the offscreen platform looks for fonts nowhere else
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{os.environ['WINDIR']}\Fonts")


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    """Before pytest-qt imports Qt, whose own error would name only the first missing library."""
    try:
        check_libraries(display=False)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("FALLGUI_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def rescue_folder(tmp_path, monkeypatch):
    """Nor does any leave a rescue copy among the user's own. A child process reads the variable."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr("fallgui.storage.rescue_copy.user_state_path", lambda *_, **__: tmp_path / "state" / "fallgui")
    return tmp_path / "state" / "fallgui" / "rescue"


@pytest.fixture
def list_game(monkeypatch):
    """Adds a game as its module and a featured line in the index would."""

    def add(game):
        monkeypatch.setitem(sys.modules, "fallgui.systems.new_game", SimpleNamespace(GAME=game))
        listing = games.Listing("new_game", game.title, " ".join(system.id for system in game.systems))
        monkeypatch.setitem(games.FEATURED, game.id, listing)
        monkeypatch.setitem(games.INDEX, game.id, listing)
        for system in game.systems:
            monkeypatch.setitem(games.GAME_OF, system.id, game.id)

    yield add
    games._game.cache_clear()
    games.game_with.cache_clear()


@pytest.fixture
def window(home):
    """Opens the campaign as one more window would."""
    opened = []

    def open_one(folder=home):
        opened.append(Campaign(folder))
        return opened[-1]

    yield open_one
    for campaign in opened:
        campaign.database.close()


@pytest.fixture
def campaign(window):
    return window()
