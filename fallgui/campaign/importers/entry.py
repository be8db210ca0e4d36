"""An imported creature, and the checks that its figures pass whatever file they came from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import Any, NamedTuple

from fallgui.campaign.background import brought
from fallgui.campaign.carried import CARRIES, carried, carried_input
from fallgui.campaign.creature import MOST_CREATURES, Creature, Texts, legible, read_name
from fallgui.campaign.importers.stats import (
    AS_MONSTER,
    CLASS_FIGURE,
    NAME,
    SPECIES_FIGURE,
    TICKED,
    USUAL_FIGURES,
    WITHOUT_HP,
    own_input,
)
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import Owner
from fallgui.core.units import GRID
from fallgui.systems.games import ANY_GAME, FIGURES, GAMES, SYSTEMS, tracks_with
from fallgui.systems.shared import hit_points

_POINT_OR_THOUSANDS = re.compile(r"[-+−]?[0-9]{1,3}\.[0-9]{3}")


class Mark(Enum):
    """Why a figure needs a second look."""

    DERIVED = "Derived"
    MISSING = "Missing"
    DOUBTFUL = "Check"
    KEPT = "Kept"  # the GM's own, where a file updates a creature

    @property
    def sign(self) -> str:
        return {"Derived": "*", "Missing": "?", "Check": "†", "Kept": "="}[self.value]

    def because(self, why: str) -> "Reason":
        return Reason(self, f"{self.value}: {why}.")


class Reason(NamedTuple):
    mark: Mark
    text: str


class FileCell(NamedTuple):
    """A value as the file has it."""

    text: str
    place: str  # where to find it, for a message
    reason: Reason | None = None  # for a second look
    problem: str = ""  # why it cannot be used, whatever its text


class Draft(NamedTuple):
    """One creature as its file has it.

    Its cells are keyed by stat, which is a figure's name, `system.input`, or one of the names in the `stats` module.
    """

    cells: Mapping[str, FileCell]
    place: str  # of its hit points, or of where they should be
    game: str = ""  # the one that its file is for, where that is known
    aside: str = ""  # why it seems to be no creature at all, such as a row of totals
    lacks: frozenset[str] = frozenset()  # figures that its file would give if it had them, so that an update ends them
    row: str = ""  # its place, if it is from a spreadsheet
    edition: str = ""  # of 5e, where the party or the file has one
    is_whole: bool = False  # it has every figure of its sheet, so its class and species bring no more


class Entry(NamedTuple):
    """An imported creature after its values are checked. A figure that has a problem is left at its default."""

    creature: Creature
    marks: Mapping[str, Reason]  # by stat
    columns: Texts  # the systems' inputs as the file gave them, which the creature has taken in
    problems: Mapping[str, str]  # by stat
    draft: Draft

    def text(self, stat: str) -> str:
        """Returns a stat's value as the GM would type it."""
        cell = self.draft.cells.get(stat)
        if stat in self.creature.figures and stat not in self.problems:
            return str(cell_value(self.creature, stat))
        return legible(cell.text) if cell else ""

    def is_unknown(self, stat: str) -> bool:
        """Returns whether the stat is HP or Max HP, is not in the file, and is unknown until the other is mended."""
        return stat in ("hp", "max_hp") and stat not in {*self.draft.cells, *self.marks, *self.problems}

    def mark(self, stat: str) -> Mark | None:
        return self.marks[stat].mark if stat in self.marks else None


def cell_value(creature: Creature, stat: str) -> int | str:
    value: int | str = creature.all_figures[stat]
    return ("on" if value else "off") if isinstance(value, bool) else value


def check_count(count: int) -> None:
    if count > MOST_CREATURES:
        raise InputError(f"A party takes at most {MOST_CREATURES:,} creatures, and this has more.")


def read_stat(stat: str, text: str) -> Any:
    """Checks a stat's text and returns its value.

    A system's input stays as text. A house rule may not be installed yet, so its inputs are not checked.
    """
    if stat == NAME:
        return read_name(text)
    if stat.startswith(CARRIES):
        return carried_input(stat, counted=text.lower() not in ("on", "off")).read(text, GRID)
    if own := own_input(stat):
        if system := SYSTEMS.get(own[0]):
            system.read({own[1]: text})
        return text
    declared = FIGURES.get(stat) or {each.name: each for each in (TICKED, AS_MONSTER)}[stat]
    if _POINT_OR_THOUSANDS.fullmatch(text.strip()):
        raise InputError(f"{quoted(text)} could be decimals or thousands. {declared.label} takes {declared.accepts}.")
    return declared.read(legible(text), GRID)


def entry_of(draft: Draft) -> Entry:
    """Checks a draft and returns its entry. The draft needs a name, and HP, Max HP or a figure of a game without HP."""
    values, problems = {}, {}
    for stat, cell in {NAME: FileCell("", draft.place), **draft.cells}.items():
        try:
            if cell.problem:
                raise InputError(cell.problem)
            values[stat] = read_stat(stat, cell.text)
        except InputError as error:
            problems[stat] = f"{cell.place}: {error}" if cell.place else str(error)
    marks = {stat: cell.reason for stat, cell in draft.cells.items() if cell.reason}
    figures = {stat: values[stat] for stat in FIGURES if stat in values}
    figures = _brought_by(draft, figures) | figures
    for stat, declared in USUAL_FIGURES.items():
        if stat not in draft.cells and stat not in figures and stat not in hit_points.TRACK.names:
            marks[stat] = Mark.MISSING.because(f"none is given, so it starts as {declared.default}")
    name = values.get(NAME, "")
    if (problem := _fill_in_hp(name, figures, marks)) and problems.keys().isdisjoint(("hp", "max_hp")):
        problems["hp"] = f"{draft.place}: {problem}"
    for track in (each for each in tracks_with(figures) if isinstance(each.most, str) and each is not hit_points.TRACK):
        now, most = (figures.get(name) for name in (track.name, str(track.most)))
        if now is not None and most is not None and now > most:
            problems[track.name] = (
                f"{draft.place}: {track.label} may not exceed its maximum: {now:,} is more than {most:,}."
            )
        elif (now, most) != (None, None):  # each stands in for the other
            figures |= {track.name: most if now is None else now, str(track.most): now if most is None else most}
    usual = {stat: each.default for stat, each in USUAL_FIGURES.items()}
    ticked, in_party = values.get(TICKED.name, True), not values.get(AS_MONSTER.name)
    creature = Creature(name, usual | figures | carried(values), ticked=ticked, in_party=in_party)
    columns: dict[str, dict[str, str]] = {}
    for stat, text in values.items():
        if own := own_input(stat):
            columns.setdefault(own[0], {})[own[1]] = text
    return Entry(_with_columns(creature, columns), marks, columns, problems, draft)


def _brought_by(draft: Draft, figures: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the figures that its class and species bring, and on which its file has no word."""
    if draft.is_whole or figures.keys().isdisjoint((CLASS_FIGURE, SPECIES_FIGURE)):
        return {}
    found = brought(Creature("", figures), GAMES["dnd5e"].sheet, {"edition": draft.edition})
    return {stat: value for stat, value in found.items() if stat not in draft.cells and FIGURES[stat].allows(value)}


def _fill_in_hp(name: str, figures: dict[str, Any], marks: dict[str, Reason]) -> str:
    """Fills in a missing HP or Max HP from the other. Returns what is wrong with them, or ""."""
    if "hp" not in figures and "max_hp" not in figures:
        if WITHOUT_HP.isdisjoint(figures):
            return f"{quoted(name)} has no hit points. HP takes {hit_points.HP.accepts}."
        figures["max_hp"] = hit_points.MAX_HP.default  # it is from a game that has none
        marks["max_hp"] = Mark.MISSING.because(f"none is given, so it starts as {figures['max_hp']}")
    if "hp" not in figures:
        figures["hp"], marks["hp"] = figures["max_hp"], Mark.DERIVED.because("taken to be unhurt")
    if "max_hp" not in figures:
        figures["max_hp"] = max(1, figures["hp"])
        marks["max_hp"] = Mark.DERIVED.because("no maximum is given, so it is taken from the current HP")
    hp, most = figures["hp"], figures["max_hp"]
    if hp > most and "max_hp" in marks:
        figures["max_hp"] = hp
        marks["max_hp"] = Mark.DOUBTFUL.because(f"it works out as {most:,}, which is less than the HP, so it is the HP")
    elif hp > most:
        figures["hp"] = most
        return f"HP may not exceed Max HP: {hp:,} is more than {most:,}."
    return ""


def _with_columns(creature: Creature, columns: Texts) -> Creature:
    """Returns the creature with the inputs from its file's `system.input` columns.

    Its own inputs stay as they are written, and the rest go to its sheet and its choices.
    """
    own = {
        id: {
            name: text
            for name, text in texts.items()
            if id not in SYSTEMS or (name in SYSTEMS[id].declared and SYSTEMS[id].declared[name].is_own)
        }
        for id, texts in columns.items()
    }
    creature = replace(creature, own={id: texts for id, texts in own.items() if texts})
    # Where two inputs share a figure, the one that it has as a target gives way.
    for owners in ((Owner.TARGET,), (Owner.SUBJECT, Owner.CHOICE)):
        for id in (id for id in SYSTEMS if id in columns):
            system, texts = SYSTEMS[id], columns[id]
            had = creature.values(system) | creature.values(system, as_target=True)
            names = (name for name in texts.keys() - own[id] if system.flags[name].owner in owners)
            creature = creature.with_inputs(system, system.read({name: texts[name] for name in names}, had))
    return creature


def shown_stats(entries: Sequence[Entry]) -> list[str]:
    """Returns the stats to show as the columns of a table of entries.

    A usual figure is left out if no entry's file or game has it.
    """
    given = dict.fromkeys(stat for entry in entries for stat in (*entry.draft.cells, *entry.problems))
    games = [GAMES.get(entry.draft.game, GAMES[ANY_GAME]) for entry in entries]
    usual = {stat for stat in USUAL_FIGURES if any(stat in game.sheet.figures for game in games)}
    if all(entry.mark("max_hp") is Mark.MISSING for entry in entries):  # they are from a game without HP
        usual = set()
    figures = {name for entry in entries for name in entry.creature.figures} - USUAL_FIGURES.keys()
    return list(dict.fromkeys((NAME, *(stat for stat in FIGURES if stat in {*usual, *figures, *given}), *given)))
