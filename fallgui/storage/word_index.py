"""The index for a search of the log: the distinct words of each block of a hundred rolls.

A search looks for parts of words, in any script, so it reads these short lists and then only the blocks that have
every part. Triggers empty a block's list whenever its rolls change, and a block with no list is always read.
"""

import sqlite3
from collections.abc import Sequence

from fallgui.core.progress import counted

BLOCK = 100  # as in the triggers
MOST_WORDS = 20  # the longest of a search are enough to rule blocks out
SEARCHED = "system || ' ' || title || ' ' || result || ' ' || working || ' ' || note"


def ids_of(block: int) -> tuple[int, int]:
    """Returns the first and the last id of the rolls in a block."""
    return block * BLOCK, (block + 1) * BLOCK - 1


def index_words(connection: sqlite3.Connection, most: int = -1) -> None:
    """Lists the words of the blocks that have no list, the newest first. The caller holds the transaction."""
    due = "SELECT block FROM log_words WHERE words IS NULL ORDER BY block DESC LIMIT ?"
    for (block,) in counted(connection.execute(due, (most,)).fetchall()):
        texts = connection.execute(f"SELECT {SEARCHED} FROM log WHERE id BETWEEN ? AND ?", ids_of(block))
        words = set(" ".join(text for (text,) in texts).casefold().split())
        connection.execute("UPDATE log_words SET words = ? WHERE block = ?", (" ".join(sorted(words)), block))


def blocks_with(connection: sqlite3.Connection, words: Sequence[str], before: int) -> list[int]:
    """Returns the blocks that may have a roll with all these words and an id below `before`, the newest first."""
    words = sorted(words, key=len)[-MOST_WORDS:]
    has_all = " AND ".join(["instr(words, ?)"] * len(words))
    sql = f"SELECT block FROM log_words WHERE block <= ? AND (words IS NULL OR {has_all}) ORDER BY block DESC"
    return [block for (block,) in connection.execute(sql, (before // BLOCK, *words))]
