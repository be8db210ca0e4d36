"""The application object, and the first window."""

from PySide6.QtGui import QFontMetrics, QIcon
from PySide6.QtWidgets import QApplication

from fallgui import __version__
from fallgui.core.errors import InputError
from fallgui.qt.app.crash_handler import catch_crashes
from fallgui.qt.app_model import AppModel
from fallgui.qt.window import commands as errands
from fallgui.qt.window.main_window import MainWindow
from fallgui.storage.home import home, resource


def start() -> tuple[QApplication, MainWindow]:
    application = QApplication(["fallgui", "-style", "fusion"])
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("fallgui")
    application.setWindowIcon(QIcon(str(resource("icon.png"))))
    # With no fonts at all, Qt still lists a few general names, so ask for a letter.
    if not QFontMetrics(application.font()).inFont("a"):
        raise InputError("No fonts are installed. On Debian or Ubuntu, run: sudo apt install fonts-dejavu-core")
    catch_crashes(home() / "errors.log")
    window = MainWindow(AppModel(home()))
    application.commitDataRequest.connect(lambda session: errands.log_out(window, session))
    window.show()
    return application, window
