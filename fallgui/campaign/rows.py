"""Parties, creatures and hazards, to and from the rows that store them."""

import json
import sqlite3
from functools import lru_cache

from fallgui.campaign.creature import MOST_CREATURES, Creature, read_figures
from fallgui.campaign.records import Hazard, Party, read_own, read_setup
from fallgui.storage.json_values import FIGURE, Row, figures_in, of_kind


def read_parties(connection: sqlite3.Connection) -> dict[int, Party]:
    rows = connection.execute("SELECT * FROM parties")
    return {id: Party(id, name, bool(sample), game, bool(keeps)) for id, name, sample, game, keeps in rows}


def read_creatures(connection: sqlite3.Connection, party: int) -> dict[int, Creature]:
    """Returns a party's characters and then its monsters, keyed by id."""
    rows = connection.execute("SELECT * FROM creatures WHERE party = ? ORDER BY in_party DESC, id", (party,))
    return {row["id"]: _stored_creature(row) for row in rows}


@lru_cache(maxsize=MOST_CREATURES + 100)
def _stored_creature(row: sqlite3.Row) -> Creature:
    """Reads a creature through a cache, since the party is read again after every change.

    An unchanged row gives the same creature, which keeps all that was worked out for it.
    """
    return read_creature(dict(row))


def read_hazards(connection: sqlite3.Connection) -> list[Hazard]:
    rows = connection.execute("SELECT name, setup, note, id, party, dungeon, place FROM hazards ORDER BY place, id")
    return [Hazard(name, read_setup(setup), *rest) for name, setup, *rest in rows]


def hazard_row(hazard: Hazard) -> Row:
    return {
        "name": hazard.name,
        "note": hazard.note,
        "setup": json.dumps(hazard.setup._asdict()),
        "party": hazard.party,
        "dungeon": hazard.dungeon,
        "place": hazard.place,
    }


def creature_row(creature: Creature) -> Row:
    """Returns a creature's row with a key for each figure, which is the unpacked form that a Change takes."""
    row = {
        "name": creature.name,
        "own": json.dumps(creature.own, sort_keys=True),
        "choices": json.dumps(creature.choices, sort_keys=True),
        "ticked": creature.ticked,
        "in_party": creature.in_party,
        "imported": json.dumps(creature.imported, sort_keys=True),
    }
    return row | {FIGURE + name: value for name, value in creature.figures.items()}


def read_creature(row: Row) -> Creature:
    """Reads a creature from a row, whether its figures are packed into one column or have a key each."""
    figures = read_figures(json.loads(row["figures"]) if "figures" in row else figures_in(row))
    imported = of_kind(json.loads(row["imported"]), {})
    own, choices = read_own(json.loads(row["own"])), read_own(json.loads(row["choices"]))
    return Creature(row["name"], figures, own, bool(row["ticked"]), row["id"], choices, bool(row["in_party"]), imported)
