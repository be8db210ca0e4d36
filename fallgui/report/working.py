"""A roll in words, step by step."""

from fallgui.core.outcome import Condition
from fallgui.core.rolling import Injury, Roll, Step
from fallgui.core.units import Scale, Units
from fallgui.report import words


def step_text(step: Step) -> str:
    """For example, "Damage: 3d6+1d4 [4 2 6] [3] = 15"."""
    detail = " ".join(part for part in (step.dice, dice_shown(step), total_shown(step)) if part)
    detail = ", ".join(part for part in (detail, step.result) if part)
    return f"{step.label}: {detail}" if detail else step.label


def dice_shown(step: Step) -> str:
    return " ".join(f"[{' '.join(map(str, faces))}]" for faces in step.faces if faces)


def total_shown(step: Step) -> str:
    """Nothing where a single die already shows the total."""
    if step.total is None or step.faces == ((step.total,),):
        return ""
    return f"{'= ' * bool(step.dice)}{words.signed(step.total)}"


def conditions(injury: Injury) -> list[Condition]:
    """In a fixed order, with dead standing for down as well."""
    dead = Condition.DEAD in injury.conditions
    return [each for each in Condition if each in injury.conditions and not (dead and each is Condition.DOWN)]


def damage_text(injury: Injury) -> str:
    return f"{injury.damage:,} damage" + (f" and {injury.nonlethal} nonlethal" if injury.nonlethal else "")


def hp_text(injury: Injury) -> str:
    before, after = (
        words.signed(body.hp) + (f"+{body.temp_hp}" if body.temp_hp else "") for body in (injury.before, injury.after)
    )
    return f"{before} → {after} HP"


def injury_text(injury: Injury) -> str:
    names = [words.result_name(each).lower() for each in conditions(injury)]
    return ", ".join((damage_text(injury), hp_text(injury), *names))


def fact_lines(roll: Roll, scale: Scale, units: Units = Units.FEET) -> list[str]:
    """For example, "Push: 25 ft"."""
    return [f"{fact.label}: {words.fact_value(fact, scale, units)}" for fact in roll.facts if fact.value]
