"""Each tab's scene. It is held only in the settings, as the text that reads it back."""

from typing import Any

from fallgui.campaign.creature import Creature
from fallgui.campaign.records import read_texts
from fallgui.core.inputs import Choice, Input, Owner, Values
from fallgui.core.system import System
from fallgui.storage.settings import Settings


class Scenes:
    """A scene here has no height, which every tab shares. It does have the figures of a target who is in no party."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def texts(self, system: System[Any]) -> dict[str, str]:
        return read_texts(self._settings.get(f"scene/{system.id}"))

    def values(self, system: System[Any]) -> dict[str, Any]:
        return _of_the_scene(system, system.complete(system.recall(self.texts(system))))

    def put(self, system: System[Any], values: Values) -> None:
        """Takes those of the values that belong to the scene."""
        self._settings.set(f"scene/{system.id}", self.texts(system) | system.write(_of_the_scene(system, values)))

    def set(self, system: System[Any], declared: Input, value: Any) -> None:
        """One input, and the others that change with it."""
        changes = {declared.name: value}
        if isinstance(declared, Choice):
            changes |= declared.presets.get(value, {})
        elif declared.figure:
            scene, inputs = self.values(system), system.figure_inputs(Owner.TARGET)
            stranger = Creature("", {figure: scene[each.name] for figure, each in inputs.items()})
            figures = stranger.stretched(declared.figure, value).all_figures
            changes = {each.name: figures[figure] for figure, each in inputs.items()}
        self.put(system, changes)


def _of_the_scene(system: System[Any], values: Values) -> dict[str, Any]:
    elsewhere = {name for name, each in system.declared.items() if each.is_personal or each.is_height}
    return {name: value for name, value in values.items() if name not in elsewhere}
