"""Format 6: the words of each hundred rolls are listed, so that a search reads only the hundreds that can match."""

import sqlite3

_MARK = "INSERT INTO log_words (block) VALUES (NEW.id / 100) ON CONFLICT (block) DO UPDATE SET words = NULL"


def upgrade(connection: sqlite3.Connection) -> list[str]:
    for statement in (
        "CREATE TABLE log_words (block INTEGER PRIMARY KEY, words TEXT)",
        "CREATE INDEX log_words_due ON log_words (block) WHERE words IS NULL",
        "INSERT INTO log_words (block) SELECT DISTINCT id / 100 FROM log",
        f"CREATE TRIGGER log_added AFTER INSERT ON log BEGIN {_MARK}; END",
        f"CREATE TRIGGER log_reworded AFTER UPDATE OF system, title, result, working, note ON log BEGIN {_MARK}; END",
    ):
        connection.execute(statement)
    return []
