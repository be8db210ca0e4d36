import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from fallgui.play.play import Play
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets import long_work
from fallgui.qt.window.actions import MENUS
from fallgui.qt.window.main_window import MainWindow
from tests.play.table import typed_in
from tests.qt.gm import GM


@pytest.fixture
def open_window(qtbot, home):
    """Opens the real window on the test's own data folder, as often as it is called."""
    QApplication.setStyle("Fusion")
    windows = []

    def opened(size=(1366, 740)):
        window = MainWindow(AppModel(Play(home)), MENUS)
        windows.append(window)
        if size:
            window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return GM(qtbot, window)

    yield opened
    for window in windows:
        if window.gm_screen:
            window.gm_screen.close()
            window.gm_screen.deleteLater()
        window.hide()  # or it would ask about anything that a test has left unsaved
        window.close()
        window.model.close()
        window.deleteLater()
        window.model.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def gm(open_window):
    return open_window()


@pytest.fixture(params=["tab", "GM screen"])
def anywhere(request, gm):
    """Runs a test on a tab and on the GM screen. The test calls it once the party and the scene are set up."""
    return gm.to_the_gm_screen if request.param == "GM screen" else lambda: None


@pytest.fixture
def five(gm):
    """A 5e party. Every die shows a 3, but a d20 shows a 5, with which they all fail a DC of 13."""
    typed_in(
        gm.play,
        "Korg, 75, barbarian 6, 14, 16",
        "Mei, 52, monk 6, 18, 14",
        "Pip, 38, rogue 6, 18, 12",
        "Aldous, 44, cleric 6, 10, 14",
        "Wren, 31, wizard 6, 14, 12",
    )
    gm.every_die_shows(3, d20=5)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """The window waits for all work, so that no test depends on the machine's speed. `impatient` undoes this."""
    monkeypatch.setattr(long_work, "PATIENCE", 600)


@pytest.fixture
def impatient(patience, monkeypatch):
    monkeypatch.setattr(long_work, "PATIENCE", 0)
    monkeypatch.setattr(long_work, "QUIET_MS", 0)
