"""From a file or the clipboard to the reader for its kind."""

import re
from pathlib import Path

from fallgui.campaign.importers.characters import TOOLS, read_characters
from fallgui.campaign.importers.document import read_document
from fallgui.campaign.importers.entry import Entry
from fallgui.campaign.importers.spreadsheet import read_spreadsheet
from fallgui.core.errors import InputError

MOST_MEGABYTES = 20
_JSON = re.compile(r'\s*(\{|\[\s*[][{"])')  # not every bracket: a spreadsheet's title can be "[Draft] Party"


def read_party(path: Path) -> list[Entry]:
    """The creatures in a spreadsheet saved as CSV, or in another tool's character file."""
    source, text = str(path), _read_text(path)
    if _JSON.match(text):
        return _some(read_characters(read_document(text, source), path.stem), source)
    return _some(read_spreadsheet(text, source), source)


def read_pasted(text: str) -> list[Entry]:
    """The creatures in cells copied from a spreadsheet, with their headings."""
    source = "Pasted cells"
    _check_size(len(text), source)
    return _some(read_spreadsheet(text.removeprefix("\ufeff"), source), source)


def _read_text(path: Path) -> str:
    try:
        _check_size(path.stat().st_size, str(path))
        if not path.is_file():
            raise InputError(f"{path}: This is not a file. Choose a CSV file, or a character from {TOOLS}.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise InputError(
            f'{path}: This is not UTF-8 text. In a spreadsheet, use Save As and choose "CSV UTF-8"; '
            "in a text editor, save it with the encoding UTF-8."
        ) from error


def _check_size(size: int, source: str) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise InputError(f"{source}: An import takes at most {MOST_MEGABYTES} MB, and this is larger.")


def _some(entries: list[Entry], source: str) -> list[Entry]:
    if not entries:
        raise InputError(f"{source}: There are no creatures in it.")
    return entries
