"""The parts of a rule that come in lists: the rows of its table, its surfaces and its effects."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from fallgui.campaign.rule_files import keys
from fallgui.core.dice import d
from fallgui.core.inputs import LONGEST, Input
from fallgui.core.numbers import exact
from fallgui.core.units import GRID, Quantity
from fallgui.qt import widgets
from fallgui.qt.rule_editor.group import Group, LiveTextField
from fallgui.systems.house.rule import TEN_FEET, DiceRow, Surface, feet, in_unit


class PartFields(QWidget):
    def __init__(self, declared: Mapping[str, Input], owner: "PartList") -> None:
        super().__init__()
        self.group = Group(declared)
        self.saved: object = None  # the part of the rule that it started as, unless it is new
        self.remove = widgets.icon_button("x", f"Remove this {owner.noun}", lambda: owner.remove(self))
        self.remove.setStyleSheet("QPushButton { padding: 2px 8px; }")


class PartList(QWidget):
    changed = Signal()
    rearranged = Signal()

    noun: str
    declared: Mapping[str, Input]
    fewest, most = 0, 0

    def __init__(self, spacing: int) -> None:
        super().__init__()
        self.entries: list[PartFields] = []
        self.unit = "ft"
        self.add: QPushButton = widgets.button(
            f"Add {'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}", self._add_next
        )
        self._full = widgets.label(f"The limit is {self.most} {self.noun}s.", ink="muted")
        self._list = widgets.column(spacing=spacing)
        self.setLayout(widgets.column(self._list, widgets.row(self.add, self._full, widgets.STRETCH)))

    def _lay_out(self, entry: PartFields) -> None:
        raise NotImplementedError

    def _next(self) -> dict[str, Any]:
        """Returns the values that a new entry starts with."""
        raise NotImplementedError

    def show_all(self, parts: Iterable[Any], unit: str) -> None:
        self.unit = unit
        for entry in list(self.entries):
            self._drop(entry)
        for part in parts:
            self._append(part._asdict()).saved = part
        self._renumber()

    def _append(self, values: Mapping[str, Any]) -> PartFields:
        entry = PartFields(self.declared, self)
        self._lay_out(entry)
        entry.group.show(values, self.unit)
        entry.group.changed.connect(self.changed)
        self.entries.append(entry)
        self._list.addWidget(entry)
        entry.show()
        return entry

    def _drop(self, entry: PartFields) -> None:
        self.entries.remove(entry)
        entry.group.blockSignals(True)
        self._list.removeWidget(entry)
        entry.hide()
        entry.deleteLater()

    def _add_next(self) -> None:
        first = next(iter(self._append(self._next()).group.fields.values()))
        first.box.setFocus(Qt.FocusReason.TabFocusReason)
        self._renumber()
        self.changed.emit()

    def remove(self, entry: PartFields) -> None:
        self.add.setEnabled(True)
        self.add.setFocus()
        self._drop(entry)
        self._renumber()
        self.changed.emit()

    def _renumber(self) -> None:
        for number, entry in enumerate(self.entries, 1):
            entry.group.name_controls(f"{self.noun.capitalize()} {number}")
            entry.remove.setAccessibleName(f"Remove {self.noun} {number}")
            entry.remove.setEnabled(len(self.entries) > self.fewest)
        self.add.setEnabled(len(self.entries) < self.most)
        self._full.setVisible(len(self.entries) >= self.most)
        self.rearranged.emit()


class RowList(PartList):
    noun, declared, fewest, most = "row", keys.ROW, 1, keys.MOST_ROWS

    def _lay_out(self, entry: PartFields) -> None:
        height, dice = entry.group.fields.values()
        assert isinstance(dice, LiveTextField)
        height.caption.setText("From")
        height.caption.setFixedWidth(height.caption.fontMetrics().horizontalAdvance("From") + 4)
        dice.caption.hide()
        dice.line.addWidget(entry.remove)
        line = widgets.row((height, 5), (dice, 3))
        for field in (height, dice):
            line.setAlignment(field, Qt.AlignmentFlag.AlignTop)
        entry.setLayout(line)

    def _next(self) -> dict[str, Any]:
        """Returns the values for a new row, as far above the highest row as that row is above the one before it."""
        rows = sorted(
            (DiceRow(**entry.group.values(DiceRow)) for entry in self.entries), key=lambda row: feet(row.height)
        )
        *_, before, last = 0, 0, *(feet(row.height) for row in rows)
        height = Quantity(min(exact(last + (last - before or feet(TEN_FEET))), LONGEST), "ft")
        unit = rows[-1].height.unit if rows else self.unit
        own = Quantity(GRID.convert(height, unit), unit)
        whole_decimals = 1000 % own.amount.denominator == 0
        height = own if whole_decimals else Quantity(-(-height.amount // 1), "ft")
        return {"height": height, "dice": rows[-1].dice if rows else d(1)}


class NamedList(PartList):
    def _lay_out(self, entry: PartFields) -> None:
        name = entry.group.fields["name"]
        assert isinstance(name, LiveTextField)
        name.line.addWidget(entry.remove)
        widgets.set_font(name.caption, bold=True)
        entry.setLayout(widgets.column(*entry.group.fields.values(), spacing=3))


class EffectList(NamedList):
    noun, declared, most = "effect", keys.EFFECT, keys.MOST_EFFECTS

    def _next(self) -> dict[str, Any]:
        taken = {entry.group.fields["name"].value for entry in self.entries}
        names = ("Winded", "Injured", *(f"Effect {number}" for number in range(3, self.most + 2)))
        start = in_unit(30, self.unit)
        return {"name": next(name for name in names if name not in taken), "from_": start, "save": "Con"}


class SurfaceList(NamedList):
    noun, declared, most = "surface", keys.SURFACE, keys.MOST_SURFACES

    def renamed(self) -> dict[str, str]:
        """Returns the new word for each renamed surface, keyed by the word that it was saved under."""
        words = {
            entry.saved.word: Surface(entry.group.fields["name"].value).word
            for entry in self.entries
            if isinstance(entry.saved, Surface)
        }
        return {old: new for old, new in words.items() if old != new}

    def _next(self) -> dict[str, Any]:
        taken = {Surface(entry.group.fields["name"].value).word for entry in self.entries}
        names = ("Spikes", "Snow", "Rocks", *(f"Surface {number}" for number in range(4, self.most + 2)))
        return {"name": next(name for name in names if Surface(name).word not in taken)}
