"""Every system that can be played: the built-in ones, and the GM's house rules."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from fallgui.campaign.rule_files.library import RuleLibrary
from fallgui.core.rules import System
from fallgui.play.state.situation import Situation
from fallgui.systems.games import SYSTEMS
from fallgui.systems.on_demand import OnDemand


def _with_built_in(house_rules: Mapping[str, System]) -> Mapping[str, System]:
    return OnDemand(lambda id: house_rules.get(id) or SYSTEMS[id], lambda: [*SYSTEMS, *house_rules])


class Rules:
    def __init__(self, folder: Path) -> None:
        self.library = RuleLibrary(folder)
        self._house_rules = self.library.systems
        self.systems = _with_built_in(self._house_rules)

    def reload(self) -> bool:
        """Reads the house rules' files again. Returns True if a rule has come, gone or changed."""
        self.library.reload()
        if self.library.systems == self._house_rules:
            return False
        self._house_rules = self.library.systems
        self.systems = _with_built_in(self._house_rules)
        return True

    def changes_by_the_upgrade(self) -> list[str]:
        if not self.library.systems:
            return []
        from fallgui.campaign.rule_files.upgraded import changes_in  # only now, to keep the start quick

        return changes_in([self.library.rule(id) for id in self.library.systems])

    def problems(self, situation: Situation) -> Iterator[str]:
        """Yields a message for each unreadable rule file, and for stored inputs that no longer fit an edited rule."""
        yield from self.library.problems
        for id, system in self.library.systems.items():
            stored: list[tuple[str, Mapping[str, str]]] = [("The rule's tab", situation.scenes.texts(system))]
            stored += [(each.name, each.own[id]) for each in situation.party if id in each.own]
            for whose, texts in stored:
                if misfit := system.misfit(texts):
                    yield f"{misfit} {whose} had that setting, and uses the default until you choose another."
