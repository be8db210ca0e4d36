"""A typeset document as a PDF, or on a printer."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter
from PySide6.QtPrintSupport import QPrinter

from fallgui import __version__
from fallgui.core.errors import InputError
from fallgui.core.progress import counted
from fallgui.qt.sheets.ink import DPI, InkPage, paint_page
from fallgui.qt.sheets.typeset import Document
from fallgui.storage.files import replacing


def as_pdf(document: Document) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setPageLayout(document.paper.layout)
    writer.setTitle(document.title)
    writer.setCreator(f"fallgui {__version__}")
    _paint(writer, document, document.pages)
    return bytes(buffer.data().data())


def save_pdf(path: Path, document: Document) -> None:
    # Qt says nothing when a write fails, so it only makes the bytes.
    with replacing(path) as draft:
        draft.write_bytes(as_pdf(document))


def printer_for(document: Document) -> QPrinter:
    printer = QPrinter()
    printer.setResolution(DPI)
    printer.setFullPage(True)  # the sheet has its own margins
    printer.setPageLayout(document.paper.layout)
    printer.setDocName(document.title)
    return printer


def print_document(printer: QPrinter, document: Document) -> None:
    """Prints the pages that the GM asked for in the print dialog."""
    ranges = printer.pageRanges()
    pages = [page for number, page in enumerate(document.pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if not pages:
        raise InputError(f"The sheet ends at page {len(document.pages):,}.")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()  # Qt leaves the others to us
    _paint(
        printer,
        document,
        pages * copies if printer.collateCopies() else [page for page in pages for _ in range(copies)],
    )


def _paint(device: QPagedPaintDevice, document: Document, pages: Sequence[InkPage]) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The printer could not be started, or its file could not be written.")
    # A printer may hold other paper than the GM chose. Shrinking to it is better than losing an edge.
    has, wants = device.pageLayout().fullRectPoints(), document.paper.size
    scale = device.logicalDpiX() / 72 * min(1, has.width() / wants.width(), has.height() / wants.height())
    try:
        for number, page in enumerate(counted(pages)):
            if number:
                device.newPage()
            painter.save()
            painter.scale(scale, scale)
            paint_page(painter, page)
            painter.restore()
    finally:
        painter.end()
