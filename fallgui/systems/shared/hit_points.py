"""Hit points, for the games that have them: the track, and a creature that goes down at 0."""

import sys
from typing import Any, ClassVar, Self

import numpy as np

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Blow, Conditions
from fallgui.core.creatures.track import Track
from fallgui.core.declared import figure, if_asked
from fallgui.core.dice import DiceTable, Points
from fallgui.core.inputs import Number, Owner, SheetPart, Switch
from fallgui.systems.shared import inputs as shared

MOST_HP = 10_000
LEAST_HP = -1_000_000

TRACK = Track("hp", "HP", most="max_hp", buffer="temp_hp")


def inputs(default: int = 30, noun: str = "HP") -> tuple[Number, Number, Number]:
    points, top = "hit points" if noun == "HP" else noun, 200 if default >= 30 else 50
    common: dict[str, Any] = {"owner": Owner.SUBJECT, "part": SheetPart.HEALTH}
    return (
        Number(
            noun, default, LEAST_HP, MOST_HP, slider=(0, top), figure="hp", **common,
            derive=lambda given: given.get("max_hp", default),
            help=f"Current {points}. If only Max {noun} is given, this is the same.",
        ),
        Number(
            f"Max {noun}", default, 1, MOST_HP, slider=(1, top), figure="max_hp", **common,
            derive=lambda given: max(1, given.get("hp", default)),
            help=f"Its {points} when unhurt. If not given, it is the current {noun}.",
        ),
        Number(
            f"Temp {noun}", 0, 0, MOST_HP, slider=(0, 50), figure="temp_hp", variant=True,
            **common, help=f"Temporary {points}, lost before any others.",
        ),
    )  # fmt: skip


HP, MAX_HP, TEMP_HP = inputs()
# What every d20 game has on its sheet, and every party file can give.
D20_FIGURES = (HP, MAX_HP, TEMP_HP, shared.DEX, shared.CON, shared.LEVEL, shared.SIZE)
MONSTER = Switch(
    "Dies at 0 HP", False, owner=Owner.SUBJECT, figure="monster", part=SheetPart.HEALTH, variant=True,
    help="It is a monster, and not a character who can lie dying.",
)  # fmt: skip


def drained(damage: Points, *tracks: Points) -> list[Points]:
    """Returns what the damage leaves of tracks that empty in that order.

    The last takes the rest, and may go below 0.
    """
    left = []
    for track in tracks[:-1]:
        left.append(np.maximum(track - damage, 0))
        damage = np.maximum(damage - track, 0)
    return [*left, tracks[-1] - damage]


class HitPoints(GameCreature):
    """A creature that is down at 0 HP, and dead at `dead_at` or below."""

    hp: int = figure(HP)
    max_hp: int = figure(MAX_HP)
    temp_hp: int = figure(TEMP_HP)

    tracks: ClassVar[tuple[Track, ...]] = (TRACK,)
    stops_at_zero: ClassVar[bool] = False
    heals_from_zero: ClassVar[bool] = False  # though its HP go below 0
    at_zero: ClassVar[Conditions] = UNHARMED  # what else any damage does to a creature that it leaves down and alive
    at_half: ClassVar[Conditions] = UNHARMED  # what comes of dropping to half of max HP or less, alive or dead

    def is_conscious(self) -> bool:
        return self.hp > 0

    def dead_at(self) -> int | None:
        return None

    def least_hp(self) -> int:
        return 0 if self.stops_at_zero else -sys.maxsize

    @property
    def counted_hp(self) -> int:
        """Returns the HP that damage comes off. Where HP stop at 0, so do those that another game left below it."""
        return max(self.hp, self.least_hp())

    def struck(self, blow: Blow) -> Self:
        temp_hp, hp = drained(blow.damage, self.temp_hp, self.counted_hp)
        return self.but(hp=hp, temp_hp=temp_hp)

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        half, dead_at = self.max_hp // 2, self.dead_at()
        found = self.at_half if self.at_half and self.hp > half and table.holds(left.hp <= half) else UNHARMED
        if dead_at is not None and table.holds(left.hp <= dead_at):
            return found | DEAD
        if not table.holds(left.hp <= 0):
            return found
        return found | DOWN | (self.at_zero if self.at_zero and table.holds(blow.damage > 0) else UNHARMED)

    def after(self, left: Self, blow: Blow) -> Self:
        return left.but(hp=min(max(left.hp, self.least_hp()), self.hp))  # a blow never heals

    def endures(self) -> tuple[int, str]:
        points = self.counted_hp + self.temp_hp
        return points, f"{points:,} {self.tracks[0].noun}"

    def is_halved(self, left: Self) -> Points:
        return 2 * left.hp <= self.counted_hp

    def felled(self) -> tuple[Points, Self]:
        return self.hp > 0, self.but(hp=0)


class D20Creature(HitPoints):
    dex: int = figure(shared.DEX, when=if_asked)
    con: int = figure(shared.CON, when=if_asked)
    level: int = figure(shared.LEVEL, when=if_asked)
    size: str = figure(shared.SIZE, when=if_asked)
