import pytest

from fallgui.play.play import Play


@pytest.fixture
def start(home):
    """Starts the game on the test's own data folder, with no window, as often as it is called."""
    started = []

    def start_one():
        started.append(Play(home))
        return started[-1]

    yield start_one
    for each in started:
        each.campaign.database.close()


@pytest.fixture
def play(start):
    return start()


@pytest.fixture
def campaign(play):
    return play.campaign


@pytest.fixture
def situation(play):
    """30 ft, and the sample party: Merric is the raging barbarian, and Shava the level 5 monk."""
    return play.situation
