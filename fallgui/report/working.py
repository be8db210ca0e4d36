"""A roll in words, step by step."""

from fallgui.core.creatures.effects import Gain
from fallgui.core.creatures.harm import DEAD, DOWN, condition_name
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.dice import Step
from fallgui.core.rules import Injury, Roll
from fallgui.core.units import Scale, Units
from fallgui.report import words
from fallgui.report.tracks import track_changes


def step_text(step: Step) -> str:
    """Writes one step of a roll in full, such as "Damage: 3d6+1d4 [4 2 6] [3] = 15"."""
    detail = " ".join(part for part in (step.dice, dice_shown(step), total_shown(step)) if part)
    detail = ", ".join(part for part in (detail, step.result) if part)
    return f"{step.label}: {detail}" if detail else step.label


def step_in_brief(step: Step) -> str:
    """Writes one step of a roll without the faces of its dice, or what a check needed."""
    if not step.verdict:
        return step_text(step._replace(faces=()))
    return f"{step.title or step.label}: {step.verdict}"


def dice_shown(step: Step) -> str:
    return " ".join(f"[{' '.join(map(str, faces))}]" for faces in step.faces if faces)


def total_shown(step: Step) -> str:
    """Returns the text of a step's total, or "" if it has none or a single die already shows it."""
    if step.total is None or step.faces == ((step.total,),):
        return ""
    return f"= {words.signed(step.total)}" if step.dice else words.signed(step.total)


def conditions(sheet: CreatureSheet, injury: Injury) -> dict[str, str]:
    """Returns the words for each of an injury's conditions, keyed by its name and in the game's order.

    The dead are only dead, and not also down or prone.
    """
    idle = {DOWN.name, *(each.name for each in sheet.conditions if each.of_landing and each.lasts)}
    names = sheet.in_order(injury.conditions - idle if injury.conditions >= DEAD else injury.conditions)
    gains = {name: [each for each in injury.gains if condition_name(each.name) == name] for name in names}
    return {name: ", ".join(map(_gain_text, gains[name])) or sheet.label(name) for name in names}


def _gain_text(gain: Gain) -> str:
    return words.isolated(gain.label) + ("" if gain.amount is None else f" +{gain.amount:,}")


def damage_text(damage: int, nonlethal: int) -> str:
    return f"{damage:,} damage" + (f" and {nonlethal} nonlethal" if nonlethal else "")


def injury_text(sheet: CreatureSheet, injury: Injury) -> str:
    names = [text[0].lower() + text[1:] for text in conditions(sheet, injury).values()]
    tracks = (each.text for each in track_changes(sheet, injury))
    return ", ".join((damage_text(injury.damage, injury.nonlethal), *tracks, *names))


def fact_lines(roll: Roll, scale: Scale, units: Units = Units.FEET) -> list[str]:
    """Returns a line for each of a roll's facts, such as "Push: 25 ft"."""
    return [f"{fact.label}: {words.fact_value(fact, scale, units)}" for fact in roll.facts if fact.value]
