"""Format 1: the tables as they were first released."""

import sqlite3

_TABLES = {
    "settings": "(key TEXT PRIMARY KEY, value TEXT NOT NULL CHECK (json_valid(value)))",
    "parties": "(id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, sample INTEGER NOT NULL DEFAULT 0)",
    "creatures": """(
        id INTEGER PRIMARY KEY AUTOINCREMENT, party INTEGER NOT NULL REFERENCES parties, name TEXT NOT NULL,
        hp INTEGER NOT NULL, max_hp INTEGER NOT NULL, temp_hp INTEGER NOT NULL, dex INTEGER NOT NULL,
        con INTEGER NOT NULL, level INTEGER NOT NULL, size TEXT NOT NULL,
        own TEXT NOT NULL CHECK (json_valid(own)), ticked INTEGER NOT NULL, CHECK (hp <= max_hp))""",
    "hazards": """(
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, note TEXT NOT NULL,
        setup TEXT NOT NULL CHECK (json_valid(setup)))""",
    "log": """(
        id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, system TEXT NOT NULL, title TEXT NOT NULL,
        result TEXT NOT NULL, working TEXT NOT NULL, note TEXT NOT NULL, applied INTEGER NOT NULL,
        names TEXT NOT NULL CHECK (json_valid(names)), setup TEXT NOT NULL CHECK (json_valid(setup)))""",
    "log_names": "(name TEXT NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (name, entry)) WITHOUT ROWID",
}


def upgrade(connection: sqlite3.Connection) -> list[str]:
    for name, columns in _TABLES.items():
        connection.execute(f"CREATE TABLE {name} {columns}")
    connection.execute("CREATE INDEX log_by_system ON log (system, id)")
    connection.execute("PRAGMA application_id = 0x46414C4C")
    return []
