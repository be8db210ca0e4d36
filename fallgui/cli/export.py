"""`fallgui export`"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from fallgui.campaign.creature import Creature
from fallgui.campaign.importers.stats import USUAL_FIGURES
from fallgui.campaign.log import read_entry
from fallgui.campaign.records import Party
from fallgui.campaign.rows import read_creatures, read_hazards, read_parties
from fallgui.cli.flags import Output, refuse_flags
from fallgui.cli.party import creature_data
from fallgui.core.errors import InputError
from fallgui.report.tracks import track_text
from fallgui.storage.backup import read_backup, rule_files
from fallgui.storage.campaign_file import NAME
from fallgui.systems.games import tracks_with


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", type=Path, help="a data folder or a backup, which is never changed")


def run(options: Namespace, flags: list[str]) -> Output:
    refuse_flags(flags)
    path: Path = options.path
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a long name
        path /= NAME
        if not os.path.lexists(path):
            raise InputError(f"{path.parent} is not a data folder of fallgui: it has no {NAME}.")
    campaign, rules, _ = read_backup(path)
    with closing(campaign):
        parties = [(party, read_creatures(campaign, id).values()) for id, party in read_parties(campaign).items()]
        hazards = read_hazards(campaign)
        log = [read_entry(row) for row in campaign.execute("SELECT * FROM log ORDER BY id")]
    names = {party.id: party.name for party, _ in parties}
    data = {
        "parties": [
            {"name": party.name, "game": party.game or None, "creatures": list(map(creature_data, creatures))}
            for party, creatures in parties
        ],
        "hazards": [
            {"name": each.name, "note": each.note, "system": each.setup.system, "inputs": each.setup.inputs}
            | {"party": names.get(each.party), "dungeon": each.dungeon or None}
            for each in hazards
        ],
        "log": [
            {"time": each.time.astimezone().isoformat(timespec="seconds")}
            | {key: getattr(each, key) for key in ("system", "title", "result", "working", "note", "applied")}
            | {"party": names.get(each.party)}
            for each in log
        ],
        "rules": [file.name for file in rule_files(path.parent)] if path.name == NAME else [name for name, _ in rules],
    }
    return Output(_text(parties, data), data)


def _text(parties: Iterable[tuple[Party, Iterable[Creature]]], data: dict[str, Any]) -> str:
    lines = []
    for party, creatures in parties:
        lines.append(f"Party: {party.name}")
        for creature in creatures:
            has = {*USUAL_FIGURES, *creature.figures}
            tracks = (track for track in tracks_with(has) if track.name in has)
            texts = (f"{track_text(track, creature.all_figures)} {track.noun}" for track in tracks)
            lines.append(f"  {creature.name}, {', '.join(texts)}")
    lines += [f"Hazard: {each['name']} ({each['system']})" for each in data["hazards"]]
    lines += [f"House rule: {name}" for name in data["rules"]]
    return "\n".join([*lines, f"Rolls in the log: {len(data['log']):,}", "Add --json for all of it."])
