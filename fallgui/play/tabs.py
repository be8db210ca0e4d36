"""Which tabs are open, which one is showing, and so which system is in play. All of it is held in the settings."""

from typing import Any

from fallgui.core.system import System
from fallgui.play.events import Events
from fallgui.play.rules import Rules
from fallgui.storage.settings import Settings

COMPARE, PREP = "@compare", "@prep"
TOOLS = {COMPARE: "Compare", PREP: "Prep"}


class Tabs:
    """A tab's key is a system's id, or one of TOOLS."""

    def __init__(self, rules: Rules, settings: Settings, events: Events) -> None:
        self._rules, self._settings, self._events = rules, settings, events
        events.systems_changed.connect(lambda: self.show(self.current))

    @property
    def titles(self) -> dict[str, str]:
        """Of every tab, open or not."""
        return {id: system.title for id, system in self._rules.systems.items()} | TOOLS

    @property
    def open(self) -> list[str]:
        """The closed ones are what is stored, so that a new system starts open."""
        closed = self._settings.names("closed")
        return [key for key in (*self._rules.systems, *TOOLS) if key not in closed] or [COMPARE]

    @property
    def current(self) -> str:
        keys = self.open
        key: str = self._settings.get("tab", "")
        return key if key in keys else keys[0]

    @property
    def on_a_tool(self) -> bool:
        return self.current in TOOLS

    @property
    def system(self) -> System[Any]:
        """The one in play. On a tool's tab, that is the falling system that was last in play."""
        return self._rules.systems.get(self.current) or self.last_fall

    @property
    def last_fall(self) -> System[Any]:
        falling = self._rules.falling
        return falling.get(self._settings.get("system", "")) or next(iter(falling.values()))

    def show(self, key: str) -> None:
        """Opens it if it was closed."""
        if self.current in self._rules.falling:
            self._settings.set("system", self.current)
        if key not in self.open:
            self._settings.set("closed", [each for each in self._settings.names("closed") if each != key])
        self._settings.set("tab", key)
        self._announce()

    def play(self, id: str) -> None:
        """Puts another falling system in play, while a tool's tab is showing."""
        self._settings.set("system", id)
        self._announce()

    def step(self, places: int) -> None:
        keys = self.open
        self.show(keys[(keys.index(self.current) + places) % len(keys)])

    def close(self, key: str) -> None:
        """The last tab stays open."""
        keys = self.open
        if keys == [key]:
            return
        if key == self.current:
            self.step(-1 if key == keys[-1] else 1)
        self._settings.set("closed", sorted({*self._settings.names("closed"), key}))
        self._announce()

    def _announce(self) -> None:
        self._events.save_due.emit()
        self._events.tabs_changed.emit()
        self._events.changed.emit()
