"""The kinds of paper. Every length in this package is in points."""

from typing import NamedTuple

from PySide6.QtCore import QLocale, QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize

PAPERS = {"a4": "A4", "letter": "US Letter", "card": "4 × 6 in card"}
_LETTER_LANDS = {"US", "CA", "MX", "PR", "PH", "BZ", "CL", "CO", "CR", "DO", "GT", "NI", "PA", "SV", "VE"}


def usual_paper(locale: QLocale | None = None) -> str:
    return "letter" if QLocale.territoryToCode((locale or QLocale()).territory()) in _LETTER_LANDS else "a4"


class Paper(NamedTuple):
    kind: str = "a4"
    landscape: bool = False

    @property
    def is_card(self) -> bool:
        return self.kind == "card"

    @property
    def margin(self) -> float:
        """Returns the page's margin, which keeps clear of the edge that a printer cannot reach."""
        return 18 if self.is_card else 36

    @property
    def layout(self) -> QPageLayout:
        if self.is_card:
            size = QPageSize(QSizeF(4, 6), QPageSize.Unit.Inch)
        else:
            size = QPageSize(QPageSize.PageSizeId.A4 if self.kind == "a4" else QPageSize.PageSizeId.Letter)
        turned = QPageLayout.Orientation.Landscape if self.landscape else QPageLayout.Orientation.Portrait
        return QPageLayout(size, turned, QMarginsF())

    @property
    def size(self) -> QSizeF:
        return self.layout.fullRectPoints().size().toSizeF()
