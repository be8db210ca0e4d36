"""`fallgui party`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fallgui.campaign.carried import carried
from fallgui.campaign.creature import Creature, figure_label, figures_of
from fallgui.campaign.importers.entry import Entry, Mark, shown_stats
from fallgui.campaign.importers.reading import read_file, read_party
from fallgui.campaign.importers.stats import USUAL_FIGURES, stat_label
from fallgui.cli.flags import Output, refuse_flags
from fallgui.core.errors import InputError, quoted
from fallgui.core.rules.system import System


def add_arguments(parser: ArgumentParser) -> None:
    help = "a spreadsheet, or characters from D&D Beyond, Foundry, Improved Initiative, Pathbuilder or GCS"
    parser.add_argument("file", metavar="FILE", type=Path, help=help)


def _text(entries: list[Entry]) -> str:
    labels = {stat: stat_label(stat) for stat in shown_stats(entries)}
    rows = [list(labels.values())]
    for entry in entries:
        signs = {stat: mark.sign for stat in labels if (mark := entry.mark(stat))}
        rows.append([f"{entry.text(stat)}{signs.get(stat, '')}" for stat in labels])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    notes = dict.fromkeys(
        f"{mark.sign} {labels[stat]}. {entry.marks[stat].text}"
        for stat in labels
        for entry in entries
        if (mark := entry.mark(stat))
    )
    return "\n".join([*table, "", *notes]).rstrip()


def creature_data(creature: Creature) -> dict[str, Any]:
    figures = {name: creature.all_figures[name] for name in USUAL_FIGURES | figures_of([creature])}
    listing = {} if creature.in_party else {"in_party": False}
    if "acrobatics_skill" in figures:  # in the game's own terms
        figures.setdefault("acrobatics", figures["acrobatics_skill"])
    conditions = {figure_label(name): value for name, value in carried(creature.figures).items()}
    figures |= {"carries": conditions} if conditions else {}
    return {"name": creature.name, **figures, **listing, "own": creature.own_and_choices, "marks": {}}


def run(options: Namespace, flags: list[str]) -> Output:
    refuse_flags(flags)
    file = read_file(options.file)
    entries = file.entries()
    asides = [f"Left out: {each.row}. {each.aside}" for each in file.drafts() if each.aside]
    return Output("\n".join((_text(entries), *file.notes, *asides)), [_data(each) for each in entries])


def _data(entry: Entry) -> dict[str, Any]:
    marks = {stat: reason.text for stat, reason in entry.marks.items()}
    return creature_data(entry.creature) | {"own": dict(entry.columns), "marks": marks}


def read_party_for(path: Path, systems: Iterable[System]) -> list[Entry]:
    """Returns a file's living characters, or its living monsters if it has none.

    A creature with no hit points in the file is refused, since no preview shows the GM that they are only a default.
    """
    living = [entry for entry in read_party(path) if entry.creature.alive]
    entries = [entry for entry in living if entry.creature.in_party] or living
    for system in systems:
        pool = system.sheet.hit_points if system.deals_damage else None
        for entry in entries:
            if pool and entry.mark(str(pool.most)) is Mark.MISSING:
                name, lacks = quoted(entry.creature.name), system.sheet.figures[pool.name].label
                raise InputError(f"{path}: {name} has no {lacks}, which {system.id} needs.")
    return entries
