"""What the window remembers between runs."""

import json
from typing import Any

from fallgui.storage.database import Database
from fallgui.storage.json_values import of_kind


class Settings:
    """JSON values by key. Only keys that this window changed are written, so two windows keep each other's."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.reload()

    def reload(self) -> None:
        self._values: dict[str, Any] = self._database.read(
            lambda connection: {key: json.loads(value) for key, value in connection.execute("SELECT * FROM settings")}
        )
        self._changed: set[str] = set()

    def get(self, key: str, default: Any = None) -> Any:
        """Returns the stored value, or the default if it is missing or of another kind than the default."""
        return of_kind(self._values.get(key, default), default)

    def names(self, key: str) -> list[str]:
        return [name for name in self.get(key, []) if isinstance(name, str)]

    def under(self, prefix: str) -> dict[str, Any]:
        """Returns the settings whose keys start with the prefix, except any that have been set to None."""
        return {key: value for key, value in self._values.items() if key.startswith(prefix) and value is not None}

    def set(self, key: str, value: Any) -> None:
        if self._values.get(key) != value:
            self._values[key] = value
            self._changed.add(key)

    def save(self) -> None:
        if rows := [(key, json.dumps(self._values[key])) for key in self._changed]:
            self._database.write(lambda connection: connection.executemany("REPLACE INTO settings VALUES (?, ?)", rows))
            self._changed.clear()


class PartySettings:
    """The settings that each party has for itself, such as its tabs and its scenes."""

    def __init__(self, settings: Settings, party: int) -> None:
        self._settings, self._prefix = settings, f"party/{party}/"

    def get(self, key: str, default: Any = None) -> Any:
        return self._settings.get(self._prefix + key, default)

    def names(self, key: str) -> list[str]:
        return self._settings.names(self._prefix + key)

    def under(self, prefix: str) -> list[str]:
        """Returns the keys of the party's settings that start with the prefix."""
        return [key.removeprefix(self._prefix) for key in self._settings.under(self._prefix + prefix)]

    def set(self, key: str, value: Any) -> None:
        self._settings.set(self._prefix + key, value)
