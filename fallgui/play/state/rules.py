"""Every system that can be played: the built-in ones, and the GM's house rules."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from fallgui.campaign.rule_files.library import RuleLibrary
from fallgui.core.rules.system import System
from fallgui.play.state.situation import Situation
from fallgui.systems import games


class Rules:
    def __init__(self, folder: Path) -> None:
        self.built_in = games.SYSTEMS
        self.library = RuleLibrary(folder)
        self.systems = self._listed()

    def _listed(self) -> dict[str, System]:
        return {system.id: system for system in self.built_in} | self.library.systems

    def reload(self) -> bool:
        """Reads the house rules' files again. Returns True if a rule has come, gone or changed."""
        before = self.systems
        self.library.reload()
        self.systems = self._listed()
        return self.systems != before

    def problems(self, situation: Situation) -> Iterator[str]:
        """Yields a message for each unreadable rule file, and for stored inputs that no longer fit an edited rule."""
        yield from self.library.problems
        for id, system in self.library.systems.items():
            stored: list[tuple[str, Mapping[str, str]]] = [("The rule's tab", situation.scenes.texts(system))]
            stored += [(each.name, each.own[id]) for each in situation.party if id in each.own]
            for whose, texts in stored:
                if misfit := system.misfit(texts):
                    yield f"{misfit} {whose} had that setting, and uses the default until you choose another."
