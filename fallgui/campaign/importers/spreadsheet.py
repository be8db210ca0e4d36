"""Rows of a spreadsheet, saved as CSV or pasted."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from fallgui.campaign.carried import CARRIES, carried_input
from fallgui.campaign.creature import Creature, Texts
from fallgui.campaign.importers.columns import (
    AS_MONSTER,
    BUILT_IN,
    MAIN_FIGURES,
    TICKED,
    meaning,
    own_inputs,
)
from fallgui.campaign.importers.entry import Entry, FileCell, at, check_count, make_entry
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import Owner
from fallgui.core.units import GRID
from fallgui.storage.csv_files import csv_text
from fallgui.systems.games import FIGURES

_HEADER_WITHIN = 200_000  # characters, so that a large file of something else is refused at once
_MOST_COLUMNS = 16_384  # as in Excel
_BOTH_HP = re.compile(r"[-−0-9., ]+/[0-9., ]+")
_TOTALS = ("total", "totals", "sum", "grand total", "party total")


class FileColumn(NamedTuple):
    meaning: str
    place: str


def read_spreadsheet(text: str, source: str) -> list[Entry]:
    with at(source):
        delimiter, header_row = _find_header(text)
    header: list[FileColumn] = []
    entries: list[Entry] = []
    for number, row in _rows(text, delimiter, source):
        place = f"{source}, row {number}"
        if number == header_row:
            header = _read_header(row, place)
        elif number > header_row:
            with at(place):
                check_count(len(entries) + 1)
            entries.append(_read_row(row, header, place))
            _refuse_total(entries, place)
    return entries


def _find_header(text: str) -> tuple[str, int]:
    """The delimiter is the one that makes a header; rows of names could mislead a guess."""
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(text[:_HEADER_WITHIN], newline=""), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for number, row in enumerate(rows, 1):
                found = {meaning(heading, any_figure=True) for heading in row}
                if "name" in found and found & MAIN_FIGURES:
                    return delimiter, number
    raise InputError(
        "No row has the headings Name and HP (or Max HP). A spreadsheet needs them above its creatures, "
        "with commas, semicolons or tabs between the columns. Another tool's file must be JSON and nothing else."
    )


def _rows(text: str, delimiter: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, numbered as a spreadsheet shows them."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            if "".join(row).strip():
                yield number, row
    except csv.Error as error:
        raise InputError(
            f"{source}, row {number + 1}: A cell is too long or its quotation marks do not pair up ({error}). "
            'A name with quotation marks is written "Bob ""the Bold""".'
        ) from error


def _letters(index: int) -> str:
    rest, letter = divmod(index, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


def _read_header(row: list[str], place: str) -> list[FileColumn]:
    if len(row) > _MOST_COLUMNS:
        raise InputError(f"{place}: A spreadsheet takes at most {_MOST_COLUMNS:,} columns, and this has more.")
    header = [FileColumn("", "")] * len(row)
    seen: dict[str, str] = {}
    has_hp = any(meaning(heading) in ("hp", "max_hp") for heading in row)
    for index, heading in enumerate(row):
        if not heading or not (means := meaning(heading, any_figure=not has_hp)):
            continue
        column = f"column {_letters(index)} ({quoted(heading)})"
        system_id, _, name = means.rpartition(".")
        with at(f"{place}, {column}"):
            if means in seen:
                raise InputError(f"This means the same as {seen[means]}. Rename or remove one of them.")
            if system_id in BUILT_IN and name not in (inputs := own_inputs(BUILT_IN[system_id])):
                raise InputError(f"A creature's inputs for {system_id} are: {', '.join(inputs) or 'none'}.")
        seen[means], header[index] = column, FileColumn(means, column)
    return header


def _read_row(row: list[str], header: list[FileColumn], place: str) -> Entry:
    for index in range(len(header), len(row)):
        if row[index].strip():
            raise InputError(
                f"{place}, column {_letters(index)}: {quoted(row[index])} has no heading. "
                "Add one, or put quotation marks around a name that has a comma or semicolon."
            )
    places = {column.meaning: f"{place}, {column.place}" for column in header if column.meaning}
    cells = {
        column.meaning: FileCell(_unguarded(text.strip()), places[column.meaning])
        for column, text in zip(header, row, strict=False)  # some spreadsheets leave off a row's empty end
        if column.meaning and text.strip()
    }
    figures = _split_hp({stat: cells[stat] for stat in FIGURES if stat in cells})
    name = cells.get("name", FileCell("", places["name"]))
    creature, marks, _ = make_entry(name, figures, places.get("hp") or places.get("max_hp") or place)
    if ticked := cells.get("ticked"):
        with at(ticked.place):
            creature = replace(creature, ticked=TICKED.read(ticked.text, GRID))
    if as_monster := cells.get("as_monster"):
        with at(as_monster.place):
            creature = replace(creature, in_party=not AS_MONSTER.read(as_monster.text, GRID))
    for condition in [each for each in cells if each.startswith(CARRIES)]:
        text, where, _ = cells.pop(condition)
        with at(where):
            value = carried_input(condition, counted=text.lower() not in ("on", "off")).read(text, GRID)
        creature = creature.with_figures({condition: value or None})
    columns = _read_own(cells)
    return Entry(_with_columns(creature, columns), marks, columns)


def _with_columns(creature: Creature, columns: Texts) -> Creature:
    """Its own inputs stay as they are written, and the rest go to its sheet and its choices."""
    own = {
        id: {name: text for name, text in texts.items() if id not in BUILT_IN or BUILT_IN[id].declared[name].is_own}
        for id, texts in columns.items()
    }
    creature = replace(creature, own={id: texts for id, texts in own.items() if texts})
    # Where two inputs share a figure, the one that it has as a target gives way.
    for owners in ((Owner.TARGET,), (Owner.SUBJECT, Owner.CHOICE)):
        for id in (id for id in BUILT_IN if id in columns):
            system, texts = BUILT_IN[id], columns[id]
            names = (name for name in texts.keys() - own[id] if system.declared[name].owner in owners)
            creature = creature.with_inputs(system, system.read({name: texts[name] for name in names}))
    return creature


def _unguarded(text: str) -> str:
    return text[1:] if csv_text(text[1:]) == text else text


def _split_hp(figures: dict[str, FileCell]) -> dict[str, FileCell]:
    """`27/32` is the current HP and the maximum."""
    hp = figures.get("hp")
    if not hp or not _BOTH_HP.fullmatch(hp.text):
        return figures
    current, most = (FileCell(part.strip(), hp.place) for part in hp.text.split("/"))
    stated = figures.get("max_hp", most)
    if stated.text != most.text:
        raise InputError(f"{hp.place}: {quoted(hp.text)} disagrees with Max HP, which is {quoted(stated.text)}.")
    return figures | {"hp": current, "max_hp": most}


def _read_own(cells: Mapping[str, FileCell]) -> dict[str, dict[str, str]]:
    own: dict[str, dict[str, str]] = {}
    for heading, cell in cells.items():
        system_id, _, name = heading.rpartition(".")
        # A house rule may not be installed yet, so its inputs are kept as they are.
        if system := BUILT_IN.get(system_id):
            with at(cell.place):
                system.read({name: cell.text})
        if system_id:
            own.setdefault(system_id, {})[name] = cell.text
    return own


def _refuse_total(entries: list[Entry], place: str) -> None:
    *others, last = (entry.creature for entry in entries)
    if last.name.lower().rstrip(":") not in _TOTALS:
        return
    if last.all_figures["hp"] == sum(each.all_figures["hp"] for each in others):
        raise InputError(f"{place}: {quoted(last.name)} adds up the rows above. Remove it: each row is one creature.")
