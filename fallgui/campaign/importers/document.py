"""Looking things up in a JSON file that may hold anything."""

import json
from typing import Any, NamedTuple

from fallgui.campaign.importers.entry import FileCell
from fallgui.core.errors import InputError

_TWICE = object()


class _Number(str):
    """A number as it is written, so that NaN and 1e999 meet the same checks as anything typed."""


class Node(NamedTuple):
    """A value and the way to it. An absent one is None, and so is everything under it."""

    value: Any
    source: str
    path: str = ""

    @property
    def place(self) -> str:
        return f"{self.source}, at {self.path}" if self.path else self.source

    def has(self, *keys: str) -> bool:
        return isinstance(self.value, dict) and all(key in self.value for key in keys)

    def get(self, path: str) -> "Node":
        node = self
        for key in path.split("."):
            fields = node._expect(dict, "an object") or {}
            node = Node(fields.get(key), self.source, f"{node.path}.{key}".lstrip("."))
            if node.value is _TWICE:
                raise InputError(f"{node.place}: This is given twice, with different values. Keep one.")
        return node

    def each(self) -> list["Node"]:
        values = self._expect(list, "a list") or []
        return [Node(value, self.source, f"{self.path}[{index}]") for index, value in enumerate(values)]

    def cell(self) -> FileCell | None:
        text = (self._expect(str, "a number or text") or "").strip()
        return FileCell(text, self.place) if text else None

    def name(self) -> FileCell:
        if isinstance(self.value, _Number):
            raise InputError(f"{self.place}: This takes text, not a number.")
        return FileCell(self._expect(str, "text") or "", self.place)

    def _expect(self, kind: type, words: str) -> Any:
        if self.value is None or isinstance(self.value, kind):
            return self.value
        found = {dict: "an object", list: "a list", str: "text", _Number: "a number", bool: "true or false"}
        raise InputError(f"{self.place}: This takes {words}, not {found[type(self.value)]}.")


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        key = key.strip()  # Pathbuilder's keys have stray spaces
        fields[key] = _TWICE if key in fields and fields[key] != value else value
    return fields


def read_document(text: str, source: str) -> Node:
    try:
        value = json.loads(
            text, object_pairs_hook=_fields, parse_int=_Number, parse_float=_Number, parse_constant=_Number
        )
    except json.JSONDecodeError as error:
        place = f"{source}, line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: This is not valid JSON ({error.msg}). Export it again.") from error
    except RecursionError:
        raise InputError(f"{source}: This is nested too deeply to be a character file.") from None
    return Node(value, source)
