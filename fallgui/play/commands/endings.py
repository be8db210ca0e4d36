"""Applying a roll ends its scene and its choices, and undoing that brings them back."""

from collections.abc import Sequence
from typing import NamedTuple

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.records import Setup
from fallgui.core.rules import System
from fallgui.play.commands.choices import ALL, FallChoices, Made
from fallgui.play.commands.scene import Ended, SceneCommands
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.storage.undo import UndoStep


class Lasting(NamedTuple):
    """What a roll was made under, and ends with it."""

    system: System
    made: Made
    place: Setup | None


class Endings:
    def __init__(self, scene: SceneCommands, choices: FallChoices, campaign: Campaign) -> None:
        self._scene, self._choices, self._campaign = scene, choices, campaign
        self._ended: dict[tuple[int, int], tuple[Lasting, Ended | None]] = {}  # by the campaign's era and the log entry

    def lasting(self, system: System) -> Lasting:
        return Lasting(system, self._choices.made(system), self._scene.place(system))

    def of_an_earlier(self, roll: GroupRoll) -> Lasting:
        """Returns what still stands of the scene and the choices under which a logged roll was made."""
        system, made, place = self.lasting(roll.system)
        values = {ALL: roll.parts[0].values} | {part.creature.id: part.values for part in roll.parts}
        made = {(id, name): value for (id, name), value in made.items() if id in values and values[id][name] == value}
        return Lasting(system, made, place if self._scene.is_that_of(roll) else None)

    def end(self, entry: int, lasting: Lasting) -> None:
        """Ends what the roll was made under. A scene that has been changed since is for the next fall, and stays."""
        system, made, place = lasting
        self._choices.end(system, made)
        ended = self._scene.end(system) if self._scene.place(system) == place else None
        self._ended[self._campaign.era, entry] = lasting, ended

    def follow(self, steps: Sequence[UndoStep]) -> None:
        """Keeps up with the last of those steps, which has just been undone or redone."""
        id = next((edit.id for step in steps[-1:] for edit in step.edits if edit.table == "log"), 0)
        if not (found := self._ended.get((self._campaign.era, id))):
            return
        (lasting, ended), entry = found, self._campaign.log.entry(id)
        if entry and entry.applied:
            self.end(id, lasting)
            return
        self._choices.bring_back(lasting.system, lasting.made)
        if ended:
            self._scene.bring_back(ended)
