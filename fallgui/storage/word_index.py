"""The index for a search of the log: the distinct words of each block of a hundred rolls.

A search looks for parts of words, in any script, so it reads these short lists and then only the blocks that have
every part. Triggers empty a block's list whenever its rolls change. A list ends in a checksum, and a block whose list
is empty, missing or garbled is always read.
"""

import sqlite3
import zlib
from collections.abc import Sequence

from fallgui.core.progress import counted

BLOCK = 100  # as in the triggers
SEARCHED = "system || ' ' || title || ' ' || result || ' ' || working || ' ' || note"

# Each block that has a roll, the newest first. It hops through the log's own ids, since the index may have lost a row.
_LISTS = f"""
    WITH RECURSIVE blocks (number) AS (
        SELECT max(id) / {BLOCK} FROM log UNION ALL
        SELECT (SELECT max(id) / {BLOCK} FROM log WHERE id < number * {BLOCK}) FROM blocks WHERE number > 0)
    SELECT number, CAST(words AS BLOB) FROM blocks LEFT JOIN log_words ON block = number WHERE number IS NOT NULL"""


def ids_of(block: int) -> tuple[int, int]:
    """Returns the first and the last id of the rolls in a block."""
    return block * BLOCK, (block + 1) * BLOCK - 1


def _checksum(block: int, words: bytes) -> bytes:
    return b" %08x" % zlib.crc32(words, block & 0xFFFFFFFF)


def _is_sound(block: int, listed: bytes | None) -> bool:
    return listed is not None and listed[-9:] == _checksum(block, listed[:-9])


def unlisted_blocks(connection: sqlite3.Connection) -> list[int]:
    """Returns the blocks that have no sound list, the newest first."""
    return [block for block, listed in connection.execute(_LISTS) if not _is_sound(block, listed)]


def index_words(connection: sqlite3.Connection, blocks: Sequence[int] | None = None) -> None:
    """Lists the words of those blocks, or else of all that need it. The caller holds the transaction."""
    for block in counted(unlisted_blocks(connection) if blocks is None else blocks):
        texts = connection.execute(f"SELECT {SEARCHED} FROM log WHERE id BETWEEN ? AND ?", ids_of(block))
        words = " ".join(sorted(set(" ".join(text for (text,) in texts).casefold().split()))).encode()
        connection.execute("REPLACE INTO log_words VALUES (?, ?)", (block, (words + _checksum(block, words)).decode()))


def blocks_with(connection: sqlite3.Connection, words: Sequence[str]) -> tuple[list[int], list[int]]:
    """Returns the blocks that may have a roll with all these words, the newest first, and those that have no list."""
    parts, found, unlisted = [word.encode(errors="replace") for word in words], [], []
    for block, listed in connection.execute(_LISTS):
        if not _is_sound(block, listed):
            unlisted.append(block)
        elif not all(part in listed for part in parts):
            continue
        found.append(block)
    return found, unlisted
