"""A game: its rule systems, its units, and what it keeps about a creature."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.harm import DEAD, DOWN, Condition
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.dice import Dice
from fallgui.core.errors import RuleError
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.usual_stages import capital
from fallgui.core.rules.fall import AnyFall
from fallgui.core.rules.notes import Answer
from fallgui.core.rules.reduction import with_reduction
from fallgui.core.rules.system import System
from fallgui.core.units import GRID, Scale


class Game:
    """Gives its systems their units, sheet and hazard rules. Its id, title and creature default to the first one's."""

    def __init__(
        self,
        *systems: System,
        id: str = "",
        title: str = "",
        creature: type[GameCreature] | None = None,
        scale: Scale = GRID,
        conditions: Sequence[Condition] = (),  # besides down and dead
        family: str = "",  # the heading that it shares with related games in a menu
        other_names: Sequence[str] = (),  # by which a GM may search for it
        hazards: HazardRules | None = None,  # where they are not the plain ones
        # For a spreadsheet of its creatures: the sets of headings that give the game away, and the headings that mean
        # another figure than they usually do. A figure's own label needs no entry, and "" is a column to leave out.
        telltales: Sequence[set[str]] = (),
        headings: Mapping[str, str] = {},
        **sheet: Any,  # any other fields of its CreatureSheet
    ) -> None:
        id, title, creature = id or systems[0].id, title or systems[0].title, creature or systems[0].creature
        self.id, self.title, self.other_names = id, title, tuple(other_names)
        self.telltales, self.headings = telltales, headings
        self.hazards = hazards or HazardRules()
        tests = tuple(self.hazards.tests.values())
        self.sheet = CreatureSheet(id, creature, (DOWN, DEAD, *conditions), tests=tests, **sheet)
        if missing := self.sheet.track_figures.difference(self.sheet.figures):
            raise RuleError(f"{title} has tracks that its creature does not declare: {', '.join(sorted(missing))}.")
        if strangers := [each.id for each in systems if each.deals_damage and not issubclass(each.creature, creature)]:
            raise RuleError(f"{strangers[0]} is not written for the creature of {title}.")
        self.systems: tuple[System, ...] = tuple(
            replace(
                system,
                game=title,
                family=family or title,
                scale=system.own_scale or scale,
                sheet=self.sheet,
                answer=partial(with_extras, system.answer),
                hazards=self.hazards if system.falls else system.hazards,
            )
            for system in (with_reduction(each, systems[0].id) for each in systems)
        )


def with_extras(of_the_fall: Callable[[AnyFall], Answer], fall: AnyFall) -> Answer:
    """Returns the answer with the dice of the hazard's stages added to the fall's."""
    answer, dealt = of_the_fall(fall), [each for stage in fall.hazard if (each := stage.deals())[0]]
    if not dealt:
        return answer
    own = [str(answer.headline) or answer.dice.spaced()] if answer.headline or answer.dice else []
    headline = capital(" + ".join((*own, *(words for _, _, words in dealt))))
    return answer._replace(dice=reduce(Dice.plus, (dice for _, dice, _ in dealt), answer.dice), headline=headline)
