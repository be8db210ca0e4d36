"""How the state tells whoever is showing it that something has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fallgui.play.state.snapshot import Snapshot


class Event:
    def __init__(self) -> None:
        self._listeners: list[Callable[..., object]] = []

    def connect(self, listener: Callable[..., object]) -> None:
        self._listeners.append(listener)

    def emit(self, *details: object) -> None:
        for listener in self._listeners:
            listener(*details)


class Events:
    """Announces each command once, when it is over: first the parts that it changed, and then `changed`."""

    def __init__(self, take_snapshot: Callable[[], Snapshot]) -> None:
        self.stored = Event()  # parties, hazards or the log
        self.party_changed = Event()  # another is open, or this one has another game
        self.tabs_changed = Event()  # which are open, or which is showing
        self.roll_changed = Event()
        self.changed = Event()  # with the new snapshot
        # The rest do not wait for the end of a command.
        self.campaign_changed = Event()  # for state that the rest of the command depends on
        self.systems_changed = Event()  # a house rule has come, gone or been edited
        self.noticed = Event()  # with something that the GM must be told
        self.save_due = Event()  # a setting has changed, and `Saving.save` should follow soon
        self.saving_changed = Event()  # saving has stopped or resumed, or is off for another reason
        self._take_snapshot = take_snapshot
        self._snapshot: Snapshot | None = None
        self._due: set[Event] = set()
        self._in_a_command = False

    @property
    def snapshot(self) -> Snapshot:
        """Returns the snapshot of the latest change, for whoever was not listening then."""
        self._snapshot = self._snapshot or self._take_snapshot()
        return self._snapshot

    def announce(self, *parts: Event) -> None:
        with self.command():
            self._snapshot = None
            self._due |= {*parts, self.changed}

    @contextmanager
    def command(self) -> Iterator[None]:
        """Holds back what is announced until the outermost command is over."""
        was_in_one, self._in_a_command = self._in_a_command, True
        try:
            yield
        finally:
            try:
                while self._due and not was_in_one:  # a listener may announce more
                    self._emit_the_next()
            finally:
                self._in_a_command = was_in_one

    def _emit_the_next(self) -> None:
        in_order = self.stored, self.party_changed, self.tabs_changed, self.roll_changed, self.changed
        event = min(self._due, key=in_order.index)
        self._due.remove(event)
        if event is self.changed:
            event.emit(self.snapshot)
        else:
            event.emit()
