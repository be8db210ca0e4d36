"""What the GM has set up: the height, who falls, and each tab's scene."""

from contextlib import suppress
from typing import Any

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.creature import Creature, read_figures
from fallgui.campaign.records import Setup, read_own
from fallgui.core.errors import InputError
from fallgui.core.inputs import Input, Owner
from fallgui.core.system import System
from fallgui.core.units import GRID, Quantity, Units
from fallgui.play.draft import Draft
from fallgui.play.scenes import Scenes
from fallgui.storage.json_values import of_kind
from fallgui.systems.games import FIGURES, TRACKS
from fallgui.systems.shared import HEIGHT

SOMEONE = 0  # the id of a faller who is in no party


class Situation:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.scenes = Scenes(campaign.settings)
        self.dragging = False  # in the middle of an edit, which `settle` ends
        self.recall()

    def recall(self) -> None:
        settings = self.campaign.settings
        self.height: Quantity = HEIGHT.default
        with suppress(InputError):
            self.height = HEIGHT.read(settings.get("height", ""), GRID)
        self.units = Units.METRES if settings.get("units") == Units.METRES else Units.FEET
        self.someone = _read_someone(settings.get("someone", {}))
        self._focus: int | None = focus if isinstance(focus := settings.get("focus"), int) else None
        self._targets: dict[str, int] = {key: of_kind(id, SOMEONE) for key, id in settings.get("targets", {}).items()}
        self._remembered = self._state()
        self._draft: Draft | None = None

    def _state(self) -> dict[str, Any]:
        return {
            "height": str(self.height),
            "units": self.units.value,
            "someone": {"figures": dict(self.someone.figures), "own": dict(self.someone.own)},
            "focus": self._focus,
            "targets": dict(self._targets),
        }

    def remember(self) -> None:
        """Only what has changed here, so that another window's choices are not put back to the defaults."""
        before, self._remembered = self._remembered, self._state()
        for key, value in self._remembered.items():
            if value != before[key]:
                self.campaign.settings.set(key, value)
        self.campaign.settings.save()

    def creature(self, id: int) -> Creature:
        stored = self.campaign.creatures.get(id, self.someone)
        return self._draft.over(stored) if self._draft and self._draft.before.id == stored.id else stored

    @property
    def party(self) -> list[Creature]:
        return [self.creature(id) for id in self.campaign.creatures]

    @property
    def focus(self) -> Creature:
        """The creature whose odds and inputs the tabs show."""
        if self._focus == SOMEONE or self._focus in self.campaign.creatures:
            return self.creature(self._focus or SOMEONE)
        return self.creature(next(iter(self.campaign.creatures), SOMEONE))

    def look_at(self, id: int) -> None:
        self._focus = id

    def choose(self, ids: list[int]) -> None:
        """These fall and no others. With none of the party, it is Someone."""
        chosen = [id for id in ids if id in self.campaign.creatures]
        if chosen:
            self.campaign.tick({id: id in chosen for id in self.campaign.creatures})
        if self.focus.id not in chosen:
            self._focus = chosen[0] if chosen else SOMEONE

    def tick(self, id: int) -> None:
        """Ticks or unticks a creature. If the one in focus then no longer falls, another takes its place."""
        if self.focus.id == SOMEONE:
            self.choose([id])
            return
        self.campaign.tick({id: not self.creature(id).ticked})
        if not self.focus.ticked:
            self.look_at(next((each.id for each in self.party if each.ticked), id))

    def is_ticked(self, creature: Creature) -> bool:
        """While Someone falls, nobody in the party does."""
        return creature.ticked and self.focus.id != SOMEONE

    def fallers(self, system: System[Any]) -> list[Creature]:
        """Who a roll is for. Only a fall takes a group."""
        focus = self.focus
        if focus.id == SOMEONE or not system.falls:
            return [focus]
        below = self.target(system)
        return [each for each in self.party if each.ticked and not (below and each.id == below.id)] or [focus]

    def target(self, system: System[Any]) -> Creature | None:
        """The party member who is hit, if the GM has picked one."""
        id = self._targets.get(system.id, SOMEONE)
        return self.creature(id) if id in self.campaign.creatures and id != self.focus.id else None

    def aim_at(self, system: System[Any], id: int) -> None:
        self._targets[system.id] = id

    def scene(self, system: System[Any]) -> dict[str, Any]:
        """The height and the tab's own inputs, without any creature's."""
        height = {name: self.height for name, each in system.declared.items() if each.is_height}
        return self.scenes.values(system) | height

    def values(self, system: System[Any], creature: Creature | None = None) -> dict[str, Any]:
        target = self.target(system)
        hit = target.values(system, as_target=True) if target else {}
        return self.scene(system) | hit | (creature or self.focus).values(system)

    def set(self, system: System[Any], name: str, value: Any) -> None:
        """Gives an input's new value to whoever remembers it. Call `settle` once the edit is over."""
        declared, target = system.declared[name], self.target(system)
        if declared.is_height:
            self.height = value
        elif declared.is_personal:
            self._edit(self.focus.id, system, declared, value)
        elif declared.owner is Owner.TARGET and target and _could_be_a_creatures(declared, value):
            self._edit(target.id, system, declared, value)
        else:
            if declared.owner is Owner.TARGET:
                self.aim_at(system, SOMEONE)
            self.scenes.set(system, declared, value)

    @property
    def draft(self) -> Creature | None:
        """The creature that a slider is editing, which is not stored yet."""
        return self.creature(self._draft.before.id) if self._draft else None

    def settle(self) -> None:
        if self._draft:
            draft, self._draft = self._draft, None
            self.campaign.edit(f"Edit {draft.before.name}", [draft.before.id], draft.over)

    def set_units(self, units: Units) -> None:
        self.units = units
        unit = "m" if units is Units.METRES else "ft"
        if self.height.unit in ("ft", "m"):  # yards stay yards, which GURPS would count differently
            self.height = Quantity(GRID.convert(self.height, unit), unit)

    def setup(self, system: System[Any]) -> Setup:
        """The scene alone, as a hazard keeps it."""
        return Setup(system.id, system.write(self.scene(system)))

    def load(self, system: System[Any], setup: Setup, *, with_faller: bool) -> None:
        """A party member's own figures are never changed: those of a set-up go to Someone."""
        given = system.recall(setup.inputs)
        values = system.complete(given)
        self.scenes.put(system, values)
        self.aim_at(system, setup.target)
        self.height = next((value for name, value in given.items() if system.declared[name].is_height), self.height)
        if with_faller:
            self.choose(list(setup.creatures))
            if self.focus.id == SOMEONE:
                self.someone = self.someone.like(system, values)

    def _edit(self, id: int, system: System[Any], declared: Input, value: Any) -> None:
        if self._draft and (self._draft.before.id != id or self._draft.declared is not declared):
            self.settle()
        draft = Draft(self.campaign.creatures.get(id, self.someone), system, declared, value)
        if id == SOMEONE:
            someone = self.someone
            self.someone = someone.stretched(declared.figure, value) if declared.figure else draft.made(someone)
            return
        try:
            draft.made(draft.before)
        except InputError as error:
            raise InputError(str(error), declared.name) from error
        self._draft = draft


def _could_be_a_creatures(declared: Input, value: Any) -> bool:
    """False for a target such as a wall, or nobody."""
    return not declared.figure or FIGURES[declared.figure].allows(value)


def _read_someone(stored: dict[str, Any]) -> Creature:
    """With whichever of the stored figures are usable."""
    someone = Creature("Someone", read_figures(stored.get("figures")), read_own(stored.get("own")))
    for track in TRACKS:
        if isinstance(track.most, str):
            someone = someone.with_figure(track.most, track.maximum(someone.all_figures))
    return someone
