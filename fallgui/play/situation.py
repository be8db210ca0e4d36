"""What the GM has set up: the height, who falls, and each tab's scene."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.creature import Creature
from fallgui.campaign.records import Setup, of_kind, read_own, read_texts
from fallgui.core.errors import InputError
from fallgui.core.inputs import Choice, Input, Owner
from fallgui.core.system import System
from fallgui.core.units import GRID, Quantity, Units
from fallgui.play.draft import Draft
from fallgui.systems.shared import HEIGHT, SHEET, SIZES

SOMEONE = 0  # the id of a faller who is in no party
_SCENE = (Owner.SCENE, Owner.SECOND)


class Situation:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.recall()

    def recall(self) -> None:
        settings = self.campaign.settings
        self.height: Quantity = HEIGHT.default
        with suppress(InputError):
            self.height = HEIGHT.read(settings.get("height", ""), GRID)
        self.units = Units.METRES if settings.get("units") == Units.METRES else Units.FEET
        self.someone = _recalled(settings.get("someone", {}))
        self._focus: int | None = focus if isinstance(focus := settings.get("focus"), int) else None
        self._targets: dict[str, int] = {key: of_kind(id, SOMEONE) for key, id in settings.get("targets", {}).items()}
        self._remembered = self._state()
        self._scenes: dict[System[Any], dict[str, Any]] = {}
        self._draft: Draft | None = None

    def _state(self) -> dict[str, Any]:
        return {
            "height": str(self.height),
            "units": self.units.value,
            "someone": asdict(self.someone),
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

    def fallers(self, system: System[Any] | None = None) -> list[Creature]:
        """Who a roll is for. Only a fall takes a group."""
        focus = self.focus
        if focus.id == SOMEONE or (system and not system.falls):
            return [focus]
        below = self.target(system) if system else None
        return [each for each in self.party if each.ticked and not (below and each.id == below.id)] or [focus]

    def target(self, system: System[Any]) -> Creature | None:
        """The party member who is hit, if the GM has picked one."""
        id = self._targets.get(system.id, SOMEONE)
        return self.creature(id) if id in self.campaign.creatures and id != self.focus.id else None

    def aim_at(self, system: System[Any], id: int) -> None:
        self._targets[system.id] = id

    def scene(self, system: System[Any]) -> dict[str, Any]:
        """The height and the tab's own inputs, without any creature's."""
        height = {name: self.height for name, each in system.declared.items() if each.owner is Owner.HEIGHT}
        return self._scene(system) | height

    def values(self, system: System[Any], creature: Creature | None = None) -> dict[str, Any]:
        target = self.target(system)
        hit = target.values(system, Owner.SECOND) if target else {}
        return self.scene(system) | hit | (creature or self.focus).values(system)

    def set(self, system: System[Any], name: str, value: Any) -> None:
        """Gives an input's new value to whoever remembers it. Call `settle` once the edit is over."""
        declared, target = system.declared[name], self.target(system)
        if declared.owner is Owner.HEIGHT:
            self.height = value
        elif declared.owner in (Owner.FIRST, Owner.CREATURE):
            self._edit(self.focus.id, system, declared, value)
        elif declared.owner is Owner.SECOND and target and (declared.stat != "size" or value in SIZES):
            self._edit(target.id, system, declared, value)
        else:
            if declared.owner is Owner.SECOND:
                self.aim_at(system, SOMEONE)
            self._change_scene(system, {name: value} | self._goes_with(system, declared, value))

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
        self._change_scene(system, {name: values[name] for name in self._scene(system)})
        self.aim_at(system, setup.target)
        for name, declared in system.declared.items():
            if declared.owner is Owner.HEIGHT and name in given:
                self.height = given[name]
        if with_faller:
            self.choose(list(setup.creatures))
            if self.focus.id == SOMEONE:
                self.someone = self.someone.like(system, values)

    def _scene(self, system: System[Any]) -> dict[str, Any]:
        if system not in self._scenes:
            values = system.complete(system.recall(read_texts(self.campaign.settings.get(f"scene/{system.id}"))))
            self._scenes[system] = {name: values[name] for name in values if system.declared[name].owner in _SCENE}
        return self._scenes[system]

    def _change_scene(self, system: System[Any], values: dict[str, Any]) -> None:
        self._scene(system).update(values)
        key = f"scene/{system.id}"
        self.campaign.settings.set(key, self.campaign.settings.get(key, {}) | system.write(values))

    def _goes_with(self, system: System[Any], declared: Input, value: Any) -> dict[str, Any]:
        """The other inputs of the scene that change with this one."""
        if isinstance(declared, Choice):
            return dict(declared.presets.get(value, {}))
        names = {each.stat: name for name, each in system.declared.items() if each.owner is Owner.SECOND}
        if declared.stat not in ("hp", "max_hp"):
            return {}
        scene = self._scene(system)
        body = _stretched(Creature("", scene[names["hp"]], scene[names["max_hp"]]), declared.stat, value)
        return {names["hp"]: body.hp, names["max_hp"]: body.max_hp}

    def _edit(self, id: int, system: System[Any], declared: Input, value: Any) -> None:
        if self._draft and (self._draft.before.id != id or self._draft.declared is not declared):
            self.settle()
        draft = Draft(self.campaign.creatures.get(id, self.someone), system, declared, value)
        if id == SOMEONE:
            self.someone = _stretched(self.someone, declared.stat, value) if declared.stat else draft.made(self.someone)
            return
        try:
            draft.made(draft.before)
        except InputError as error:
            raise InputError(str(error), declared.name) from error
        self._draft = draft


def _recalled(stored: dict[str, Any]) -> Creature:
    """Someone, with whichever of the stored figures are usable."""
    figures = {}
    for stat, declared in SHEET.items():
        with suppress(InputError):
            figures[stat] = declared.read(str(stored.get(stat)), GRID)
    someone = Creature("Someone", own=read_own(stored.get("own")), **figures)
    return replace(someone, hp=min(someone.hp, someone.max_hp))


def _stretched(creature: Creature, stat: str, value: Any) -> Creature:
    """Someone in no party has no fixed maximum: it rises with HP, and HP at the maximum follow it."""
    if stat == "hp":
        return replace(creature, hp=value, max_hp=max(creature.max_hp, value))
    if stat == "max_hp" and creature.hp == creature.max_hp:
        return replace(creature, hp=value, max_hp=value)
    return creature.with_stat(stat, value)
