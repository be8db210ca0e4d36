"""A roll for the party, as the log keeps it."""

from collections.abc import Sequence
from datetime import datetime

from fallgui.campaign.records import LogEntry
from fallgui.play.group_roll import GroupRoll
from fallgui.report.answer import scene_line, settings
from fallgui.report.working import fact_lines, injury_text, step_text


def who(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= 4 else f"{', '.join(names[:3])} and {len(names) - 3:,} more"


def scene_text(roll: GroupRoll) -> str:
    return scene_line(roll.system, roll.parts[0].values, roll.units)


def log_entry(roll: GroupRoll, afterthoughts: Sequence[str] = ()) -> LogEntry:
    """`afterthoughts` say what was changed after the dice were thrown."""
    casualties = [each for index in range(len(roll.parts)) for each in roll.casualties(index)]
    results = [f"{name}: {injury_text(roll.system.sheet, injury)}" for name, _, injury in casualties]
    working, indent = [], "  " if len(roll.parts) > 1 else ""
    for part, each in zip(roll.parts, roll.rolls, strict=True):
        own = settings(roll.system, part.values, lambda each: each.is_own, roll.units)
        if own or len(roll.parts) > 1:
            working.append(part.creature.name + (f" ({', '.join(own)})" if own else ""))
        working += [indent + step_text(step) for step in each.steps]
        results += fact_lines(each, roll.system.scale, roll.units)
    return LogEntry(
        datetime.now(),
        roll.system.tab,
        f"{who([part.creature.name for part in roll.parts])} · {scene_text(roll)}",
        "\n".join(results),
        "\n".join(line for line in (*working, *afterthoughts, roll.caveat) if line),
        tuple(name for name, creature, _ in casualties if creature),
        roll.setup,
    )
