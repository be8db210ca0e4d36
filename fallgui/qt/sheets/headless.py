"""Writing a PDF with no window and no display."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from fallgui.qt.sheets.output import save_pdf
from fallgui.qt.sheets.paper import Paper, usual_paper
from fallgui.qt.sheets.typeset import typeset
from fallgui.report.sheets.blocks import Sheet


def write_sheets(path: Path, sheets: Sequence[Sheet], paper: str | None = None, *, landscape: bool = False) -> int:
    """Writes the sheets to a PDF and returns the number of pages."""
    if QApplication.instance() is None:
        qInstallMessageHandler(lambda kind, context, message: None)
        if sys.platform == "linux":  # a desktop's theme plugin would open the display; Windows crashes without its own
            os.environ["QT_QPA_PLATFORMTHEME"] = "none"
        # Windows always has a desktop, and its offscreen platform finds no fonts.
        QApplication(["fallgui", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    document = typeset(sheets, Paper(paper or usual_paper(), landscape))
    save_pdf(path, document)
    return len(document.pages)
