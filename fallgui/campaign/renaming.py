"""When the GM renames one of a house rule's options, whatever is stored with it follows."""

import json
import sqlite3
from collections.abc import Mapping
from typing import Any

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.records import read_setup, read_texts


def rename_options(campaign: Campaign, system: str, name: str, renamed: Mapping[str, str]) -> None:
    """Renames options of the input `name` wherever they are stored. `renamed` has the new word for each old one."""

    def followed(inputs: Any) -> dict[str, str]:
        return {key: renamed.get(text, text) if key == name else text for key, text in read_texts(inputs).items()}

    def in_setup(stored: str) -> str:
        setup = read_setup(stored)
        return json.dumps(setup._replace(inputs=followed(setup.inputs))._asdict()) if setup.system == system else stored

    def in_setups(connection: sqlite3.Connection) -> None:
        for table in ("hazards", "log"):
            sql = f"SELECT id, setup FROM {table} WHERE json_extract(setup, '$.system') = ?"
            for id, stored in connection.execute(sql, (system,)).fetchall():
                connection.execute(f"UPDATE {table} SET setup = ? WHERE id = ?", (in_setup(stored), id))

    campaign.database.write(in_setups)
    for change in (*campaign.history.done, *campaign.history.undone):
        for row in (row for edit in change.edits for row in (edit.before, edit.after) if row and "setup" in row):
            row["setup"] = in_setup(row["setup"])
    for key, value in campaign.settings.under("").items():
        if key.endswith(f"/scene/{system}"):
            campaign.settings.set(key, followed(value))
        elif isinstance(value, dict) and value.get("system") == system:  # a pinned curve
            campaign.settings.set(key, value | {"inputs": followed(value.get("inputs"))})
    campaign.settings.save()
    campaign.reload()
