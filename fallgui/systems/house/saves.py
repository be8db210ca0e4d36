"""Which of a creature's bonuses a save uses, by the name that a rule gives it."""

import re
from dataclasses import replace
from typing import NamedTuple

from fallgui.core.creatures.creature import Test
from fallgui.core.hazards.inputs import DODGING, ENDURING
from fallgui.core.inputs import Input, Number, Owner, SheetLink, SheetPart
from fallgui.core.rules import AnyFall, System
from fallgui.systems.house.rule import Save
from fallgui.systems.shared import inputs as shared

_KIND = re.compile(r"\s*\b(save|saving throw|check|roll)$", re.IGNORECASE)


class SaveBonus(NamedTuple):
    declared: Input  # the input that has it
    kind: Test = Test("")

    def test(self, fall: AnyFall, given: int | None = None) -> Test:
        return self.kind._replace(given=fall.given[self.declared.name] if given is None else given, is_plain=True)


def save_title(name: str) -> str:
    """Returns the full title of a save, such as "Con save" for "Con"."""
    return name if _KIND.search(name) else f"{name} save"


def bonus_on_the_sheet(base: System, name: str) -> SaveBonus | None:
    """Returns the bonus on the base's sheet that a save's name stands for, or None.

    Any game's word for a save picks the base's own, so Con is Fortitude in Pathfinder. A skill's name picks that skill.
    """
    word, dodge, endure = _bare(name), base.hazards.dodge, base.hazards.endure
    if word in (*DODGING, dodge.name.lower()):
        found, kind = base.declared.get(dodge.field), dodge
    elif word in (*ENDURING, endure.name.lower()):
        found, kind = base.declared.get(endure.field), endure
    else:
        found = next((each for each in _bonuses(base) if word in (each.figure, _bare(each.label))), None)
        kind = endure if found and found.name == endure.field else Test(name, needs_to_move=True, is_save=False)
    return SaveBonus(replace(found, when=None, of_hazard=False), kind) if found else None


def _bonuses(base: System) -> list[Input]:
    """Returns the d20 bonuses that every creature has. Each is the base's own input, where the base has one."""
    used = base.figure_inputs(Owner.SUBJECT)
    return [
        used.get(name, each)
        for name, each in base.sheet.figures.items()
        if each.part is SheetPart.BONUSES and isinstance(each, Number) and each.signed and not each.unset
    ]


def effect_bonus(base: System, name: str) -> SaveBonus:
    """Returns the bonus for an effect's save. If the sheet has no such bonus, each creature keeps one for this rule."""
    if found := bonus_on_the_sheet(base, name):
        return found
    words = "".join(letter if f"_{letter}".isidentifier() else "_" for letter in _bare(name) or "save")
    return SaveBonus(shared.bonus(save_title(name), "Its bonus on that save against an effect.", name=f"bonus_{words}"))


def rule_bonus(base: System, save: Save, *, from_the_sheet: bool) -> SaveBonus:
    """Returns the bonus for the rule's own save, which always has a flag of its own."""
    name = "rule_save" if "save" in base.declared else "save"
    own = shared.bonus("Save bonus", f"Added to the d20 for: {save.name}.", name=name)
    if not (from_the_sheet and (found := bonus_on_the_sheet(base, save.name))):
        return SaveBonus(own)
    figure, its_input = found.declared.figure, found.declared.name
    link = found.declared.link or SheetLink(lambda figures: figures[figure], lambda figures, bonus: {figure: bonus})
    linked = replace(own, link=link, derive=lambda given: given.get(its_input, 0))
    assert isinstance(found.declared, Number)
    return SaveBonus(
        replace(linked, label=found.declared.label, low=min(own.low, found.declared.low), high=found.declared.high),
        found.kind,
    )


def _bare(name: str) -> str:
    return _KIND.sub("", name).lower()
