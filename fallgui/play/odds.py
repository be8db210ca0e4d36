"""What would happen if the GM rolled now."""

from collections.abc import Hashable
from functools import partial

from fallgui.analysis.group_odds import Risk, anyone_suffers
from fallgui.analysis.plan_cache import recall_or_make
from fallgui.campaign.creature import Creature, naming
from fallgui.core.creatures.harm import DEAD, DOWN
from fallgui.core.inputs import Input
from fallgui.core.odds.enumerating import branches
from fallgui.core.odds.results import Odds
from fallgui.core.progress import counted
from fallgui.core.rules import AnyFall, System
from fallgui.play.state.snapshot import Crowd, Kind, Snapshot
from fallgui.report import words
from fallgui.report.answer import (
    Forecast,
    Need,
    Summary,
    for_the_window,
    headline,
    needs,
    settings,
    victim_names,
    without_the_obvious,
)
from fallgui.report.group import group_summary, who

MOST_KEPT = 64


class OddsCache:
    """Works out odds and keeps the latest. Work on another thread must make its own."""

    def __init__(self) -> None:
        self._odds: dict[Hashable, dict[str, Odds]] = {}
        self._needs: dict[Hashable, tuple[Need, ...]] = {}

    def clear(self) -> None:
        self._odds.clear()
        self._needs.clear()

    def _odds_of(self, kind: Kind) -> dict[str, Odds]:
        return recall_or_make(self._odds, _key(kind), MOST_KEPT, lambda: kind.system.odds(kind.prepared))

    def _forecast(self, kind: Kind) -> Forecast:
        system, inputs, odds = kind.system, kind.prepared, self._odds_of(kind)
        needed = recall_or_make(self._needs, _key(kind), MOST_KEPT, lambda: needs(system, inputs))
        return Forecast(kind.values, inputs, system.answer(inputs), odds, needed)

    def summary(self, crowd: Crowd) -> Summary:
        """Returns the answer for everyone who falls. Raises InputError if anyone's inputs do not go together."""
        if crowd.size > 1:
            return self._for_a_group(crowd)
        forecast = self._forecast(crowd.kinds[0])
        return without_the_obvious(for_the_window(crowd.system, forecast, crowd.units), [forecast])

    def _for_a_group(self, crowd: Crowd) -> Summary:
        system, role = crowd.system, crowd.system.subject
        named, risks = [], {result: list[Risk]() for result in (DOWN.name, DEAD.name)}
        for kind in counted(crowd.kinds):
            with naming(kind.creatures[0]):
                forecast = self._forecast(kind)
            named.append(([_short(creature) for creature in kind.creatures], forecast))
            plan, stages, victims = kind.grounds
            for result, theirs in risks.items():
                chance = forecast.odds[role].chances[result]
                theirs.append(Risk(plan, victims[role], chance, stages, len(kind.creatures)))
        chances = {result: anyone_suffers(system, risks[result], result, shared=crowd.shared) for result in risks}
        return without_the_obvious(group_summary(system, named, chances, crowd.units), [each for _, each in named])

    def of(self, now: Snapshot, creature: Creature) -> Odds | None:
        """Returns the odds if the creature fell or was hit, ignoring any what-if.

        It returns None if the creature is dead or the system deals no damage.
        """
        if not now.system.deals_damage or not creature.alive:
            return None
        if now.target and creature.id == now.target.id:
            return self._odds_of(now.as_on_its_sheet(now.fallers[0]))[now.system.target]
        return self._odds_of(now.as_on_its_sheet(creature))[now.system.subject]


def _key(kind: Kind) -> Hashable:
    plan, stages, victims = kind.grounds
    return kind.system, plan, stages, *victims.values()


def throws(crowd: Crowd) -> tuple[bool, bool]:
    """Returns whether a roll would throw any dice at all, and whether any are for damage."""
    system = crowd.system
    falls = [kind.inputs for kind in crowd.kinds[:MOST_KEPT]]
    has_damage_dice = any(_has_dice(system, fall) for fall in falls)
    return has_damage_dice or any(needs(system, fall) for fall in falls), has_damage_dice


def _has_dice(system: System, fall: AnyFall) -> bool:
    if any(extra.dice.pools or extra.times.pools for extra in system.stages(fall).extras):
        return True
    return any(table.rolls for _, table in branches(partial(system.resolve, system.plan(fall))))


def hardest_dice(crowd: Crowd) -> str:
    """Returns the dice of the hardest hit, without working out any odds."""
    answers = (crowd.system.answer(kind.inputs) for kind in crowd.kinds)
    return headline(crowd.system, max(answers, key=lambda answer: answer.dice.top), crowd.units)


def names(now: Snapshot) -> dict[str, str]:
    subject = now.fallers[0].name if len(now.fallers) == 1 else "Fallers"
    return victim_names(now.system, subject, now.target.name if now.target else "")


def caption(now: Snapshot) -> str:
    """Says who falls how far, and under which variants. Whatever ends with the roll has a chip instead."""
    is_chipped = not now.hazard or bool(now.inputs.hazard)
    return _the_fall(now) if is_chipped else f"{words.isolated(now.hazard)} · {_the_fall(now)}"


def _the_fall(now: Snapshot) -> str:
    system, fallers, height = now.system, now.fallers, now.height
    far = words.height(height, system.scale)
    far = f"from {far}" if far != str(height) else far
    if not system.falls:
        return f"An object falls {height} onto {_short(fallers[0])}" if system.by_height else system.title
    named = who([_short(each) for each in fallers[:4]] + [""] * len(fallers[4:]))
    verb = "falls" if len(fallers) == 1 else "fall"
    scene = settings(system, now.scene, _describes_the_fall, now.units)
    return " · ".join((f"{named} {verb} {far}" if height.amount else f"{named}: no fall", *scene))


def _short(creature: Creature) -> str:
    return words.isolated(creature.name if len(creature.name) <= 16 else f"{creature.name[:15]}…")


def _describes_the_fall(declared: Input) -> bool:
    return declared.is_variant_of_the_rules and declared.is_setting
