"""What the window remembers between runs."""

import json
from copy import copy
from typing import Any

from fallgui.storage.database import Database
from fallgui.storage.json_values import of_kind


class Settings:
    """JSON values by key. Only keys that this window changed are written, so two windows keep each other's."""

    def __init__(self, database: Database) -> None:
        self._database, self._prefix = database, ""
        self._values: dict[str, Any] = {}
        self._changed: set[str] = set()
        self.reload()

    def of_party(self, id: int) -> "Settings":
        """Returns a view of the settings that a party has for itself, such as its tabs and its scenes."""
        view = copy(self)
        view._prefix = f"party/{id}/"
        return view

    def reload(self) -> None:
        stored = self._database.read(
            lambda connection: {key: json.loads(value) for key, value in connection.execute("SELECT * FROM settings")}
        )
        self._values.clear()  # in place, since the views share it
        self._values.update(stored)
        self._changed.clear()

    def get(self, key: str, default: Any = None) -> Any:
        """Returns the stored value, or the default if it is missing or of another kind than the default."""
        return of_kind(self._values.get(self._prefix + key, default), default)

    def names(self, key: str) -> list[str]:
        return [name for name in self.get(key, []) if isinstance(name, str)]

    def under(self, prefix: str) -> dict[str, Any]:
        """Returns the settings whose keys start with the prefix, except any that have been set to None."""
        found = (each for each in self._values.items() if each[0].startswith(self._prefix + prefix))
        return {key.removeprefix(self._prefix): value for key, value in found if value is not None}

    def set(self, key: str, value: Any) -> None:
        key = self._prefix + key
        if self._values.get(key) != value:
            self._values[key] = value
            self._changed.add(key)

    def save(self) -> None:
        if rows := [(key, json.dumps(self._values[key])) for key in self._changed]:
            self._database.write(lambda connection: connection.executemany("REPLACE INTO settings VALUES (?, ?)", rows))
            self._changed.clear()
