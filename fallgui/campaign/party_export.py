"""A party as CSV that imports again unchanged."""

from collections.abc import Sequence
from pathlib import Path

from fallgui.campaign.creature import Creature, figures_of
from fallgui.campaign.importers.columns import TICKED, USUAL_FIGURES, heading_of
from fallgui.campaign.importers.entry import cell_value
from fallgui.storage.csv_files import csv_table, csv_text
from fallgui.storage.files import write_text


def write_party(path: Path, creatures: Sequence[Creature]) -> None:
    own = sorted({(system_id, name) for each in creatures for system_id, texts in each.own.items() for name in texts})
    stats = list(USUAL_FIGURES | figures_of(creatures))
    rows: list[list[object]] = [["Name", *map(heading_of, stats), TICKED.label, *map(".".join, own)]]
    for creature in creatures:
        has = USUAL_FIGURES.keys() | creature.figures.keys()
        figures = [cell_value(creature, stat) if stat in has else "" for stat in stats]
        inputs = [csv_text(creature.own.get(system_id, {}).get(name, "")) for system_id, name in own]
        rows.append([csv_text(creature.name), *figures, TICKED.write(creature.ticked), *inputs])
    # Without a byte-order mark, Excel garbles Éowyn.
    write_text(path, csv_table(rows), "utf-8-sig")
