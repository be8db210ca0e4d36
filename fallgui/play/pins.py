"""What Compare holds: the party's falling systems with their tabs' inputs, and the curves that the GM has pinned."""

from collections.abc import Iterable, Mapping
from typing import Any

from fallgui.analysis.comparison import Contender
from fallgui.campaign.creature import Creature, read_name
from fallgui.campaign.records import read_texts
from fallgui.core.errors import InputError
from fallgui.core.system import System
from fallgui.play.saving import Saving
from fallgui.play.situation import Situation
from fallgui.play.tabs import Tabs
from fallgui.report.answer import settings
from fallgui.storage.settings import PartySettings

PIN = "pin/"  # starts a pinned curve's key in the settings


class Pins:
    """A curve's key is its system's id, or a pinned curve's key in the settings."""

    def __init__(self, situation: Situation, tabs: Tabs, saving: Saving) -> None:
        self._situation, self._tabs, self._saving = situation, tabs, saving

    @property
    def _settings(self) -> PartySettings:
        return self._situation.campaign.party_settings

    def contenders(self, creature: Creature | None) -> dict[str, Contender]:
        """With no creature, each is the plain rule."""
        found: dict[str, Contender] = {}
        for id, system in self._tabs.falling.items():
            values = self._situation.scene(system) | (creature.values(system) if creature else {})
            found[id] = Contender(system.tab, system, values, len(found))
        for key in self._settings.under(PIN):
            pin = self._settings.get(key, {})
            if live := found.get(str(pin.get("system"))):
                system, texts = live.system, read_texts(pin.get("inputs"))
                values, misfit = {**live.values, **system.recall(texts)}, system.misfit(texts)
                found[key] = Contender(key.removeprefix(PIN), system, values, len(found), pinned=True, misfit=misfit)
        return found

    def drawn(self, contenders: Mapping[str, Contender]) -> dict[str, Contender]:
        """Those that are not hidden, and whose inputs go together."""
        hidden = self.hidden
        return {key: each for key, each in contenders.items() if key not in hidden and _usable(each)}

    @property
    def hidden(self) -> set[str]:
        return set(self._settings.names("compare-hidden"))

    def hide_only(self, keys: Iterable[str]) -> None:
        self._saving.remember("compare-hidden", sorted(keys), of_the_party=True)

    def suggested_name(self, system: System[Any]) -> str:
        changes = settings(system, self._situation.values(system), lambda each: each.is_setting, self._situation.units)
        return f"{system.tab}, {', '.join(each.rpartition(': ')[2] for each in changes) or 'plain'}"

    def pin(self, system: System[Any], name: str) -> None:
        """It keeps the tab's settings. The height and the faller's figures stay live."""
        key = PIN + read_name(name)
        if self._settings.get(key):
            raise InputError("A pinned curve already has that name.")
        with self._saving.change():
            values = system.complete(self._situation.values(system))
            kept = {each.name: values[each.name] for each in system.declared.values() if each.is_setting}
            self._settings.set(key, {"system": system.id, "inputs": system.write(kept)})
            self._saving.save()

    def remove(self, key: str) -> None:
        self._saving.remember(key, None, of_the_party=True)


def _usable(contender: Contender) -> bool:
    try:
        contender.system.prepare(contender.values)
    except InputError:
        return False
    return not contender.misfit
