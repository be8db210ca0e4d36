"""Hit points, for the games that have them: the track, its inputs, and the usual ways to go down and die."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Conditions
from fallgui.core.creatures.sheet import Figures, Track
from fallgui.core.creatures.victim import Body
from fallgui.core.dice.amount import Points
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import Number, Owner, SheetPart, Switch, Values, declare, derived
from fallgui.core.numbers import Exact
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import LEFT_DYING

MOST_HP = 10_000
LEAST_HP = -1_000_000

TRACK = Track("hp", "HP", most="max_hp", buffer="temp_hp")


def _inputs(owner: Owner, default: int, when: shared.When, noun: str) -> tuple[Number, Number, Number]:
    prefix, whose = ("", "") if owner is Owner.SUBJECT else ("target_", "Target's ")
    points, top = "hit points" if noun == "HP" else noun, 200 if default >= 30 else 50
    common: dict[str, Any] = {"owner": owner, "when": when, "part": SheetPart.HEALTH}

    def hp(given: Values) -> Any:
        return given.get(f"{prefix}max_hp", default)

    def max_hp(given: Values) -> Any:
        return max(1, given.get(f"{prefix}hp", default))

    return (
        Number(
            f"{whose}{noun}", default, LEAST_HP, MOST_HP, slider=(0, top), figure="hp", derive=hp, **common,
            help=f"Current {points}. If only Max {noun} is given, this is the same.",
        ),
        Number(
            f"{whose}Max {noun}", default, 1, MOST_HP, slider=(1, top), figure="max_hp", derive=max_hp,
            **common, help=f"Its {points} when unhurt. If not given, it is the current {noun}.",
        ),
        Number(
            f"{whose}Temp {noun}", 0, 0, MOST_HP, slider=(0, 50), figure="temp_hp", variant=True,
            **common, help=f"Temporary {points}, lost before any others.",
        ),
    )  # fmt: skip


def inputs(default: int = 30, noun: str = "HP") -> tuple[Number, Number, Number]:
    return _inputs(Owner.SUBJECT, default, None, noun)


def target_inputs(default: int = 30, when: shared.When = None, noun: str = "HP") -> tuple[Number, Number, Number]:
    return _inputs(Owner.TARGET, default, when, noun)


HP, MAX_HP, TEMP_HP = inputs()
# What every d20 game has on its sheet, and every party file can give.
D20_FIGURES = (HP, MAX_HP, TEMP_HP, shared.DEX, shared.CON, shared.LEVEL, shared.SIZE)
MONSTER = Switch(
    "Dies at 0 HP", False, owner=Owner.SUBJECT, figure="monster", part=SheetPart.HEALTH, variant=True,
    help="It is a monster, and not a character who can lie dying.",
)  # fmt: skip


class FallInputs:
    height: Exact = declare(shared.HEIGHT)
    hp: int = declare(HP)
    max_hp: int = declare(MAX_HP)
    temp_hp: int = declare(TEMP_HP)
    # An unconscious creature takes no reaction, and fails whatever needs it to move.
    conscious: bool = derived(lambda faller: faller.hp > 0)

    @property
    def fallen(self) -> Exact:
        """Returns the height that is a real fall, before anything is taken off for the landing."""
        return self.height


def drained(damage: Points, *tracks: Points) -> list[Points]:
    """Returns what the damage leaves of tracks that empty in that order.

    The last takes the rest, and may go below 0.
    """
    left = []
    for track in tracks[:-1]:
        left.append(np.maximum(track - damage, 0))
        damage = np.maximum(damage - track, 0)
    return [*left, tracks[-1] - damage]


class Hit(NamedTuple):
    """One blow's damage, with the hit points that it strikes."""

    body: Any  # HitPoints, or a game's own kind of them
    damage: Points
    nonlethal: Points

    @property
    def hp(self) -> Points:
        """Returns the HP after the blow, which may be below 0. Temporary HP are lost first."""
        return drained(self.damage, self.body.temp_hp, self.body.counted_hp)[-1]

    @property
    def temp_hp(self) -> Points:
        return drained(self.damage, self.body.temp_hp, self.body.counted_hp)[0]


class LastBlow(NamedTuple):
    """A stand-in for a Hit, when an effect takes the HP that were left. It is never massive damage."""

    body: Any
    nonlethal: Points
    temp_hp: Points
    damage: int = 1
    hp: int = 0


@dataclass(frozen=True)
class HitPoints(Body):
    hp: int
    max_hp: int
    temp_hp: int = 0
    stops_at_zero: bool = False
    noun: str = "HP"

    @property
    def counted_hp(self) -> int:
        """Returns the HP that damage comes off.

        Where HP stop at 0, a creature that another game left below 0 counts as being at 0.
        """
        return max(self.hp, 0) if self.stops_at_zero else self.hp

    def hit(self, damage: Points, nonlethal: Points = 0) -> Hit:
        return Hit(self, damage, nonlethal)

    def figures(self) -> dict[str, int]:
        return {"hp": self.hp, "max_hp": self.max_hp, "temp_hp": self.temp_hp}

    def after(self, hit: Hit) -> dict[str, int]:
        """Returns the tracks after a hit.

        A blow never heals, so a creature below 0 is not raised where HP stop at 0.
        """
        hp = max(int(hit.hp), 0) if self.stops_at_zero else int(hit.hp)
        return {"hp": min(hp, self.hp), "temp_hp": int(hit.temp_hp)}

    def endures(self) -> tuple[int, str]:
        points = self.counted_hp + self.temp_hp
        return points, f"{points:,} {self.noun}"

    def halved(self, hit: Hit) -> Points:
        return 2 * hit.hp <= self.counted_hp

    def felled(self, hit: Hit) -> tuple[Points, LastBlow]:
        return hit.hp > 0, LastBlow(self, hit.nonlethal, hit.temp_hp)


def body(inputs: Any, *, stops_at_zero: bool = False, noun: str = "HP") -> HitPoints:
    return HitPoints(inputs.hp, inputs.max_hp, inputs.temp_hp, stops_at_zero, noun)


def target_body(inputs: Any, *, stops_at_zero: bool = False, noun: str = "HP") -> HitPoints:
    return HitPoints(inputs.target_hp, inputs.target_max_hp, inputs.target_temp_hp, stops_at_zero, noun)


def healing_from_zero(before: Figures, after: Figures, healing: int) -> dict[str, Any]:
    """Serves as a game's `follow_up`: healing counts from 0, and a creature with any HP is no longer dying."""
    hp = min(healing, after["max_hp"]) if healing and before["hp"] < 0 else after["hp"]
    return {"hp": hp, LEFT_DYING.figure: None} if hp > 0 else {"hp": hp}


def stopping_at_zero(before: Figures, after: Figures, healing: int) -> dict[str, Any]:
    """Does what `healing_from_zero` does, and marks as dead a monster that the GM has just put at 0 HP."""
    changes = healing_from_zero(before, after, healing)
    was, now = (figures["monster"] and figures["hp"] <= 0 for figures in (before, {**after, **changes}))
    return changes | {DEAD.name: True} if now and not was else changes


def dead_at_zero(before: Figures, after: Figures, healing: int) -> dict[str, Any]:
    """Does what `healing_from_zero` does, and marks as dead anyone whom the GM has just put at 0 HP."""
    changes = healing_from_zero(before, after, healing)
    return changes | {DEAD.name: True} if changes["hp"] <= 0 < before["hp"] else changes


def down_at_zero(hit: Hit, table: DiceTable) -> Conditions:
    return DOWN if table.holds(hit.hp <= 0) else UNHARMED


@dataclass(frozen=True)
class DeadAt:
    """A fate in which a creature is down at 0 HP, and dead at `hp` or below."""

    hp: int
    at_zero: Conditions = UNHARMED  # what else any damage does to a creature that it leaves down and alive
    at_half: Conditions = UNHARMED  # what comes of dropping to half of max HP or less, alive or dead

    def __call__(self, hit: Hit, table: DiceTable) -> Conditions:
        half = hit.body.max_hp // 2
        found = self.at_half if self.at_half and hit.body.hp > half and table.holds(hit.hp <= half) else UNHARMED
        if table.holds(hit.hp <= self.hp):
            return found | DEAD
        if not table.holds(hit.hp <= 0):
            return found
        return found | DOWN | (self.at_zero if self.at_zero and table.holds(hit.damage > 0) else UNHARMED)


dead_at_minus_ten = DeadAt(-10)
