"""What a game keeps about a creature: its figures, the tracks that harm moves, and its conditions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.effects import Gain
from fallgui.core.creatures.harm import HALF_HP, Condition, Conditions
from fallgui.core.declared import OF_ITS_GAME, if_asked
from fallgui.core.errors import RuleError
from fallgui.core.inputs import Input, Number, Owner, SheetLink, SheetPart, Switch
from fallgui.core.units import GRID

Figures = Mapping[str, Any]  # by name


class Track(NamedTuple):
    """A figure that harm moves, such as hit points or wounds."""

    name: str
    noun: str  # as it reads after a number
    # The figure that is its maximum, or for a track that fills, how much a creature with those figures can bear.
    most: str | Callable[[Figures], int]
    buffer: str = ""  # a figure that is lost first, as temporary HP are
    fills: bool = False  # harm adds to it, from 0
    is_marked: bool = False  # its figure is the boxes that are left, and the game counts those that harm has marked

    @property
    def label(self) -> str:
        return self.noun[0].upper() + self.noun[1:]

    @property
    def heading(self) -> str:
        """Returns the track's heading for a narrow column."""
        return "Marked" if self.is_marked else self.label

    @property
    def counts_up(self) -> bool:
        """Returns whether harm raises the number that the GM sees."""
        return self.fills or self.is_marked

    def shown(self, figures: Figures) -> int:
        now: int = figures[self.name]
        return self.maximum(figures) - max(now, 0) if self.is_marked else now

    @property
    def names(self) -> tuple[str, ...]:
        """Returns the names of the figures that make up the track."""
        return tuple(name for name in (self.name, self.most, self.buffer) if name and isinstance(name, str))

    def maximum(self, figures: Figures) -> int:
        return int(figures[self.most]) if isinstance(self.most, str) else self.most(figures)

    def unhurt(self, figures: Figures) -> int:
        return 0 if self.fills else self.maximum(figures)

    def healed(self, figures: Figures, points: int) -> int:
        now: int = figures[self.name]
        return max(now - points, 0) if self.fills else min(now + points, self.maximum(figures))

    def barely_up(self, figures: Figures) -> int:
        now: int = figures[self.name]
        return min(now, self.maximum(figures)) if self.fills else max(now, 1)

    def share_left(self, figures: Figures) -> float:
        """Returns how much of the track is left, from 1 for an unhurt creature to 0 for one that is down."""
        now: int = figures[self.name]
        most = self.maximum(figures)
        return max(1 - now / (most + 1) if self.fills else now / max(most, 1), 0)


class RollToLive(NamedTuple):
    """A result that a player calls out while a creature is dying, such as a failed death save."""

    label: str
    applies: Callable[[Figures], object]
    changes: Callable[[Figures], Figures]


@dataclass(frozen=True, eq=False)
class CreatureSheet:
    game: str = ""  # its id
    creature: type[GameCreature] = GameCreature
    tracks: tuple[Track, ...] = ()  # the first is the one that damage is said to go to
    conditions: tuple[Condition, ...] = ()  # in the order that they are shown
    # What one click sets up, such as a monk, by its label.
    shortcuts: Mapping[str, SheetLink] = field(default_factory=dict)
    rolls_to_live: tuple[RollToLive, ...] = ()
    # A word for how a creature stands, where the game has more of them than Down.
    standing: Callable[[Figures], str] | None = None
    carried: tuple[Gain, ...] = ()  # a house rule's conditions, with an amount of 0 for each that has a count
    essentials: tuple[str, ...] = ()  # the figures that a new creature is asked for, besides its main one
    monsters: str = ""  # the shipped file that lists the game's monsters, if there is one

    def fields_of(self, kind: type[GameCreature]) -> dict[str, Input]:
        """Returns a creature's inputs by field. A figure that names no key gets one that no other game can have."""
        return {
            name: replace(each, figure=f"{self.game}:{name}") if each.figure == OF_ITS_GAME else each
            for name, each in kind.inputs.items()
        }

    @cached_property
    def _fields(self) -> dict[str, Input]:
        return {name: each for name, each in self.fields_of(self.creature).items() if each.figure}

    @cached_property
    def figures(self) -> dict[str, Input]:
        """Returns each figure's input by its key: the creature's own, and one for each condition that lasts."""
        inputs = (*self._fields.values(), *(figure_for(each) for each in self.conditions if each.lasts))
        return {
            each.figure: replace(each, name=each.figure, when=None if each.when is if_asked else each.when)
            for each in inputs
        }

    def creature_with(self, figures: Figures) -> GameCreature:
        """Returns the game's creature with those stored figures, and with everything else at its default."""
        fields = self.fields_of(self.creature).items()
        return self.creature.of({name: figures[each.figure] if each.figure else each.default for name, each in fields})

    def health_of(self, creature: GameCreature) -> dict[str, Any]:
        """Returns the figures that a blow's result rests on, by key. Its defences and bonuses are not among them."""
        has, parts = vars(creature), (SheetPart.HEALTH, SheetPart.CONDITIONS, SheetPart.SCORES)
        return {each.figure: has[name] for name, each in self._fields.items() if name in has and each.part in parts}

    def written_by(self, creature: GameCreature) -> dict[str, int]:
        """Returns the creature's tracks and counts, which are what a blow changes besides its conditions."""
        written = {name for track in self.tracks for name in (track.name, track.buffer)} | {*self.counts}
        return {name: int(value) for name, value in self.health_of(creature).items() if name in written}

    def left_on(self, conditions: Conditions) -> dict[str, bool]:
        """Returns the figures that keep those of the conditions that last. A count, such as dying 2, is not one."""
        kept = (each for each in self.conditions if isinstance(self.figures.get(each.figure), Switch))
        return {each.figure: True for each in kept if each.name in conditions}

    @cached_property
    def track_figures(self) -> frozenset[str]:
        return frozenset(name for track in self.tracks for name in track.names)

    @cached_property
    def counts(self) -> tuple[str, ...]:
        return tuple(name for name in self.lasting if isinstance(self.figures[name], Number))

    @cached_property
    def lasting(self) -> tuple[str, ...]:
        """Returns the names of the figures that hold conditions.

        Each is on or off, or a count such as failed death saves.
        """
        return tuple(name for name, each in self.figures.items() if each.part is SheetPart.CONDITIONS)

    @cached_property
    def main_figure(self) -> Input:
        """Returns the one figure that is enough to make a creature: its maximum HP, or else its first score."""
        if self.hit_points:
            return self.figures[str(self.hit_points.most)]
        return next(each for each in self.figures.values() if each.part is SheetPart.SCORES)

    @property
    def main_label(self) -> str:
        """Returns the label under which the GM is asked for a new creature's main figure."""
        return self.pool.label if self.pool else self.main_figure.label

    @cached_property
    def results(self) -> tuple[str, ...]:
        """Returns the name of every result that has a chance: each condition, and losing half one's HP."""
        return tuple(each.name for each in (*self.conditions, HALF_HP))

    @property
    def hit_points(self) -> Track | None:
        """Returns the track that runs down from a creature's own maximum, if the game has one."""
        return next((track for track in self.tracks if not track.fills), None)

    @property
    def pool(self) -> Track | None:
        """Returns the track that damage comes off point for point, if the game has one."""
        return next((track for track in self.tracks if not track.counts_up), None)

    def read_track(self, track: Track, text: str, figures: Figures) -> int:
        """Reads a number typed as the GM sees the track, and returns the figure to store. Raises InputError."""
        if not track.is_marked:
            return int(self.figures[track.name].read(text, GRID))
        most = track.maximum(figures)
        return most - int(Number(track.label, 0, 0, most, name=track.name, help="").read(text, GRID))

    def in_order(self, conditions: Conditions) -> list[str]:
        check_declared(conditions, self.results)
        return [name for name in self.results if name in conditions]

    def unhurt(self, figures: Figures) -> dict[str, Any]:
        """Returns the changes to a creature's figures that leave no harm on it."""
        return {track.name: track.unhurt(figures) for track in self.tracks} | self.without_conditions

    @cached_property
    def without_conditions(self) -> dict[str, Any]:
        """Returns the changes that clear every condition. Each value is None, which takes a figure off a creature."""
        return dict.fromkeys(self.lasting)

    def revived(self, figures: Figures) -> dict[str, Any]:
        """Returns the changes that clear a creature's conditions and leave it at least barely up."""
        return {track.name: track.barely_up(figures) for track in self.tracks[:1]} | self.without_conditions

    def rested(self, figures: Figures) -> dict[str, Any]:
        return self.unhurt(figures) | {track.buffer: 0 for track in self.tracks if track.buffer}


def figure_for(condition: Condition) -> Switch:
    label = condition.name.replace("-", " ").capitalize()
    help = f"Applying a roll sets this if the creature {condition.suffers}."
    return Switch(label, False, owner=Owner.SUBJECT, figure=condition.figure, part=SheetPart.CONDITIONS, help=help)


def check_declared(conditions: Conditions, results: tuple[str, ...]) -> None:
    if unknown := conditions.difference(results):
        raise RuleError(f"The rule gives {', '.join(sorted(unknown))}, which its Game does not declare.")
