"""A game's list of monsters, and what the GM means by "3 goblins"."""

import csv
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from fallgui.campaign.creature import LONGEST_NAME, Creature
from fallgui.core.units import GRID
from fallgui.storage.home import resource
from fallgui.systems.games import FIGURES, tracks_with

_ORDER = re.compile(
    r"\s*(?:(?P<count>[0-9]{1,9})\s*(?:[x×]\s|\s|$))?\s*(?P<name>.*?)(?:,?\s+(?P<figure>[0-9]+)(?:\s*hp)?)?\s*",
    re.IGNORECASE,
)
_PLURALS = (("ves", "f"), ("ies", "y"), ("es", ""), ("s", ""), ("men", "man"))
_PLAIN_KIND = " warrior"  # the SRD's word for the ordinary goblin, gnoll or kobold


class Order(NamedTuple):
    """A request for monsters as the GM typed it, such as "3 bandit 11"."""

    number: int
    name: str
    figure: str  # its HP, if that follows the name


def read_order(text: str) -> Order:
    found = _ORDER.fullmatch(" ".join(text.split()))
    assert found  # every part is optional
    return Order(int(found["count"] or 1), found["name"], found["figure"] or "")


@cache
def listed_monsters(file: str, edition: str) -> list[Creature]:
    """Reads a game's monsters in one edition from a CSV file that ships with fallgui.

    A column is named for a figure, or as `system.input` for an input of the monster's own.
    """
    monsters = []
    for row in csv.DictReader(resource(file).read_text("utf-8").splitlines()):
        if row.pop("edition") != edition:
            continue
        name, cells = row.pop("name"), [(*heading.rpartition("."), text) for heading, text in row.items() if text]
        figures = {figure: _read(figure, text) for system, _, figure, text in cells if not system}
        own = {system: {own_input: text} for system, _, own_input, text in cells if system}
        maxima = {str(track.most): figures[track.name] for track in tracks_with(figures) if track.name in figures}
        monsters.append(Creature(name, figures | maxima, own))
    return monsters


@cache  # most cells are the same as many others
def _read(figure: str, text: str) -> Any:
    return FIGURES[figure].read(text, GRID)


def matching_monsters(name: str, monsters: Sequence[Creature]) -> list[Creature]:
    """Returns the monsters in whose names each typed word starts a word, the likeliest first.

    A plural finds its singular.
    """
    typed = name.casefold()
    forms = [typed, *(typed.removesuffix(ending) + singular for ending, singular in _PLURALS if typed.endswith(ending))]
    for form in forms:
        found = [
            each
            for each in monsters
            if all(re.search(rf"\b{re.escape(word)}", each.name.casefold()) for word in form.split())
        ]
        if found:
            return sorted(found, key=lambda each: _rank(each.name.casefold(), form))
    return []


def _rank(name: str, typed: str) -> tuple[bool, bool, bool, str]:
    starts = name.startswith(typed)
    return name != typed, not (starts and name.endswith(_PLAIN_KIND)), not starts, name


def numbered(monster: Creature, number: int, taken: Collection[str]) -> list[Creature]:
    """Returns that many copies of a monster, with numbers that carry on from the names in `taken`.

    A single one gets no number if there are no others of its kind.
    """
    if number == 1 and not any(name.rstrip("0123456789 ") == monster.name for name in taken):
        return [monster]
    names = (
        f"{monster.name[: LONGEST_NAME - 5]} {n}" for n in range(1 + (monster.name in taken), 2 + number + len(taken))
    )
    return [replace(monster, name=name) for name in [name for name in names if name not in taken][:number]]
