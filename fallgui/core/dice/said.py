"""What the GM says of a roll, in place of what the dice gave."""

from collections.abc import Mapping
from typing import NamedTuple

SHARES = {"none": 0, "half": 1, "double": 4}  # in halves


class Said(NamedTuple):
    """One check's result, or else its total as the player calls it out."""

    place: int | None = None  # among the check's results, from the lowest roll
    total: int = 0


class Ruling(NamedTuple):
    """What becomes of one victim."""

    damage: int | str | None = None  # points, or one of SHARES
    added: tuple[str, ...] = ()  # conditions, by name
    removed: tuple[str, ...] = ()

    def of(self, damage: int, *, is_lethal: bool = True) -> int:
        """Returns the damage as the GM has it. A number is the lethal damage alone."""
        if isinstance(self.damage, str):
            return damage * SHARES[self.damage] // 2
        return self.damage if self.damage is not None and is_lethal else damage


class LastWord(NamedTuple):
    checks: Mapping[str, Said] = {}  # by the key of the check's step
    victims: Mapping[str, Ruling] = {}  # by role


AS_ROLLED, NO_RULING = LastWord(), Ruling()
