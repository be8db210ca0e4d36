"""The folder of a GM's house rules. It imports where it uses, so that an empty one costs a start nothing."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from fallgui.core.errors import InputError, quoted
from fallgui.core.rules import System
from fallgui.storage.files import write_text

if TYPE_CHECKING:
    from fallgui.systems.house.rule import HouseRule

# Windows keeps these names for devices, whatever the extension.
_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{number}" for port in ("com", "lpt") for number in range(10))}


def id_of(path: Path) -> str:
    return f"house:{path.stem}"


class RuleLibrary:
    """The house rules in a folder.

    Reading never raises: a bad file becomes one of `problems`. Every other failure is an InputError.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.systems: dict[str, System] = {}
        self.problems: list[str] = []
        self._kept: dict[str, tuple[Path, HouseRule]] = {}
        self.reload()

    def reload(self) -> None:
        """Reads the folder again. An unchanged rule keeps its System, and with it its tab and its cached curves."""
        systems = {}
        kept: dict[str, tuple[Path, HouseRule]] = {}
        self.problems = []
        for path in self._files():
            from fallgui.campaign.rule_files.reading import read_rule
            from fallgui.systems.house.system import as_system

            id = id_of(path)
            try:
                if id in kept:
                    raise InputError(f"{path}: {kept[id][0].name} has the same name. Rename one of them.")
                rule = read_rule(path)
            except InputError as error:
                self.problems.append(str(error))
                continue
            unchanged = id in self._kept and self._kept[id][1] == rule
            systems[id], kept[id] = self.systems[id] if unchanged else as_system(rule, id), (path, rule)
        self.systems, self._kept = systems, kept

    def _files(self) -> list[Path]:
        try:
            paths = sorted(self.folder.iterdir())
        except FileNotFoundError:
            return []
        except OSError as error:
            self.problems.append(f"{self.folder}: Cannot be read: {error.strerror or error}.")
            return []
        # Names that start with a dot are drafts, ours or a text editor's.
        return [path for path in paths if path.suffix.lower() == ".toml" and not path.name.startswith(".")]

    def rule(self, id: str) -> HouseRule:
        return self._find(id)[1]

    def text(self, id: str) -> str | None:
        """Returns what a rule's file holds now, even if that is no longer a sound rule, or None if it has gone."""
        from fallgui.campaign.rule_files.reading import read_text

        path = self._path(id)
        return read_text(path) if path else None

    def _path(self, id: str | None) -> Path | None:
        return next((path for path in self._files() if id_of(path) == id), None)

    def _find(self, id: str) -> tuple[Path, HouseRule]:
        if id not in self._kept:
            raise InputError(f"There is no house rule {quoted(id)} in {self.folder}.")
        return self._kept[id]

    def save(self, rule: HouseRule, id: str | None = None, *, keep: bool = False) -> str:
        """Saves a rule and returns its id. With no id, or one whose file has gone, the rule gets a new file.

        The file that it replaces is copied to the folder `replaced`, unless the editor wrote it and `keep` is false.
        """
        from fallgui.campaign.rule_files.reading import parse
        from fallgui.campaign.rule_files.writing import as_toml

        text = as_toml(rule)
        rule = parse(text, "This rule cannot be saved")
        self.reload()
        if id is None or (path := self._path(id)) is None:
            return self._add(rule, text)
        stored, old = self.rule(id) if id in self._kept else None, self.text(id) or ""
        if rule != stored:  # or else the GM's own comments would be lost for nothing
            if keep or stored is None or old.splitlines() != as_toml(stored).splitlines():
                with _writing(self.folder / "replaced"):
                    write_text(_unused(self.folder / "replaced", path.stem), old)
            write_text(path, text)
            self.reload()
        return id

    def add_file(self, path: Path) -> str:
        """Copies another GM's file, comments and all. A rule that is here already is not added twice."""
        from fallgui.campaign.rule_files.reading import parse, read_text

        text = read_text(path)
        rule = parse(text, str(path))
        self.reload()
        return next((id for id, (_, kept) in self._kept.items() if kept == rule), None) or self._add(rule, text)

    def _add(self, rule: HouseRule, text: str) -> str:
        from fallgui.systems.house.rule import slug

        with _writing(self.folder):
            path = _unused(self.folder, slug(rule.name)[:40].rstrip("-") or "rule")
        write_text(path, text)
        self.reload()
        return id_of(path)

    def export(self, id: str, path: Path) -> None:
        from fallgui.campaign.rule_files.reading import read_text

        write_text(path, read_text(self._find(id)[0]))

    def remove(self, id: str) -> None:
        """Moves the file into the folder `removed`, from where it can be imported again."""
        path, removed = self._find(id)[0], self.folder / "removed"
        with _writing(removed):
            if os.path.lexists(path):
                path.rename(_unused(removed, path.stem))
        self.reload()


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror or error}.") from error


def _unused(folder: Path, stem: str) -> Path:
    """Returns a path for a new rule file. Names are compared without case, as Windows and macOS compare them."""
    taken = {path.stem.lower() for path in folder.iterdir() if path.suffix.lower() == ".toml"} | _DEVICES
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return folder / f"{next(each for each in stems if each.lower() not in taken)}.toml"
