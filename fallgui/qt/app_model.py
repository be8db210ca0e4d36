"""The model, as the widgets share it: they change it through the hub, and it tells them all."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.records import read_texts
from fallgui.campaign.rule_files.library import RuleLibrary
from fallgui.core.errors import InputError
from fallgui.core.system import System
from fallgui.core.units import Quantity
from fallgui.play.situation import Situation
from fallgui.systems import games


class AppModel(QObject):
    changed = Signal()  # anything that an answer depends on
    stored = Signal()  # parties, hazards or the log; `changed` follows
    systems_changed = Signal()
    noticed = Signal(str)  # something that the GM must be told
    saving_changed = Signal()  # saving has stopped or resumed, or is off for another reason
    saving_resumed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.campaign = Campaign(folder)
        self.settings = self.campaign.settings
        self.situation = Situation(self.campaign)
        self.library = RuleLibrary(folder / "rules")
        self.built_in = games.SYSTEMS
        self.systems: dict[str, System[Any]] = {}
        self._list_systems()
        self.system = self.systems.get(self.settings.get("system"), self.built_in[0])  # the one in play
        self._last_fall = self.system.id
        self.dragging = False
        self._saver = QTimer(self, singleShot=True, interval=500)
        self._saver.timeout.connect(self.save)
        self._retry = QTimer(self, singleShot=True, interval=1000)
        self._retry.timeout.connect(self.resume_saving)
        self.trouble = ""  # why nothing is being saved, as the windows last heard it
        self._problems: list[str] = []

    def _list_systems(self) -> None:
        self.systems = {system.id: system for system in self.built_in} | self.library.systems

    def reload_rules(self) -> None:
        before = self.systems
        self.library.reload()
        self._list_systems()
        self.pass_on_notices()
        if self.systems != before:
            self.system = self.systems.get(self.system.id, self.built_in[0])
            self.systems_changed.emit()
            self.changed.emit()

    @property
    def last_fall(self) -> System[Any]:
        """The falling system that was last in play."""
        falling = {id: system for id, system in self.systems.items() if system.falls}
        return falling.get(self._last_fall) or next(iter(falling.values()))

    def play(self, system: System[Any]) -> None:
        self.system, self.dragging = system, False
        if system.falls:
            self._last_fall = system.id
        self.remember("system", system.id)
        self.changed.emit()

    def set(self, system: System[Any], name: str, value: Any) -> None:
        """Raises InputError if the value is refused. `settle` follows when the edit is over."""
        self.situation.set(system, name, value)
        self.dragging = True
        self.changed.emit()

    def set_height(self, height: Quantity) -> None:
        self.situation.height = height
        self.dragging = True
        self.changed.emit()

    def settle(self) -> None:
        self.dragging = False
        if self.situation.draft:
            self.do(lambda: None)
        else:
            self._saver.start()
            self.changed.emit()

    def do(self, action: Callable[[], object], refused: Callable[[str], object] | None = None) -> bool:
        """Changes the campaign or the situation, and tells every widget. False if the change is refused."""
        try:
            self.situation.settle()  # or a drag that is still going on would hide what the action stores
            action()
        except InputError as error:
            (refused or self.noticed.emit)(str(error))
            return False
        finally:
            self._saver.start()
            self.pass_on_notices()
            self.stored.emit()
            self.changed.emit()
        return True

    def catch_up(self) -> None:
        """Takes in what another window, or a text editor, has changed."""
        self.reload_rules()
        self.resume_saving()

    def resume_saving(self) -> None:
        """If saving is off, tries again. Either way, takes in what another window has stored."""
        self.campaign.database.resume()
        if self.campaign.refresh():
            self.do(lambda: None)
        self.pass_on_notices()

    def remember(self, key: str, value: Any) -> None:
        self.settings.set(key, value)
        self._saver.start()

    def save(self) -> None:
        self._saver.stop()
        self.situation.remember()
        self.pass_on_notices()

    def pass_on_notices(self) -> None:
        database = self.campaign.database
        told, self._problems = self._problems, [*self.library.problems, *self._misfits()]
        notices, database.notices = [*database.notices, *(each for each in self._problems if each not in told)], []
        for notice in notices:
            self.noticed.emit(notice)
        if database.trouble != self.trouble:
            self.trouble = database.trouble
            self.saving_changed.emit()
            if not self.trouble:
                self.saving_resumed.emit()
        if self.trouble and not self._retry.isActive():
            self._retry.start()

    def _misfits(self) -> Iterator[str]:
        """A house rule can be edited so that what is stored for it no longer fits."""
        for id, system in self.library.systems.items():
            stored: list[tuple[str, Mapping[str, str]]] = [("Its tab", read_texts(self.settings.get(f"scene/{id}")))]
            stored += [(each.name, each.own[id]) for each in self.campaign.creatures.values() if id in each.own]
            for whose, texts in stored:
                if misfit := system.misfit(texts):
                    yield f"{misfit} {whose} had that, and uses the default until you choose again."

    def close(self) -> None:
        self.situation.settle()
        self.save()
        self._retry.stop()
        self.campaign.close()
