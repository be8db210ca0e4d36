"""What would happen if the GM rolled now."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from fallgui.analysis.group_odds import Risk, anyone_suffers
from fallgui.analysis.plan_cache import recall_or_make
from fallgui.campaign.creature import Creature, naming
from fallgui.core.creatures.harm import DEAD, DOWN
from fallgui.core.creatures.victim import Victim
from fallgui.core.errors import InputError
from fallgui.core.hazards.stages import Stages
from fallgui.core.inputs import Input, Values
from fallgui.core.odds.results import Odds
from fallgui.core.progress import counted
from fallgui.core.rules.system import System
from fallgui.play.commands.roller import Roller
from fallgui.play.crowd import Crowd, crowd_of
from fallgui.play.state.situation import Situation
from fallgui.report import words
from fallgui.report.answer import (
    Need,
    Reckoning,
    Summary,
    for_the_window,
    needs,
    settings,
    victim_names,
    without_the_obvious,
)
from fallgui.report.group import group_summary, who

MOST_PREPARED = 100  # creatures in Prep; each one is scanned to 10,000 ft
MOST_KEPT = 64


class Worked(NamedTuple):
    """One subject's odds, with all that they rest on."""

    values: Values
    inputs: Any
    plan: Hashable
    stages: Stages
    victims: dict[str, Victim]
    odds: dict[str, Odds]


class OddsCache:
    """Works out odds and keeps the latest. Work on another thread must make its own."""

    def __init__(self) -> None:
        self._worked: dict[Hashable, Worked] = {}  # by values
        self._odds: dict[Hashable, dict[str, Odds]] = {}  # these two by plan, stages and victims
        self._needs: dict[Hashable, tuple[Need, ...]] = {}

    def clear(self) -> None:
        for kept in (self._worked, self._odds, self._needs):
            kept.clear()

    def work_out(self, system: System, values: Values) -> Worked:
        """Returns one subject's odds, cached if possible. Raises InputError if the values do not go together."""

        def make() -> Worked:
            inputs = system.prepare(values)
            plan, victims = system.plan(system.for_plan(inputs)), system.victims_of(inputs)
            stages = system.stages(inputs)
            key = system, plan, stages, *victims.values()
            odds = recall_or_make(self._odds, key, MOST_KEPT, lambda: system.odds(inputs))
            return Worked(values, inputs, plan, stages, victims, odds)

        return recall_or_make(self._worked, (system, *values.items()), MOST_KEPT, make)

    def _reckoning(self, system: System, worked: Worked) -> Reckoning:
        values, inputs, plan, stages, victims, odds = worked
        needed = recall_or_make(
            self._needs, (system, plan, stages, *victims.values()), MOST_KEPT, lambda: needs(system, inputs)
        )
        return Reckoning(values, inputs, system.answer(inputs), odds, needed)

    def summary(self, crowd: Crowd) -> Summary:
        """Returns the answer for everyone who falls. Raises InputError if anyone's inputs do not go together."""
        system = crowd.system
        if crowd.size > 1:
            return without_the_obvious(self._for_a_group(crowd))
        reckoning = self._reckoning(system, self.work_out(system, crowd.values(crowd.kinds[0])))
        return without_the_obvious(for_the_window(system, reckoning, crowd.units))

    def _for_a_group(self, crowd: Crowd) -> Summary:
        system, role = crowd.system, crowd.system.subject
        named, risks = [], {result: list[Risk]() for result in (DOWN.name, DEAD.name)}
        for kind in counted(crowd.kinds):
            with naming(kind.creatures[0]):
                each = self.work_out(system, crowd.values(kind))
            named.append(([_short(creature) for creature in kind.creatures], self._reckoning(system, each)))
            for result, theirs in risks.items():
                chance = each.odds[role].chances[result]
                theirs.append(Risk(each.plan, each.victims[role], chance, each.stages, len(kind.creatures)))
        chances = {result: anyone_suffers(system, risks[result], result, shared=crowd.shared) for result in risks}
        return group_summary(system, named, chances, crowd.units)


class Forecast:
    """The odds of a roll as it is set up now. The answer and the party's rows share its cache."""

    def __init__(self, situation: Situation, roller: Roller) -> None:
        self._situation, self._roller = situation, roller
        self.cache = OddsCache()

    def clear(self) -> None:
        self.cache.clear()

    def crowd(self, system: System) -> Crowd:
        return crowd_of(self._situation, system, shared=self._roller.shared)

    def names(self, system: System) -> dict[str, str]:
        fallers, target = self._situation.fallers(system), self._situation.target(system)
        return victim_names(system, fallers[0].name if len(fallers) == 1 else "Fallers", target.name if target else "")

    def caption(self, system: System) -> str:
        situation = self._situation
        fallers, target = situation.fallers(system), situation.target(system)
        explored = [each for each in (situation.subject(system), target) if each in (*fallers, target)]
        what_if = any(each and situation.what_if.copy_of(each) is not each for each in explored)
        name = words.isolated(situation.hazard_name(system))
        return ("What if: " if what_if else "") + (name and f"{name} · ") + _caption(system, situation, fallers, target)

    def chances(self, system: System, creature: Creature) -> dict[str, float]:
        """Returns the chance of each condition if the creature fell or was hit, ignoring any what-if.

        The result is empty if the creature is dead or the system deals no damage.
        """
        situation = self._situation
        if not system.deals_damage or not creature.alive:
            return {}
        is_target = creature is situation.target(system)
        (part,) = situation.participants(
            system, [situation.fallers(system)[0] if is_target else creature], explored=False
        )
        return self.cache.work_out(system, part.values).odds[system.target if is_target else system.subject].chances


def _short(creature: Creature) -> str:
    return words.isolated(creature.name if len(creature.name) <= 16 else f"{creature.name[:15]}…")


def _caption(system: System, situation: Situation, fallers: Sequence[Creature], target: Creature | None) -> str:
    if not system.falls:
        return f"An object falls {situation.height} onto {_short(fallers[0])}" if system.by_height else system.title
    names, height = who([_short(each) for each in fallers[:4]] + [""] * len(fallers[4:])), situation.height
    onto = (
        ""
        if not target
        else f" onto {_short(target)}"
        if len(fallers) == 1
        else f", {_short(fallers[0])} onto {_short(target)}"
    )
    scene = settings(system, situation.scene(system), _describes_the_fall, situation.units)
    falls = (
        f"{names} {'falls' if len(fallers) == 1 else 'fall'} {height}{onto}" if height.amount else f"{names}: no fall"
    )
    return " · ".join((falls, *scene[:2]))


def _describes_the_fall(declared: Input) -> bool:
    return declared.is_common and declared.is_setting and not declared.of_hazard


def prep_party(characters: Sequence[Creature], system: System, *, unhurt: bool) -> list[Creature]:
    """Returns the characters as Prep counts them: ticked or not, and without their choices.

    The caller passes the living characters. With `unhurt`, their tracks are restored and their conditions cleared.
    """
    party = [each.without_choices() for each in characters]
    if len(party) > MOST_PREPARED:
        raise InputError(f"Prep takes a party of up to {MOST_PREPARED} creatures.")
    return [each.with_figures(system.sheet.unhurt(each.all_figures)) for each in party] if unhurt else party


def prepared(situation: Situation, system: System, *, unhurt: bool) -> list[tuple[str, Any]]:
    """Returns the name and inputs of each creature that Prep counts."""
    scene, characters = situation.scene(system), situation.characters or [situation.someone]
    return [(each.name, each.inputs(system, scene)) for each in prep_party(characters, system, unhurt=unhurt)]
