import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from fallgui.play.play import Play
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets import long_work
from fallgui.qt.window.actions import MENUS
from fallgui.qt.window.main_window import MainWindow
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


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """The window waits for all work, so that no test depends on the machine's speed. `impatient` undoes this."""
    monkeypatch.setattr(long_work, "PATIENCE", 600)


@pytest.fixture
def impatient(patience, monkeypatch):
    monkeypatch.setattr(long_work, "PATIENCE", 0)
    monkeypatch.setattr(long_work, "QUIET_MS", 0)
