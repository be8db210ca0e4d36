"""A roll for the party, as the log keeps it."""

from collections.abc import Iterator
from datetime import datetime

from fallgui.campaign.records import LogEntry
from fallgui.core.dice import NO_RULING
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.replay import replay_text
from fallgui.report.answer import scene_line
from fallgui.report.group import who
from fallgui.report.working import fact_lines, injury_text, step_text

UNFINISHED = "Its dice are not all in. Apply asks for the rest."


def scene_text(roll: GroupRoll) -> str:
    if roll.damage is not None:
        return f"{roll.damage:,} damage"
    return scene_line(roll.system, roll.parts[0].values, roll.units)


def harm_lines(roll: GroupRoll) -> list[str]:
    named = (each for index in range(len(roll.parts)) for each in roll.named_injuries(index))
    return [f"{name}: {injury_text(roll.system.sheet, injury)}" for name, injury in named]


def log_entry(roll: GroupRoll) -> LogEntry:
    results = harm_lines(roll)
    working, indent = [], "  " if len(roll.parts) > 1 else ""
    for index, (part, each) in enumerate(zip(roll.parts, roll.rolls, strict=True)):
        own = roll.settings(index, lambda each: each.is_personal and each.is_setting)
        if own or len(roll.parts) > 1:
            working.append(part.creature.name + (f" ({', '.join(own)})" if own else ""))
        working += [indent + step_text(step) for step in each.steps]
        results += fact_lines(each, roll.system.scale, roll.units)
        results += _rulings(roll, index)
    return LogEntry(
        datetime.now(),
        roll.system.tab,
        _title(roll),
        "\n".join(results),
        "\n".join(line for line in (*working, *roll.afterthoughts, roll.caveat) if line),
        tuple(each.name for index in range(len(roll.parts)) for each in roll.struck(index).values() if each),
        roll.setup,
        replay=replay_text(roll),
    )


def _rulings(roll: GroupRoll, index: int) -> Iterator[str]:
    """Yields a line for each creature in one participant's roll, if the GM has overruled anything for it."""
    sheet, own = roll.system.sheet, roll.rolls[index]
    for role, (name, _) in zip(own.injuries, roll.named_injuries(index), strict=True):
        damage, added, removed = roll.said_of(index).victims.get(role, NO_RULING)
        said = [f"{step.label} to {step.verdict}" for step in roll.checks(index, role) if step.is_ruled]
        said += [] if damage is None else [f"the damage to {damage}"]
        said += [f"{sheet.label(each)} {way}" for names, way in ((added, "on"), (removed, "off")) for each in names]
        if said:
            yield f"For {name}, the GM set {'; '.join(said)}."


def unfinished_entry(roll: GroupRoll) -> LogEntry:
    names = tuple(part.creature.name for part in roll.parts)
    return LogEntry(
        datetime.now(), roll.system.tab, _title(roll), UNFINISHED, "", names, roll.setup, replay=replay_text(roll)
    )


def _title(roll: GroupRoll) -> str:
    return f"{who([part.creature.name for part in roll.parts])} · {scene_text(roll)}"
