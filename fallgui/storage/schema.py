"""The campaign's tables and their ids. The tables are format 1's: each later format is a step in migrations."""

import sqlite3

APPLICATION_ID = 0x46414C4C  # "FALL"

# Ids are never used twice, so an undo or a log entry cannot point at a stranger.
TABLES = {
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

STATEMENTS = (
    *(f"CREATE TABLE {name} {columns}" for name, columns in TABLES.items()),
    "CREATE INDEX log_by_system ON log (system, id)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    "PRAGMA user_version = 1",
)

INDEXES = ("log_names", "log_words")  # tables that are worked out from the log, and never copied

ERA = "era"  # a setting that each restore changes, after which an id may be a stranger's

INDEX_NAMES = "INSERT OR IGNORE INTO log_names SELECT each.value, log.id FROM log, json_each(log.names) AS each"


def retire_ids(connection: sqlite3.Connection, table: str, highest: int) -> None:
    """Keeps a table from giving out any id up to that one."""
    sql = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
    if not connection.execute(sql, (highest, table)).rowcount:
        connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, highest))


def era_of(connection: sqlite3.Connection) -> str | None:
    era: str | None = connection.execute("SELECT max(value) FROM settings WHERE key = ?", (ERA,)).fetchone()[0]
    return era
