"""Dice in the ways that GMs write them."""

import re
from functools import lru_cache

from fallgui.core.dice.pools import MOST_EXTRA_ROLLS, NO_DICE, Dice, Pool, d, points
from fallgui.core.errors import InputError, quoted


class NotDice(InputError):
    """The text is not dice at all, as opposed to dice that are past a limit."""


_N = "[0-9]{1,9}"
_TERM = re.compile(
    rf"""\s*(?P<sign>[-+]?)\s*(?:
        (?:(?P<repeats>{_N})\()?
        (?P<number>{_N})?d(?P<sides>{_N}|%)?
        (?P<explodes>!|x(?!\s*[0-9]))?
        (?:(?P<keeps>k[hl]?)(?P<kept>{_N})?)?
        (?:\s*[x*×]\s*(?P<times>{_N}))?
        (?:\s*[/÷]\s*(?P<over>{_N}))?
        (?(repeats)\))
      | (?P<flat>{_N})(?:(?P<dash>[-–])(?P<top>{_N})(?![0-9d(]))?
    )\s*""",
    re.VERBOSE,
)


@lru_cache  # a creature keeps the dice that it adds to saves as text
def read_dice(text: str) -> Dice:
    """Reads dice as a GM writes them, or raises InputError.

    It takes `3d6 + 1d4 - 2`, `d%`, GURPS `2d-1` and `3dx2`, `8d6/2`, `2d20kh1`, `1d6!` or `1d6x`, and the old `3d6 +
    1-5`.
    """
    source = text.lower().replace("−", "-")
    dice, place = NO_DICE, 0
    while place < len(source) or not place:
        term = _TERM.match(source, place)
        if not term or (place and not term["sign"]) or not (term["flat"] or term["number"] or term["sides"]):
            raise NotDice(f"{quoted(text)} is not a roll. Write dice such as 3d6+2, d20, d% or 1d6!")
        sign = -1 if term["sign"] == "-" else 1
        dice = dice.plus(_flat_term(term, sign, dice) if term["flat"] else _dice_term(term, sign)).checked()
        place = term.end()
    return dice


def _dice_term(term: re.Match[str], sign: int) -> Dice:
    sides = 100 if term["sides"] == "%" else int(term["sides"] or 6)
    number, times, over, repeats = (int(term[part] or 1) for part in ("number", "times", "over", "repeats"))
    if not number or not times or not repeats or sides < (2 if term["explodes"] else 1):
        raise InputError(f"{quoted(term[0])} rolls nothing. Write dice such as 3d6, with two sides or more.")
    if not over:
        raise InputError(f"{quoted(term[0])} divides by 0. For half of the total, write dice such as 8d6/2.")
    extra = MOST_EXTRA_ROLLS if term["explodes"] else 0
    return Dice((Pool(number, sides, sign * times, extra, keep=_keep(term, number), over=over),)).repeated(repeats)


def _keep(term: re.Match[str], number: int) -> int:
    kept = int(term["kept"] or 1) if term["keeps"] else number
    if not 1 <= kept <= number:
        raise InputError(f"{quoted(term[0])} cannot keep {kept:,} of {number:,} dice. Write dice such as 2d20kh1.")
    if kept == number:
        return 0
    return -kept if term["keeps"] == "kl" else kept


def _flat_term(term: re.Match[str], sign: int, before: Dice) -> Dice:
    """Reads a term that has no dice, which is either flat points or an old-style range.

    `3d6 + 1-5` ends in a range, and `d20+1-2` is a sum: only a range has spaces round its plus.
    """
    flat, top = int(term["flat"]), int(term["top"] or 0)
    spaced = re.search(r"\s\+\s+$", term.string[: term.start("flat")])
    if top <= flat or sign < 0 or (term["sign"] and term["dash"] == "-" and not spaced):
        return points(sign * flat - top)
    if flat == 1 and before.pools and spaced:
        return d(1, top)
    raise InputError(f"{quoted(term[0])} could be a range or a sum. Write a range as dice, such as 2d4 for 2-8.")
