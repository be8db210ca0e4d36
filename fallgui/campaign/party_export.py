"""A party as CSV that imports again unchanged."""

from collections.abc import Sequence
from pathlib import Path

from fallgui.campaign.carried import carried
from fallgui.campaign.creature import Creature, figures_of
from fallgui.campaign.importers.entry import cell_value
from fallgui.campaign.importers.stats import AS_MONSTER, TICKED, USUAL_FIGURES, heading_of
from fallgui.core.inputs import Switch
from fallgui.storage.csv_files import csv_table, csv_text
from fallgui.storage.files import write_text


def write_party(path: Path, creatures: Sequence[Creature]) -> None:
    inputs = [each.own_and_choices for each in creatures]
    own = sorted({(system_id, name) for each in inputs for system_id, texts in each.items() for name in texts})
    stats = list(USUAL_FIGURES | figures_of(creatures))
    switches = [TICKED] if all(each.in_party for each in creatures) else [TICKED, AS_MONSTER]
    conditions = sorted({name for each in creatures for name in carried(each.figures)})
    rows: list[list[object]] = [
        ["Name", *map(heading_of, stats), *conditions, *(each.label for each in switches), *map(".".join, own)]
    ]
    for creature, texts in zip(creatures, inputs, strict=True):
        has = USUAL_FIGURES.keys() | creature.figures.keys()
        values = (cell_value(creature, stat) if stat in has else "" for stat in stats)
        figures = [csv_text(value) if isinstance(value, str) else value for value in values]
        states = map(Switch.write, switches, (creature.ticked, not creature.in_party))
        cells = [csv_text(texts.get(system_id, {}).get(name, "")) for system_id, name in own]
        figures += ["on" if (value := creature.figures.get(name, "")) is True else value for name in conditions]
        rows.append([csv_text(creature.name), *figures, *states, *cells])
    # Without a byte-order mark, Excel garbles Éowyn.
    write_text(path, csv_table(rows), "utf-8-sig")
