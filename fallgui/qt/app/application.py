"""The application object, and the first window."""

from PySide6.QtGui import QFontMetrics, QIcon
from PySide6.QtWidgets import QApplication

from fallgui import __version__
from fallgui.core.errors import InputError
from fallgui.play.state import PlayState
from fallgui.qt.app.crash_handler import catch_crashes
from fallgui.qt.app_model import AppModel
from fallgui.qt.window.actions import MENUS
from fallgui.qt.window.backups import log_out
from fallgui.qt.window.main_window import MainWindow
from fallgui.storage.home import home, resource


def start() -> tuple[QApplication, MainWindow]:
    application = QApplication(["fallgui", "-style", "fusion"])
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("fallgui")
    application.setWindowIcon(QIcon(str(resource("icon.png"))))
    # With no fonts at all, Qt still lists a few general names, so ask for a letter.
    if not QFontMetrics(application.font()).inFont("a"):
        raise InputError(
            "No fonts are installed. On Debian or Ubuntu, run: sudo apt install fonts-dejavu-core fonts-liberation"
        )
    catch_crashes(home() / "errors.log")
    window = MainWindow(AppModel(PlayState(home())), MENUS)
    application.commitDataRequest.connect(lambda session: log_out(window.model, window.in_use, session))
    window.show()
    return application, window
