"""The goals of a fit, as fields."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from fallgui.analysis.goals import GOAL_HP, MOST_GOALS, Goal
from fallgui.campaign.creature import Creature
from fallgui.campaign.rule_files import keys
from fallgui.core.inputs import Choice, Number
from fallgui.core.numbers import exact, read_number
from fallgui.core.units import Quantity, Scale
from fallgui.qt import widgets
from fallgui.qt.rule_editor.group import KeyField
from fallgui.qt.rule_editor.lists import PartFields, PartList
from fallgui.systems.house.rule import in_unit

ANYONE = ""


class Percent(Number):
    """A percentage that can also be typed as a fraction, such as 1/6."""

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        above, slash, below = text.partition("/")
        top, bottom = read_number(above), read_number(below)
        if slash and top is not None and bottom and 0 <= top <= bottom:
            return exact(Fraction(round(1000 * Fraction(top) / bottom), 10))
        return super()._read(text, scale, bare)


class GoalList(PartList):
    noun, fewest, most = "goal", 1, MOST_GOALS

    def __init__(self, creatures: Sequence[Creature], unit: str, suggest: Callable[[int], Goal]) -> None:
        """Starts the list with two goals. `suggest` returns the goal that a new one starts as, given its HP."""
        self._suggest = suggest
        self._hp = {str(place): each.all_figures[GOAL_HP.figure] for place, each in enumerate(creatures)}
        names = {ANYONE: "Anyone"} | {str(place): each.name for place, each in enumerate(creatures)}
        self.declared = {
            "who": Choice("Who", ANYONE, names, help="Choose one of the party to use its max HP."),
            "result": Choice("Result", "down", {"down": "goes down", "dead": "dies"}, help="What the fall does."),
            "hp": GOAL_HP,
            "height": replace(keys.ROW["height"], help="How far it falls."),
            "chance": Percent(
                "Chance", 50, 0, 100, unit="%", whole=False, help="The chance that you want, such as 17 or 1/6."
            ),
        }
        super().__init__(spacing=14)
        self.unit = unit
        toughest = max(self._hp, key=self._hp.__getitem__, default=ANYONE)
        self._append(self._suggested(ANYONE, 10))
        self._append(self._suggested(toughest, self._hp.get(toughest, 50)))
        self._renumber()

    def _lay_out(self, entry: PartFields) -> None:
        who, result, hp, *others = entry.group.fields.values()
        widgets.set_font(who.caption, bold=True)
        for field in (who, hp, *others):
            field.caption.setFixedWidth(widgets.chars(7))
        result.caption.hide()
        who.edited.connect(partial(self._take_hp, hp))
        hp.edited.connect(lambda: who.show_value(ANYONE))
        entry.setLayout(widgets.column(widgets.row((who, 5), (result, 3), entry.remove), hp, *others, spacing=3))

    def _take_hp(self, hp: KeyField, who: str) -> None:
        hp.show_value(self._hp.get(who, hp.value))
        self.changed.emit()

    def _renumber(self) -> None:
        super()._renumber()
        for number, entry in enumerate(self.entries, 1):
            entry.group.fields["who"].caption.setText(f"Goal {number}")

    def _next(self) -> dict[str, Any]:
        """Returns the values for a new goal, which is for a party member who has no goal yet, or else for anyone."""
        taken = {entry.group.fields["who"].value for entry in self.entries}
        who = next((key for key in self._hp if key not in taken), ANYONE)
        return self._suggested(who, self._hp.get(who, 10 * (len(self.entries) + 1)))

    def _suggested(self, who: str, hp: int) -> dict[str, Any]:
        goal = self._suggest(hp)
        return {
            "who": who,
            "hp": goal.hp,
            "height": in_unit(goal.height.amount, self.unit),
            "chance": round(100 * goal.chance),
        }

    @property
    def goals(self) -> list[Goal]:
        each = ({key: field.value for key, field in entry.group.fields.items()} for entry in self.entries)
        return [Goal(one["height"], one["hp"], one["result"], float(one["chance"] / 100)) for one in each]

    def move_goal(self, place: int, height: Quantity, percent: int) -> None:
        fields = self.entries[place].group.fields
        if (fields["height"].value, fields["chance"].value) != (height, percent):
            fields["height"].show_value(height)
            fields["chance"].show_value(percent)
            self.changed.emit()
