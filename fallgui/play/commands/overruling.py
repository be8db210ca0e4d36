"""The GM's last word on a result. The roll is worked out again at once, with the dice that were already thrown."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fallgui.core.creatures.harm import HALF_HP, condition_name
from fallgui.core.dice import NO_RULING, SHARES, LastWord, Ruling, Said
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import read_words
from fallgui.core.numbers import read_number
from fallgui.play.commands.roller import Roller
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.state.current_roll import CurrentRoll
from fallgui.storage.undo import UndoHistory

MOST_DAMAGE = 100_000
_SPELLINGS = {"n": "none", "h": "half", "/2": "half", "½": "half", "d": "double", "x2": "double", "*2": "double"}


class _Earlier(NamedTuple):
    """What had been said of a roll before a ruling was made or undone."""

    roll: GroupRoll
    said: dict[int, LastWord]
    steps: int  # in the campaign's history then, so that Undo takes everything back in its order


class Overruling:
    """Each command takes the place of a participant among those who rolled, and for a victim also its role."""

    def __init__(self, current: CurrentRoll, roller: Roller, history: UndoHistory) -> None:
        self._current, self._roller, self._history = current, roller, history
        self._done: list[_Earlier] = []
        self._undone: list[_Earlier] = []

    @property
    def _roll(self) -> GroupRoll | None:
        current = self._current
        return current.roll if current.roll and current.roll.rolls and not (current.applied or current.asking) else None

    def set_check(self, part: int, key: str, place: int) -> None:
        """Sets a check's result. If that is what its dice gave, they count again."""
        if roll := self._roll:
            said = roll.said_of(part)
            step = next((each for each in roll.rolls[part].steps if each.key == key), None)
            if step and not step.is_ruled:
                roll.unruled[part, key] = step.place, said.checks.get(key)
            was, called = roll.unruled.get((part, key), (None, None))
            checks = {**said.checks, key: called if place == was else Said(place)}
            self._say(roll, part, said._replace(checks={name: each for name, each in checks.items() if each}))

    def set_damage(self, part: int, role: str, text: str) -> None:
        """Sets a victim's damage to a number, to none, half or double, or with no text back to what was rolled."""
        word = _SPELLINGS.get(word := text.strip().lower().replace("×", "x"), word)
        points = read_number(word)
        if word and word not in SHARES and not (isinstance(points, int) and 0 <= points <= MOST_DAMAGE):
            self._roller.report(f"Damage takes 0 to {MOST_DAMAGE:,}, or none, half or double, not {quoted(text)}.")
        else:
            self._rule(
                part, role, lambda ruling: ruling._replace(damage=points if isinstance(points, int) else word or None)
            )

    def add_condition(self, part: int, role: str, words: str) -> None:
        """Adds a condition of the game's, or any other. Raises InputError for one that follows from the damage."""
        name, roll = condition_name(read_words(words) or ""), self._roll
        if not name or (roll and not roll.system.sheet.can_be_ruled(name)) or name == HALF_HP.name:
            raise InputError(
                f"{quoted(words)} is not a condition that can be added. Change the damage to bring that about."
            )
        self._rule(part, role, partial(_with_condition, name, is_on=True))

    def remove_condition(self, part: int, role: str, name: str) -> None:
        self._rule(part, role, partial(_with_condition, name, is_on=False))

    def put_back(self, part: int) -> None:
        """Takes back all that the GM has said of one participant's roll."""
        if roll := self._roll:
            called = {key: said for (its, key), (_, said) in roll.unruled.items() if its == part and said}
            called |= {key: said for key, said in roll.said_of(part).checks.items() if said.place is None}
            self._say(roll, part, LastWord(called))

    def _rule(self, part: int, role: str, changed: Callable[[Ruling], Ruling]) -> None:
        if roll := self._roll:
            said = roll.said_of(part)
            self._say(
                roll, part, said._replace(victims={**said.victims, role: changed(said.victims.get(role, NO_RULING))})
            )

    def _say(self, roll: GroupRoll, part: int, said: LastWord) -> None:
        self._done, self._undone = [*(each for each in self._done if each.roll is roll), self._as_it_is(roll)], []
        roll.said[roll.parts[part].creature.id] = said
        self._roller.go_on(roll)

    def _as_it_is(self, roll: GroupRoll) -> _Earlier:
        return _Earlier(roll, dict(roll.said), len(self._history.done))

    def _is_next(self, earlier: list[_Earlier]) -> bool:
        is_open = earlier and earlier[-1].roll is self._current.roll and not self._current.applied
        return bool(is_open) and earlier[-1].steps == len(self._history.done)

    @property
    def can_undo(self) -> bool:
        return self._is_next(self._done)

    @property
    def can_redo(self) -> bool:
        return self._is_next(self._undone)

    def undo(self) -> None:
        self._go_back(self._done, self._undone)

    def redo(self) -> None:
        self._go_back(self._undone, self._done)

    def _go_back(self, source: list[_Earlier], other: list[_Earlier]) -> None:
        roll, said, _ = source.pop()
        other.append(self._as_it_is(roll))
        roll.said = said
        self._roller.go_on(roll)


def _with_condition(name: str, ruling: Ruling, *, is_on: bool) -> Ruling:
    """Returns the ruling with the condition on or off. Where that only takes back a ruling, neither is kept."""
    added, removed = ([each for each in names if each != name] for names in (ruling.added, ruling.removed))
    if name not in (ruling.removed if is_on else ruling.added):
        (added if is_on else removed).append(name)
    return ruling._replace(added=tuple(added), removed=tuple(removed))
