"""Where thrown dice come from: chance, a list of the GM's own, or the ones already on the tray."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fallgui.core.dice.pools import Dice, Pool
from fallgui.core.errors import InputError, quoted

BONUSES = range(-10, 31)  # that a check can have


class Ask(NamedTuple):
    """One group of like dice that a rule wants thrown."""

    label: str
    pool: Pool
    part_of: Dice | None = None  # the damage roll that it belongs to; None for a check
    bonus: int | None = None  # for a check that has one: what the player adds before calling it out
    needs_the_face: bool = False  # the result goes by what the die shows, and not just by the total
    is_own: bool = False  # damage that is rolled for each creature, even with one roll for all

    @property
    def can_be_shared(self) -> bool:
        return bool(self.part_of) and not self.is_own

    @property
    def accepts(self) -> str:
        return f"{self.label} ({self.pool}) takes a whole number from {self.pool.least} to {self.pool.most}"

    def numbered(self, place: int, count: int) -> "Ask":
        """Returns a copy labelled as one of several dice that are asked for in turn. `place` counts from 0."""
        return self._replace(label=f"{self.label}, die {place + 1} of {count}") if count > 1 else self

    def showing(self, total: int) -> "Throw":
        """Returns the GM's own total as a throw, or raises InputError if the dice cannot show it."""
        if not self.pool.least <= total <= self.pool.most:
            raise InputError(f"{total} is impossible. {self.accepts}.", "rolls")
        return Throw(total, (total,) if self.pool.number == 1 else ())

    def called(self, total: int) -> "Throw":
        """Returns the throw for a total that a player calls out with the bonus already added.

        The player's bonus may well differ from the sheet's, so a total that any bonus could give is accepted, unless
        the rule needs the die's face.
        """
        bonus = self.bonus or 0
        lowest, highest = (bonus, bonus) if self.needs_the_face else (BONUSES[0], max(bonus, BONUSES[-1]))
        least, most = self.pool.least + lowest, self.pool.most + highest
        if not least <= total <= most:
            hint = f" That is with the sheet's {bonus:+}." if self.needs_the_face else ""
            raise InputError(
                f"{total} is impossible. {self.label} takes a total from {least} to {most}.{hint}", "rolls"
            )
        return Throw(total - bonus, ())


class Throw(NamedTuple):
    total: int
    faces: tuple[int, ...]  # empty where the GM gave only the total


DiceSource = Callable[[Ask], Throw]
# Given a check's label and the verdicts that it can have, the GM's own verdict, or None to throw its dice.
Verdicts = Callable[[str, Sequence[str]], str | None]


def throw(source: DiceSource, ask: Ask) -> Throw:
    """Throws any pool with a source that knows only plain dice, and returns its worth and the faces to show."""
    pool = ask.pool
    worth, shown = 0, list[int]()
    for _ in range(pool.repeats):
        if pool.extra or pool.keep:
            each = [_one_die(source, ask.numbered(place, pool.number)) for place in range(pool.number)]
            total = sum(sorted(map(sum, each), reverse=pool.keep > 0)[: pool.counted])
            shown += [face for faces in each for face in faces]
        else:
            total, faces = source(ask._replace(pool=Pool(pool.number, pool.sides, lowest=pool.lowest)))
            shown += faces or ((total,) if ask.bonus is None else ())  # a called total shows no dice
        worth += pool.worth(total)
    return Throw(worth, tuple(shown))


def _one_die(source: DiceSource, ask: Ask) -> list[int]:
    """Throws one die and returns its face, followed by each further face if it explodes."""
    die = Pool(1, ask.pool.sides, lowest=ask.pool.lowest)
    faces = [source(Ask(ask.label, die, ask.part_of, is_own=ask.is_own)).total]
    while faces[-1] == die.most and len(faces) <= ask.pool.extra:
        faces.append(source(Ask(f"{ask.label}, again for its {die.most}", die, ask.part_of, is_own=ask.is_own)).total)
    return faces


class ThrowNeeded(InputError):
    """The GM's own dice have run out, and the rule wants another."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(f"Another roll is needed. {ask.accepts}.", "rolls")
        self.ask = ask


def by_chance(seed: int | None = None) -> DiceSource:
    chance = random.Random(seed)

    def source(ask: Ask) -> Throw:
        faces = chance.choices(range(ask.pool.lowest, ask.pool.lowest + ask.pool.sides), k=ask.pool.number)
        return Throw(sum(faces), tuple(faces))

    return source


class Script:
    """A dice source that gives the GM's own totals and verdicts, in the order that the rule asks for them."""

    def __init__(self, totals: Iterable[int | str] = (), *, with_bonus: bool = False) -> None:
        self._with_bonus = with_bonus
        self.unused = list(totals)

    def __call__(self, ask: Ask) -> Throw:
        if not self.unused:
            raise ThrowNeeded(ask)
        if isinstance(total := self.unused.pop(0), str):
            raise InputError(f"{quoted(total)} is for a check. {ask.accepts}.", "rolls")
        return (ask.called if self._with_bonus else ask.showing)(total)

    def verdict(self, label: str, possible: Sequence[str]) -> str | None:
        if not (self.unused and isinstance(word := self.unused[0], str)):
            return None
        if word not in possible:
            raise InputError(f"{label} takes its dice, {' or '.join(possible)}, not {quoted(word)}.", "rolls")
        del self.unused[0]
        return word


class Tray:
    """Keeps the dice that were thrown, so that a rule can be run again without rerolling any of them."""

    def __init__(self, source: DiceSource, *, shared: bool = False) -> None:
        self.source = source
        self.shared = shared
        self.thrown: dict[str, Throw] = {}  # by whose dice they are, and which

    def dice_of(self, owner: int) -> DiceSource:
        """Returns the dice source for one creature's run of a rule. Checks are its own, and damage may be shared."""
        seen: Counter[str] = Counter()

        def source(ask: Ask) -> Throw:
            which = f"{ask.label}: {ask.pool}" + (f" of {ask.part_of}" if ask.part_of else "")
            seen[which] += 1
            key = f"{'all' if self.shared and ask.can_be_shared else owner}, {which}, {seen[which]}"
            if key not in self.thrown:
                self.thrown[key] = self.source(ask)
            return self.thrown[key]

        return source
