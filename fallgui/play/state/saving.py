"""Every change goes through here, so that it is saved, and the GM hears of anything that goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fallgui.play.state.events import Events
from fallgui.play.state.rules import Rules
from fallgui.play.state.situation import Situation

if TYPE_CHECKING:
    from fallgui.campaign.rescuing import Rescue

_RULES_PREDATE = "rules-predate-format-7"  # a setting that the upgrade leaves, since it cannot read the rules' files


class Saving:
    def __init__(self, situation: Situation, rules: Rules, events: Events) -> None:
        self._situation, self._rules, self._events = situation, rules, events
        self._campaign = situation.campaign
        self.trouble = ""  # why nothing is being saved, as the GM last heard it
        self._problems: list[str] = []
        self._party = self._open_party
        self.rescue_copy: Path | None = None  # where what is not saved is kept meanwhile

    @property
    def _open_party(self) -> tuple[object, int, str]:
        return self._campaign.era, self._campaign.party.id, self._campaign.party.game

    @contextmanager
    def change(self) -> Iterator[None]:
        """Wraps any change to the campaign or the situation, and announces it afterwards.

        A change that is refused raises InputError.
        """
        with self._events.command():
            try:
                yield
            finally:
                self._announce()

    def _announce(self) -> None:
        events = self._events
        events.save_due.emit()
        self.pass_on_notices()
        before, self._party = self._party, self._open_party
        if before[0] != self._campaign.era:
            self._situation.recall()
        events.announce(events.stored)
        if before != self._open_party:
            events.announce(events.party_changed, events.tabs_changed)
        events.campaign_changed.emit()

    def remember(self, key: str, value: Any) -> None:
        """Changes a setting, which is written with the next `save`."""
        self._campaign.settings.set(key, value)
        self._events.save_due.emit()

    def save(self) -> None:
        self._campaign.settings.save()
        self.pass_on_notices()

    def catch_up(self) -> None:
        """Takes in what another window, or a text editor, has changed."""
        self.reload_rules()
        self.resume()

    def reload_rules(self) -> None:
        changed = self._rules.reload()
        self.pass_on_notices()
        if changed:
            self._events.systems_changed.emit()

    def resume(self, *, may_switch: bool = True) -> None:
        """Tries to turn saving back on if it is off. Either way, it takes in what another window has stored.

        With `may_switch`, it also takes up another campaign that has replaced the file.
        """
        self._campaign.database.resume(may_switch=may_switch)
        if self._campaign.refresh():
            with self._events.command():
                self._announce()
        self.pass_on_notices()

    def rescues(self) -> Iterator["Rescue"]:
        """Yields each rescue copy that an earlier window has left."""
        from fallgui.campaign.rescuing import rescues  # only now, to keep the start quick

        return rescues(self._campaign)

    def pass_on_notices(self) -> None:
        database = self._campaign.database
        if self._campaign.settings.get(_RULES_PREDATE):
            database.notices += self._rules.changes_by_the_upgrade()
            self.remember(_RULES_PREDATE, None)
        told, self._problems = self._problems, list(self._rules.problems(self._situation))
        notices, database.notices = [*database.notices, *(each for each in self._problems if each not in told)], []
        for notice in notices:
            self._events.noticed.emit(notice)
        if (database.trouble, database.rescue_path) != (self.trouble, self.rescue_copy):
            self.trouble, self.rescue_copy = database.trouble, database.rescue_path
            self._events.saving_changed.emit()
