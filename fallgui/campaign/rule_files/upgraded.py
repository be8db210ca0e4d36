"""What to tell the GM about house rules that were written before the campaign's format 7, and now act otherwise."""

from collections.abc import Sequence

from fallgui.systems.house.bases import base_of
from fallgui.systems.house.effects import deadly_count
from fallgui.systems.house.rule import HouseRule
from fallgui.systems.house.saves import bonus_on_the_sheet

_NEW_SAVES = ("will", *(f"dnd5e:{ability}_save" for ability in ("str", "int", "wis", "cha")))


def changes_in(rules: Sequence[HouseRule]) -> list[str]:
    said = []
    if names := ", ".join(rule.name for rule in rules if _kills_by_exhaustion(rule)):
        said.append(f"A sixth level of Exhaustion is death in 5e, so these house rules can now kill: {names}.")
    if names := ", ".join(rule.name for rule in rules if _has_a_new_save(rule)):
        said.append(f"Set each creature's save bonus on its sheet, where these house rules now look for it: {names}.")
    return said


def _kills_by_exhaustion(rule: HouseRule) -> bool:
    return any(deadly_count(effect, base_of(rule).sheet) for effect in rule.effects)


def _has_a_new_save(rule: HouseRule) -> bool:
    found = bonus_on_the_sheet(base_of(rule), rule.save.name) if rule.base and rule.save else None
    return found is not None and found.declared.figure in _NEW_SAVES
