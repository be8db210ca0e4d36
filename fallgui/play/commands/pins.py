"""Choosing which curves Compare shows, and pinning a tab's settings as a curve of their own."""

from collections.abc import Iterable

from fallgui.campaign.creature import read_name
from fallgui.core.errors import InputError
from fallgui.core.rules import System
from fallgui.play.state.compared import PIN, Compared
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.report import words
from fallgui.report.answer import settings


class Pins:
    def __init__(self, situation: Situation, compared: Compared, saving: Saving) -> None:
        self._situation, self._compared, self._saving = situation, compared, saving

    def _store(self, key: str, value: object) -> None:
        with self._saving.change():
            self._situation.campaign.party_settings.set(key, value)

    def add_only(self, ids: list[str]) -> None:
        with self._saving.change():
            self.hide_only(self._compared.hidden - ({*ids} - {*self._compared.added}))
            self._store("compare-added", ids)

    def hide_only(self, keys: Iterable[str]) -> None:
        self._store("compare-hidden", sorted(keys))

    def suggested_name(self, system: System) -> str:
        now = self._situation.snapshot(system)
        changes = settings(system, now.values, lambda each: each.is_setting, now.units, say=words.in_brief)
        return f"{system.tab}, {', '.join(changes) or 'plain'}"

    def pin(self, system: System, name: str) -> None:
        """Pins a curve that keeps the tab's present settings. It still follows the height and the faller's figures."""
        key = PIN + read_name(name)
        if self._situation.campaign.party_settings.get(key):
            raise InputError("A pinned curve already has that name.")
        values = system.complete(self._situation.snapshot(system).values)
        kept = {each.name: values[each.name] for each in system.declared.values() if each.is_setting}
        self._store(key, {"system": system.id, "inputs": system.write(kept)})
        self._saving.save()

    def remove(self, key: str) -> None:
        self._store(key, None)
