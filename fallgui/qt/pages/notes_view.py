"""A system's rule notes and its own tables."""

from collections.abc import Iterable
from html import escape
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from fallgui.core.rules import Lookup, System
from fallgui.core.units import Units
from fallgui.qt.widgets import theme
from fallgui.report import words

ROWS_AT_A_GLANCE = 16


class NotesView(QTextBrowser):
    """Shows a system's notes and tables. With `prose` off, it shows only the tables' rows around the lit ones."""

    def __init__(self, system: System, *, prose: bool = True) -> None:
        self._shown: tuple[tuple[Lookup, ...], Units] | None = None
        super().__init__()
        self._system, self._prose = system, prose
        self.setAccessibleName("Rule notes" if prose else "The rule's table")
        self.setOpenLinks(False)
        self.document().setDocumentMargin(14 if prose else 8)

    def show_notes(self, lookups: tuple[Lookup, ...], units: Units) -> None:
        if (lookups, units) != self._shown:
            self._shown = lookups, units
            self._write(lookups, units)

    def _write(self, lookups: tuple[Lookup, ...], units: Units) -> None:
        place = self.verticalScrollBar().value()
        tables = "".join(self._table(lookup, units) for lookup in lookups)
        self.setHtml(self._notes(tables) if self._prose else tables)
        self.verticalScrollBar().setValue(place)

    def _notes(self, tables: str) -> str:
        notes, muted = self._system.notes, theme.current().muted
        marks = (("Ruling", notes.rulings), ("Erratum", notes.errata), ("Rebuilt", notes.rebuilt))
        marked = [f"<b>{kind}.</b> {escape(text)}" for kind, texts in marks for text in texts]
        return (
            f"<h3>{escape(self._system.title)}</h3><p style='color: {muted}'>{escape(notes.credit)}</p>"
            + _listed("ol", "", words.procedure_html(notes))
            + _listed("ul", "Modifiers and variants", map(escape, notes.modifiers))
            + _listed("ul", "Where we had to choose", marked)
            + _listed("ul", "What it rests on", map(escape, notes.basis))
            + _listed("ul", "In a hazard", map(escape, self._system.hazards.notes))
            + tables
        )

    def _table(self, lookup: Lookup, units: Units) -> str:
        colours = theme.current()

        def cells(tag: str, row: Iterable[Any]) -> str:
            texts = (escape(words.cell(cell, self._system.scale, units)) for cell in row)
            if not self._prose and tag == "td":
                texts = (text.replace(", ", ",<br>") for text in texts)
            style = "padding: 1px 7px" if self._prose else "padding: 0 5px; white-space: nowrap"
            return "".join(f"<{tag} align='left' style='{style}'>{text}</{tag}>" for text in texts)

        lit = f" style='background: {colours.selected}; font-weight: bold'"
        rows, last = "", -1
        for n in range(len(lookup.rows)) if self._prose else _near_the_lit(lookup):
            if 0 <= last < n - 1:
                rows += f"<tr>{cells('td', '⋮')}</tr>"
            rows, last = f"{rows}<tr{lit if n in lookup.lit else ''}>{cells('td', lookup.rows[n])}</tr>", n
        header = f"<tr style='color: {colours.muted}'>{cells('th', lookup.header)}</tr>"
        return f"<h4>{escape(lookup.title)}</h4><table cellspacing='0'>{header}{rows}</table>"

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._shown:
            self._write(*self._shown)
        super().changeEvent(event)


def _near_the_lit(lookup: Lookup) -> list[int]:
    """Returns the indexes of the rows nearest to the lit ones, as many as show without scrolling."""
    by_distance = sorted(range(len(lookup.rows)), key=lambda n: min((abs(n - lit) for lit in lookup.lit), default=n))
    return sorted(by_distance[:ROWS_AT_A_GLANCE])


def _listed(tag: str, title: str, items: Iterable[str]) -> str:
    body = "".join(f"<li style='margin-bottom: 3px'>{item}</li>" for item in items)
    heading = f"<h4>{title}</h4>" if title else ""
    return f"{heading}<{tag} style='margin-left: -16px'>{body}</{tag}>" if body else ""
