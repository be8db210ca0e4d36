"""Each tab's scene. It is held only in the party's settings, as the text that reads it back."""

from typing import Any

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.creature import Creature
from fallgui.campaign.records import read_texts
from fallgui.core.inputs import Choice, Input, Owner, SheetPart, Values
from fallgui.core.rules import System


class Scenes:
    """Reads and writes each tab's scene.

    A scene here has no height, since every tab shares that. It does have the figures of a target who is in no party.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._read: dict[str, tuple[System, dict[str, str], dict[str, Any]]] = {}  # the last, by system id

    def texts(self, system: System) -> dict[str, str]:
        return self.followed(system) | self._stored(system.id) | self.party_rules(system)

    def party_rules(self, system: System) -> dict[str, str]:
        """Returns the text of each input that is the same in all of the party's tabs and hazards."""
        inputs = (each for each in system.followers if each.of_the_party)
        return {each.name: self._stored(each.follows).get(each.name, each.write(each.default)) for each in inputs}

    def _stored(self, id: str) -> dict[str, str]:
        return read_texts(self._campaign.party_settings.get(f"scene/{id}"))

    def followed(self, system: System) -> dict[str, str]:
        """Returns the text of each input that the system takes from another tab, such as the edition."""
        found = {each.name: self._stored(each.follows).get(each.name) for each in system.followers}
        return {name: text for name, text in found.items() if text}

    def values(self, system: System) -> Values:
        texts = self.texts(system)
        if self._read.get(system.id, ())[:2] != (system, texts):
            self._read[system.id] = system, texts, _of_the_scene(system, system.complete(system.recall(texts)))
        return self._read[system.id][2]

    def put(self, system: System, values: Values) -> None:
        """Stores those of the values that belong to the scene, and ignores the rest."""
        changed = _of_the_scene(system, values)
        texts = {name: text for name, text in self.texts(system).items() if name not in changed}
        texts |= system.write(without_idle_stages(system, changed))
        usual = system.write({each.name: each.default for each in system.followers}) | self.followed(system)
        for name in self.party_rules(system):
            home = system.declared[name].follows
            del usual[name]
            if home != system.id:
                self._store(home, self._stored(home) | {name: texts.pop(name)})
        self._store(system.id, dict(each for each in texts.items() if each not in usual.items()))

    def _store(self, id: str, texts: dict[str, str]) -> None:
        self._campaign.party_settings.set(f"scene/{id}", texts)

    def set(self, system: System, declared: Input, value: Any) -> None:
        """Sets one input, and any others that change with it."""
        changes = {declared.name: value}
        if isinstance(declared, Choice):
            changes |= declared.presets.get(value, {})
        elif declared.part is SheetPart.HEALTH:
            targets = system.figure_inputs(Owner.TARGET).items()
            scene, inputs = (
                self.values(system),
                {figure: each for figure, each in targets if each.part is declared.part},
            )
            stranger = Creature("", {figure: scene[each.name] for figure, each in inputs.items()})
            figures = stranger.with_input(system, declared, value).all_figures
            changes = {each.name: figures[figure] for figure, each in inputs.items()}
        # Derived inputs, such as which of three figures is known, are stored too, or they would be worked out anew.
        derived = (name for name, each in system.declared.items() if each.derive and each.owner is Owner.SCENE)
        self.put(system, {name: self.values(system)[name] for name in derived} | changes)


def without_idle_stages(system: System, values: Values) -> dict[str, Any]:
    """Returns the values without the stage inputs that are at their defaults.

    Most scenes have no stages, and need not store their many inputs.
    """
    declared = system.declared
    return {
        name: value for name, value in values.items() if not declared[name].is_stage or value != declared[name].default
    }


def _of_the_scene(system: System, values: Values) -> dict[str, Any]:
    elsewhere = {name for name, each in system.declared.items() if each.is_personal or each.is_height}
    return {name: value for name, value in values.items() if name not in elsewhere}
