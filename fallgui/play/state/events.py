"""How the state tells whoever is showing it that something has changed."""

from collections.abc import Callable


class Event:
    def __init__(self) -> None:
        self._listeners: list[Callable[..., object]] = []

    def connect(self, listener: Callable[..., object]) -> None:
        self._listeners.append(listener)

    def emit(self, *details: object) -> None:
        for listener in self._listeners:
            listener(*details)


class Events:
    def __init__(self) -> None:
        self.changed = Event()  # anything that an answer depends on
        self.stored = Event()  # parties, hazards or the log; `changed` follows
        self.systems_changed = Event()  # a house rule has come, gone or been edited
        self.party_changed = Event()  # another is open, or this one has another game; `tabs_changed` follows
        self.tabs_changed = Event()  # which are open, or which is showing
        self.roll_changed = Event()
        self.noticed = Event()  # with something that the GM must be told
        self.save_due = Event()  # a setting has changed, and `Saving.save` should follow soon
        self.saving_changed = Event()  # saving has stopped or resumed, or is off for another reason
