"""The campaign's tables and their ids. The steps in migrations bring an older campaign to these tables."""

import sqlite3

APPLICATION_ID = 0x46414C4C  # "FALL"
VERSION = 7  # of the format

_MARK = "INSERT INTO log_words (block) VALUES (NEW.id / 100) ON CONFLICT (block) DO UPDATE SET words = NULL"
# Ids are never used twice, so an undo or a log entry cannot point at a stranger.
SCRIPT = f"""
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL CHECK (json_valid(value)));
    CREATE TABLE parties (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, sample INTEGER NOT NULL DEFAULT 0,
        game TEXT NOT NULL DEFAULT '', keeps_unowned INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE hazards (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, note TEXT NOT NULL,
        setup TEXT NOT NULL CHECK (json_valid(setup)), party INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE log (
        id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, system TEXT NOT NULL, title TEXT NOT NULL,
        result TEXT NOT NULL, working TEXT NOT NULL, note TEXT NOT NULL, applied INTEGER NOT NULL,
        names TEXT NOT NULL CHECK (json_valid(names)), setup TEXT NOT NULL CHECK (json_valid(setup)),
        party INTEGER NOT NULL DEFAULT 0, replay TEXT NOT NULL DEFAULT '');
    CREATE TABLE log_names (name TEXT NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (name, entry)) WITHOUT ROWID;
    CREATE INDEX log_by_system ON log (system, id);
    CREATE TABLE creatures (
        id INTEGER PRIMARY KEY AUTOINCREMENT, party INTEGER NOT NULL REFERENCES parties, name TEXT NOT NULL,
        figures TEXT NOT NULL CHECK (json_valid(figures)), own TEXT NOT NULL CHECK (json_valid(own)),
        ticked INTEGER NOT NULL, choices TEXT NOT NULL DEFAULT '{{}}' CHECK (json_valid(choices)),
        in_party INTEGER NOT NULL DEFAULT 1, imported TEXT NOT NULL DEFAULT '{{}}' CHECK (json_valid(imported)));
    CREATE INDEX log_by_party ON log (party, id);
    CREATE TABLE log_words (block INTEGER PRIMARY KEY, words TEXT);
    CREATE INDEX log_words_due ON log_words (block) WHERE words IS NULL;
    CREATE TRIGGER log_added AFTER INSERT ON log BEGIN {_MARK}; END;
    CREATE TRIGGER log_reworded AFTER UPDATE OF system, title, result, working, note ON log BEGIN {_MARK}; END;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {VERSION};
"""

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
