"""Parties, creatures and hazards, to and from the rows that store them."""

import json
import sqlite3
from dataclasses import asdict

from fallgui.campaign.creature import Creature
from fallgui.campaign.records import Hazard, Party, read_own, read_setup
from fallgui.storage.undo import Row


def read_parties(connection: sqlite3.Connection) -> dict[int, Party]:
    return {id: Party(id, name, bool(sample)) for id, name, sample in connection.execute("SELECT * FROM parties")}


def read_creatures(connection: sqlite3.Connection, party: int) -> dict[int, Creature]:
    rows = connection.execute("SELECT * FROM creatures WHERE party = ?", (party,))
    return {row["id"]: read_creature(dict(row)) for row in rows}


def read_hazards(connection: sqlite3.Connection) -> list[Hazard]:
    rows = connection.execute("SELECT * FROM hazards")
    return [Hazard(row["name"], read_setup(row["setup"]), row["note"], row["id"]) for row in rows]


def hazard_row(hazard: Hazard) -> Row:
    return {"name": hazard.name, "note": hazard.note, "setup": json.dumps(hazard.setup._asdict())}


def creature_row(creature: Creature) -> Row:
    row = asdict(creature) | {"own": json.dumps(creature.own, sort_keys=True)}
    del row["id"]
    return row


def read_creature(row: Row) -> Creature:
    del row["party"]
    row.update(own=read_own(json.loads(row["own"])), ticked=bool(row["ticked"]))
    return Creature(**row)
