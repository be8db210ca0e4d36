"""How dangerous a GM wants a fall to be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any, NamedTuple, cast

import numpy as np

from fallgui.core.dice import Chances
from fallgui.core.inputs import Number, Values
from fallgui.core.odds.results import chances_by_damage
from fallgui.core.rules import System
from fallgui.core.units import Quantity
from fallgui.systems.any_game.game import GAME as ANY_GAME

MOST_GOALS = 6
TOLERANCE = 0.05  # a rule meets a goal if its chance is this close
GOAL_HP = cast(Number, replace(ANY_GAME.sheet.main_figure, label="HP", help="The hit points of an unhurt creature."))


class Goal(NamedTuple):
    height: Quantity
    hp: int  # of an unhurt creature with no defences
    result: str  # down or dead
    chance: float

    def values(self, system: System, settings: Values) -> dict[str, Any]:
        """Returns the inputs for the goal's fall, together with the game's own `settings`, such as its edition."""
        pool = system.sheet.pool
        assert pool
        return {**settings, "height": self.height, pool.name: self.hp, str(pool.most): self.hp}

    def is_met_by(self, chance: float) -> bool:
        return abs(chance - self.chance) <= TOLERANCE + 1e-12


def chances_by_total(base: System, goal: Goal, settings: Values) -> Chances:
    """Returns the chance of the goal's result for each damage total. Higher totals have the last one's chance."""
    victim = base.victims_of(base.prepare(goal.values(base, settings)))[base.subject]
    # No game asks for more than twice the HP and a little, or 50 points of massive damage.
    found: Chances = chances_by_damage(victim, base.sheet.results, goal.result, 1, 2 * goal.hp + 64)[0]
    return found


def contradictions(base: System, goals: Sequence[Goal], settings: Values) -> Iterator[tuple[int, int]]:
    """Yields the indexes of each two goals that contradict each other.

    The first is at least as dangerous as the second under any rule, yet asks for a far lower chance.
    """
    tables = [chances_by_total(base, goal, settings) for goal in goals]
    size = max(map(len, tables))
    tables = [np.pad(table, (0, size - len(table)), mode="edge") for table in tables]
    heights = [base.scale.convert(goal.height, "ft") for goal in goals]
    for worse, milder in permutations(range(len(goals)), 2):
        is_as_dangerous = heights[worse] >= heights[milder] and (tables[worse] >= tables[milder] - 1e-9).all()
        if is_as_dangerous and goals[milder].chance - goals[worse].chance > 2 * TOLERANCE + 1e-12:
            yield worse, milder
