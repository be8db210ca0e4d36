"""Dice as values, and the text that GMs write them in."""

import re
from typing import NamedTuple

from fallgui.core.errors import InputError, quoted

MOST_DICE = 1_000
MOST_SIDES = 1_000
MOST_TOTALS = 100_000
MOST_EXTRA_ROLLS = 10


class Pool(NamedTuple):
    """Like dice, thrown together and added up."""

    number: int
    sides: int
    times: int = 1  # negative for dice that are subtracted
    extra: int = 0  # how often a die that shows its top face may be rolled again and added
    lowest: int = 1  # the lowest face, for an even roll over a range such as 20 to 80

    @property
    def least(self) -> int:
        return self.number * self.lowest

    @property
    def most(self) -> int:
        return self.number * (self.lowest + self.sides - 1) * (self.extra + 1)

    def __str__(self) -> str:
        if self.lowest != 1:
            return f"{self.least}–{self.most}"
        times = f"*{abs(self.times)}" if abs(self.times) != 1 else ""
        return f"{self.number}d{self.sides}{'!' if self.extra else ''}{times}"


class Dice(NamedTuple):
    """A damage roll: pools with the main one first, and flat points."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0

    def __bool__(self) -> bool:
        return bool(self.pools or self.flat)

    def plus(self, other: "Dice") -> "Dice":
        """Both rolls, with like dice merged."""
        pools = list(self.pools)
        for pool in other.pools:
            for place, mine in enumerate(pools):
                if mine[1:] == pool[1:]:
                    pools[place] = mine._replace(number=mine.number + pool.number)
                    break
            else:
                pools.append(pool)
        return Dice(tuple(pools), self.flat + other.flat)

    def repeated(self, times: int) -> "Dice":
        """The dice rolled that many times."""
        if times <= 0:
            return NO_DICE
        return Dice(tuple(Pool(pool.number * times, *pool[1:]) for pool in self.pools), self.flat * times)

    def __str__(self) -> str:
        terms = [("-" if pool.times < 0 else "+") + str(pool) for pool in self.pools]
        if self.flat or not terms:
            terms.append(f"{self.flat:+}")
        return "".join(terms).removeprefix("+")

    def spaced(self) -> str:
        return re.sub(r"(?<=.)([-+])", r" \1 ", str(self)).replace("-", "−").replace("*", "×")

    def checked(self) -> "Dice":
        """These dice, if they are within the limits."""
        number = sum(pool.number for pool in self.pools)
        if number > MOST_DICE:
            raise InputError(f"That takes {number:,} dice, and the limit is {MOST_DICE:,} dice.")
        if any(pool.sides > MOST_SIDES for pool in self.pools):
            raise InputError(f"The limit is {MOST_SIDES:,} sides a die.")
        if sum((pool.most - pool.least) * abs(pool.times) for pool in self.pools) >= MOST_TOTALS:
            raise InputError(f"Those dice range too widely: the limit is {MOST_TOTALS:,} possible totals.")
        if abs(self.flat) + sum(pool.least * abs(pool.times) for pool in self.pools) > MOST_TOTALS:
            raise InputError(f"Those numbers are too large: the limit is {MOST_TOTALS:,} points.")
        return self


NO_DICE = Dice()
D20 = Pool(1, 20)
D100 = Pool(1, 100)
THREE_D6 = Pool(3, 6)


def d(number: int, sides: int = 6) -> Dice:
    return Dice((Pool(number, sides),)) if number > 0 else NO_DICE


def points(flat: int) -> Dice:
    return Dice((), flat)


def evenly(low: int, high: int) -> Dice:
    """Any whole number from low to high, each as likely as the next."""
    return Dice((Pool(1, high - low + 1, lowest=low),))


_N = "[0-9]{1,9}"
_TERM = re.compile(
    rf"""\s*(?P<sign>[-+]?)\s*(?:
        (?P<number>{_N})?d(?P<sides>{_N}|%)?(?P<open>!)?(?:\s*[x*×]\s*(?P<times>{_N}))?
      | (?P<flat>{_N})(?:(?P<dash>[-–])(?P<top>{_N})(?![0-9d]))?
    )\s*""",
    re.VERBOSE,
)


def read_dice(text: str) -> Dice:
    """`3d6 + 1d4 - 2`, `d%`, GURPS `2d-1` and `3dx2`, `1d6!`, or the old `3d6 + 1-5`."""
    source = text.lower().replace("−", "-")
    unreadable = InputError(f"{quoted(text)} is not a roll. Write dice such as 3d6+2, d20, d% or 1d6!")
    dice, place = NO_DICE, 0
    while place < len(source) or not place:
        term = _TERM.match(source, place)
        if not term or (place and not term["sign"]) or not (term["flat"] or term["number"] or term["sides"]):
            raise unreadable
        sign = -1 if term["sign"] == "-" else 1
        dice = dice.plus(_flat_term(term, sign, dice) if term["flat"] else _dice_term(term, sign)).checked()
        place = term.end()
    return dice


def _dice_term(term: re.Match[str], sign: int) -> Dice:
    sides = 100 if term["sides"] == "%" else int(term["sides"] or 6)
    number, times = int(term["number"] or 1), int(term["times"] or 1)
    if not number or not times or sides < (2 if term["open"] else 1):
        raise InputError(f"{quoted(term[0])} rolls nothing. Write dice such as 3d6, with two sides or more.")
    return Dice((Pool(number, sides, sign * times, MOST_EXTRA_ROLLS if term["open"] else 0),))


def _flat_term(term: re.Match[str], sign: int, before: Dice) -> Dice:
    """`3d6 + 1-5` ends in a range, and `d20+1-2` is a sum: only a range has spaces round its plus."""
    flat, top = int(term["flat"]), int(term["top"] or 0)
    spaced = re.search(r"\s\+\s+$", term.string[: term.start("flat")])
    if top <= flat or sign < 0 or (term["sign"] and term["dash"] == "-" and not spaced):
        return points(sign * flat - top)
    if flat == 1 and before.pools and spaced:
        return d(1, top)
    raise InputError(f"{quoted(term[0])} could be a range or a sum. Write a range as dice, such as 2d4 for 2-8.")
