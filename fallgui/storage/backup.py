"""A whole campaign in one file: a copy of its database, with the house rules' files in one more table."""

import json
import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from fallgui.core.errors import InputError
from fallgui.core.progress import counted, stop_if_cancelled
from fallgui.storage import schema
from fallgui.storage.campaign_file import backup_name
from fallgui.storage.connections import connect, scratch
from fallgui.storage.database import Database
from fallgui.storage.files import replacing, signature
from fallgui.storage.formats import FAULTS, Damaged, NewerFormat, cause, check_whole, current_copy, layout
from fallgui.storage.leftovers import untouched
from fallgui.storage.word_index import index_words


class Backup(NamedTuple):
    campaign: sqlite3.Connection  # a scratch copy, in today's format
    rules: list[tuple[str, bytes]]  # each file's name and content
    notices: list[str]  # from its migration


def rule_files(folder: Path) -> list[Path]:
    """Returns the files of the house rules in a data folder."""
    return [file for file in sorted((folder / "rules").glob("*")) if _is_rule(file.name) and file.is_file()]


def back_up(database: Database, path: Path) -> None:
    if path.resolve() == database.path.resolve():
        raise InputError("That is the campaign's own file. Choose another name for the backup.")
    with replacing(path) as draft:
        rules = [(file.name, file.read_bytes()) for file in rule_files(database.path.parent)]
        database.read(check_whole)  # or damage that nothing has met yet would be copied
        try:
            if failure := database.read(lambda connection: _write_out(connection, draft)):
                raise failure
            with closing(connect(draft)) as written:
                written.execute("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away
                written.execute("DROP TABLE IF EXISTS rule_files")  # a backup may have been put in the campaign's place
                written.execute("CREATE TABLE rule_files (name TEXT NOT NULL, content BLOB NOT NULL)")
                written.executemany("INSERT INTO rule_files VALUES (?, ?)", rules)
        except sqlite3.OperationalError as error:
            raise OSError(0, cause(error)) from error
        stop_if_cancelled()


def _write_out(campaign: sqlite3.Connection, path: Path) -> sqlite3.OperationalError | None:
    """Copies the campaign to the path, and returns the error if that fails.

    An error that was raised would be taken for a fault of the campaign's own file.
    """
    try:
        campaign.execute("VACUUM INTO ?", (str(path.absolute()),))
    except sqlite3.OperationalError as error:
        return error
    return None


def restore(database: Database, path: Path) -> Path:
    """Replaces the campaign, after backing it up in its own folder. Returns where that backup is."""
    backup = read_backup(path)

    def refuse_unless_saving() -> None:
        if not database.saving:
            raise InputError(f"The backup has not been restored, and nothing has been changed. {database.trouble}")

    def replace(connection: sqlite3.Connection) -> None:
        refuse_unless_saving()  # the write itself may be what finds the file out of reach
        _replace(connection, backup.campaign)

    with closing(backup.campaign), ExitStack() as drafts:
        stop_if_cancelled()
        database.resume()
        refuse_unless_saving()
        kept = backup_name(database.path, "before-restore")
        back_up(database, kept)
        # The rules take their places last, and only if the campaign has been written.
        for name, content in backup.rules:
            draft = replacing(database.path.parent / "rules" / name, make_folder=True)
            drafts.enter_context(draft).write_bytes(content)
        database.write(replace)
    database.notices += backup.notices
    return kept


def _is_rule(name: object) -> bool:
    """Returns whether this is the plain name of a house rule's file. A name that starts with a dot is a draft's."""
    if not isinstance(name, str) or "\0" in name:
        return False
    return name == Path(name).name and name.lower().endswith(".toml") and not name.startswith(".")


def _replace(connection: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    for table in reversed(layout()):
        connection.execute(f"DELETE FROM {table}")
    for table, names in layout().items():
        if table not in schema.INDEXES:
            (count,) = backup.execute(f"SELECT count(*) FROM {table}").fetchone()
            # Entries get new ids, since a window may still hold an old one.
            values = ", ".join("NULL" if (table, name) == ("log", "id") else name for name in names)
            rows = counted(backup.execute(f"SELECT {values} FROM {table} ORDER BY rowid"), count)
            connection.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(names))})", rows)
    connection.execute(schema.INDEX_NAMES)
    index_words(connection)
    for table, highest in backup.execute("SELECT name, seq FROM sqlite_sequence"):
        schema.retire_ids(connection, table, highest)
    connection.execute("REPLACE INTO settings VALUES (?, ?)", (schema.ERA, json.dumps(os.urandom(8).hex())))


def _copy_of(path: Path) -> tuple[sqlite3.Connection, list[str]]:
    """Copies a file with no lock on it, and so does it again if a window has written it meanwhile."""
    for _ in range(10):
        before = signature(path)
        try:
            with untouched(path) as source:
                campaign, notices = current_copy(source, scratch())
            if signature(path) == before:
                check_whole(campaign)
                return campaign, notices
            campaign.close()
        except FAULTS:
            if signature(path) == before:
                raise
    raise OSError(0, "a window keeps writing it")


def read_backup(path: Path) -> Backup:
    """Reads a backup or a campaign's own file, of any released format, and leaves it as it is."""
    try:
        if not path.stat().st_size or not path.is_file():  # opening a pipe could wait for ever
            raise Damaged("it is empty, or not a file")
        campaign, notices = _copy_of(path)
        campaign.execute("CREATE TABLE IF NOT EXISTS rule_files (name, content)")
        rules = [(name, content) for name, content in campaign.execute("SELECT name, content FROM rule_files")]
        sound = all(_is_rule(name) and isinstance(content, bytes) for name, content in rules)
        if not sound or campaign.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged("it is garbled")
    except NewerFormat:
        raise InputError(f"{path} was written by a newer fallgui. Nothing has been changed.") from None
    except FAULTS as error:
        raise InputError(f"{path} cannot be read as a campaign: {cause(error)}. Nothing has been changed.") from error
    return Backup(campaign, rules, notices)
