"""The application object, and the first window."""

from PySide6.QtGui import QFontMetrics, QIcon
from PySide6.QtWidgets import QApplication

from fallgui import __version__
from fallgui.campaign.home import home, resource
from fallgui.core.errors import InputError
from fallgui.qt import errands
from fallgui.qt.hub import Hub
from fallgui.qt.mishaps import catch_mishaps
from fallgui.qt.window import MainWindow


def start() -> tuple[QApplication, MainWindow]:
    application = QApplication(["fallgui", "-style", "fusion"])
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("fallgui")
    application.setWindowIcon(QIcon(str(resource("icon.png"))))
    # With no fonts at all, Qt still lists a few general names, so ask for a letter.
    if not QFontMetrics(application.font()).inFont("a"):
        raise InputError("No fonts are installed. On Debian or Ubuntu, run: sudo apt install fonts-dejavu-core")
    catch_mishaps(home() / "errors.log")
    window = MainWindow(Hub(home()))
    application.commitDataRequest.connect(lambda session: errands.log_out(window, session))
    window.show()
    return application, window
