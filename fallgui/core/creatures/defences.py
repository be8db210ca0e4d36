"""A creature's defences against types of damage. A rule gets one list, `defences`, and the sheet a figure for each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from fallgui.core.creatures.creature import Shorthand
from fallgui.core.creatures.damage_types import covers
from fallgui.core.inputs import Choice, Input, ListInput, Number, Owner, SheetLink, Switch, Values
from fallgui.core.units import Scale

RESISTANT, VULNERABLE, IMMUNE = "resistant", "vulnerable", "immune"
RESISTANCE, WEAKNESS = IN_POINTS = "resistance", "weakness"
MOST_POINTS, USUAL_POINTS = 1000, 5
_WORDS = {
    RESISTANT: "Resists",
    VULNERABLE: "Vulnerable to",
    IMMUNE: "Immune to",
    RESISTANCE: "Resists",
    WEAKNESS: "Weak to",
}
# For a figure that holds every way of taking one type.
_WAYS = ("normal", RESISTANT, VULNERABLE, IMMUNE, f"{RESISTANT}-and-{VULNERABLE}")

Kinds = Sequence[tuple[str, str]]  # each is a type, and how it is taken


class TypedDefence(NamedTuple):
    type: str
    how: str
    points: int = 1  # for a way that has none


def points_of(defences: Sequence[TypedDefence], how: str, kind: str) -> int:
    """Returns the highest such defence against that type of damage, or 0 if there is none."""
    return max((each.points for each in defences if each.how == how and covers(each.type, kind)), default=0)


def changed(defences: Sequence[TypedDefence], kinds: Kinds, points: int) -> tuple[TypedDefence, ...]:
    """Returns the defences with those kinds at that many points. At 0 they are taken away."""
    others = [each for each in defences if each[:2] not in kinds]
    return tuple(sorted((*others, *(TypedDefence(*kind, int(points)) for kind in kinds if points))))


@dataclass(frozen=True, eq=False, repr=False)
class Defences(ListInput):
    kinds: Mapping[str, Kinds]  # that each figure holds, by its key

    @cached_property
    def parts(self) -> Mapping[str, Input]:
        return {key: _input_for(kinds, figure=key, owner=Owner.SUBJECT) for key, kinds in self.kinds.items()}

    @property
    def offered(self) -> Mapping[str, Mapping[str, Any]]:
        found: dict[str, dict[str, TypedDefence]] = {}
        for type, how in (kind for kinds in self.kinds.values() for kind in kinds):
            points = USUAL_POINTS if how in IN_POINTS else 1
            found.setdefault(_WORDS[how], {})[type.capitalize()] = TypedDefence(type, how, points)
        return found

    def entries(self, value: Any) -> Sequence[TypedDefence]:
        return list(value)

    def value_of(self, entries: Sequence[TypedDefence]) -> Any:
        return tuple(sorted({each[:2]: each for each in entries}.values()))

    def words(self, entry: TypedDefence) -> str:
        return f"{_WORDS[entry.how]} {entry.type}" + (f" {entry.points:,}" if entry.how in IN_POINTS else "")

    def subject(self, entry: TypedDefence) -> str:
        return entry.type

    @property
    def accepts(self) -> str:
        type, how = next(iter(self.kinds.values()))[0]
        return f'a list such as "{type} {how}{" 5" if how in IN_POINTS else ""}, fire immune"'

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        known, found = {kind for kinds in self.kinds.values() for kind in kinds}, []
        for type, how, points, *rest in ([*entry.split(), "", "", ""] for entry in text.lower().split(",") if entry):
            is_a_number = points.isdecimal() and len(points) < 5 and 1 <= int(points) <= MOST_POINTS
            if (type, how) not in known or any(rest) or not (is_a_number if how in IN_POINTS else not points):
                return None
            found.append(TypedDefence(type, how, int(points or 1)))
        return self.value_of(found)

    def write(self, value: Any) -> str:
        return ", ".join(
            f"{type} {how} {points}" if how in IN_POINTS else f"{type} {how}" for type, how, points in value
        )

    def shorthands(self, own_words: Mapping[str, str] = {}) -> dict[str, Shorthand]:
        """Returns a flag for each kind, such as `fire_resistant`, after one for each figure that holds several."""
        several = {kinds[0][0]: kinds for kinds in self.kinds.values() if len(kinds) > 1}
        each = {"_".join(kind): [kind] for kinds in self.kinds.values() for kind in kinds}
        each |= {
            f"{word}_{how}": kinds
            for word, own in own_words.items()
            for kinds in each.values()
            for type, how in kinds
            if type == own
        }
        return {name: Shorthand(_input_for(kinds), partial(_set, kinds)) for name, kinds in (several | each).items()}


def defences(kinds: Mapping[str, Kinds], help: str) -> Defences:
    link = SheetLink(partial(_from_figures, kinds), partial(_to_figures, kinds))
    return Defences("Defences", (), kinds, link=link, help=help)


def sets_all(kinds: Kinds) -> Callable[[Values, Any], Values]:
    """Returns what a shorthand does that gives a creature several kinds of defence at once."""
    return lambda fields, value: {"defences": changed(fields["defences"], kinds, value)}


def _input_for(kinds: Kinds, **more: Any) -> Input:
    (type, how), *others = kinds
    if others:
        ways = {way: way.replace("-", " ").capitalize() for way in _WAYS}
        return Choice(type.capitalize(), "normal", ways, help=f"How it takes {type} damage.", **more)
    label = f"{type.capitalize()} {how}"
    if how in IN_POINTS:
        return Number(label, 0, 0, MOST_POINTS, slider=(0, 20), help=f"Its {how} to {type} damage, in points.", **more)
    return Switch(label, False, help=f"It is {how} to {type} damage.", **more)


def _held(kinds: Kinds, value: Any) -> list[TypedDefence]:
    if isinstance(value, str):
        return [TypedDefence(type, how) for type, how in kinds if how in value]
    return [TypedDefence(*kinds[0], int(value))] if value else []


def _set(kinds: Kinds, fields: Values, value: Any) -> Values:
    return {"defences": tuple(sorted((*changed(fields["defences"], kinds, 0), *_held(kinds, value))))}


def _from_figures(kinds: Mapping[str, Kinds], figures: Values) -> tuple[TypedDefence, ...]:
    return tuple(sorted(each for key in figures.keys() & kinds.keys() for each in _held(kinds[key], figures[key])))


def _to_figures(kinds: Mapping[str, Kinds], figures: Values, value: Sequence[TypedDefence]) -> Values:
    changes: dict[str, Any] = {}
    for key, its in kinds.items():
        held = [each for each in value if each[:2] in its]
        if not held:
            changes[key] = None
        elif len(its) > 1:
            ways = sorted(each.how for each in held)
            changes[key] = IMMUNE if IMMUNE in ways else "-and-".join(ways)
        else:
            changes[key] = held[0].points if held[0].how in IN_POINTS else True
    return changes
