"""What would happen if the GM rolled now."""

from typing import Any, NamedTuple

from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from fallgui.core.inputs import Values
from fallgui.core.system import System
from fallgui.play.situation import Situation
from fallgui.report import words
from fallgui.report.answer import Summary, summarise, victim_names

MOST_PREPARED = 100  # creatures in Prep; each one is scanned to 10,000 ft


class Outlook(NamedTuple):
    """For the creature in focus."""

    inputs: Any
    summary: Summary
    names: dict[str, str]  # by role
    caption: str


def outlook(situation: Situation, system: System[Any], values: Values) -> Outlook:
    """`values` are the situation's for that system. Raises InputError if they do not go together."""
    target = situation.target(system)
    names = victim_names(system, situation.focus.name, target.name if target else "")
    summary = summarise(system, values, situation.units)
    return Outlook(system.prepare(values), summary, names, _caption(system, situation))


def _caption(system: System[Any], situation: Situation) -> str:
    """Whose odds these are, and how that stands to who a roll would be for."""
    if not system.falls:
        return system.title
    focus, fallers = situation.focus, situation.fallers(system)
    name, title = words.isolated(focus.name), words.isolated(system.title)
    if focus not in fallers:
        return f"If {name} fell {situation.height} · {title}"
    others = f", with {len(fallers) - 1:,} more" if len(fallers) > 1 else ""
    return f"{name} falls {situation.height}{others} · {title}"


def chances(situation: Situation, system: System[Any], creature: Creature) -> dict[str, float]:
    """That creature's, if it were the subject. There are none where the system deals no damage."""
    inputs = system.prepare(situation.values(system, creature))
    return system.subjects_odds(inputs).chances if system.deals_damage else {}


def prepared(situation: Situation, system: System[Any], *, unhurt: bool) -> list[tuple[str, Any]]:
    """Each creature's name and inputs for Prep, which counts the whole party, ticked or not."""
    party, scene = situation.party or [situation.someone], situation.scene(system)
    if len(party) > MOST_PREPARED:
        raise InputError(f"Prep takes a party of up to {MOST_PREPARED} creatures.")
    if unhurt:
        party = [each.with_figures(system.sheet.unhurt(each.all_figures)) for each in party]
    return [(each.name, each.inputs(system, scene)) for each in party]
