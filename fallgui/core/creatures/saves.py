"""The saves and skills that a creature can be asked to roll, and what a roll does to some damage."""

from typing import NamedTuple

from fallgui.core.creatures.harm import NO_MARKS, Marks
from fallgui.core.dice import NO_DEFENCE, NOTHING, AnyCheck, Check, Defence, DiceTable

SAVED = {"half": 1, "none": 0, "full": 2}  # the halves of the damage that a successful save leaves


class Test(NamedTuple):
    """A save or a skill."""

    name: str
    field: str = ""  # the creature's bonus or score, if it has one
    needs_to_move: bool = False  # so an unconscious creature fails
    is_save: bool = True
    given: int | None = None  # a bonus in place of the creature's own
    is_plain: bool = False  # it has no naturals or degrees, and is a d20 whatever the game rolls, as in a house rule
    against: frozenset[str] = frozenset()  # the type of damage and the condition that it is to keep off
    # Where the field is a score and not a bonus: the score that counts as +0, and -1 if a lower one is better.
    usual: int = 0
    sign: int = 1

    def bonus_at(self, score: int) -> int:
        return self.sign * (score - self.usual)

    def score_for(self, bonus: int) -> int:
        return self.usual + self.sign * bonus


def skill(name: str, field: str = "") -> Test:
    return Test(name, field or name.lower(), needs_to_move=True, is_save=False)


class Portion(NamedTuple):
    """What one result of a save or an attack makes of the damage."""

    lands: bool = True  # the save has failed, or the attack has hit
    scaling: Defence = NO_DEFENCE
    marks: Marks = NO_MARKS  # for the blow, if any damage is dealt
    doubles_the_dice: bool = False


IN_FULL, MISSED = Portion(), Portion(lands=False)


def portion(why: str, halves: int, *, lands: bool) -> Portion:
    return Portion(lands, NO_DEFENCE if halves == 2 else Defence(NOTHING.share(why, halves, 2).adjustments))


EVADED = portion("Evasion", 0, lands=False)


class DamageCheck(NamedTuple):
    """A save against some damage, or an attack that deals it."""

    check: AnyCheck
    portions: tuple[Portion, ...]  # for each of its results, from the lowest roll

    def roll(self, table: DiceTable) -> Portion:
        return self.portions[table.attempt(self.check) if isinstance(self.check, Check) else table.degree(self.check)]
