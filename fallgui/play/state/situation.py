"""What the GM has set up: the height, who falls, and each tab's scene."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.creature import Creature, read_figures
from fallgui.campaign.records import Hazard, Setup, read_own, read_texts
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.errors import InputError
from fallgui.core.inputs import Measure
from fallgui.core.rules import System
from fallgui.core.units import GRID, Quantity, Scale, Units
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.scenes import Scenes, without_idle_stages
from fallgui.play.state.snapshot import Snapshot
from fallgui.play.state.what_if import WhatIf
from fallgui.storage.json_values import of_kind
from fallgui.systems.games import FIGURES, played_game, tracks_with
from fallgui.systems.shared.inputs import HEIGHT


class Situation:
    """What the GM has set up. Whatever lasts between runs is held in the settings, where each party has its own."""

    def __init__(self, campaign: Campaign, in_play: Callable[[], System]) -> None:
        self.campaign, self._in_play = campaign, in_play
        self.scenes = Scenes(campaign)
        self.dragging = False  # in the middle of an edit
        self._what_if, self._what_if_for = WhatIf(), SOMEONE
        self.recall()

    def recall(self) -> None:
        self._someones: dict[str, Creature] = {}  # by game
        self._what_if.clear()

    @property
    def someone(self) -> Creature:
        """Returns the faller who is in no party. Each game has its own, who starts with that game's usual figures."""
        sheet = self._in_play().sheet
        if sheet.game not in self._someones:
            self._someones[sheet.game] = _read_someone(self.campaign.settings.get(f"someone/{sheet.game}", {}), sheet)
        return self._someones[sheet.game]

    @someone.setter
    def someone(self, creature: Creature) -> None:
        game = self._in_play().sheet.game
        self._someones[game] = creature
        stored = {"figures": creature.figures, "own": creature.own, "choices": creature.choices}
        self.campaign.settings.set(f"someone/{game}", stored)

    @property
    def called_up(self) -> Hazard | None:
        """Returns the party's last hazard, with the set-up that it made."""
        if not (stored := self.campaign.party_settings.get("called-up", {})):
            return None
        name, system, note, dungeon = (of_kind(stored.get(key), "") for key in ("name", "system", "note", "dungeon"))
        setup = Setup(system, read_texts(stored.get("inputs")))
        return Hazard(name, setup, note, of_kind(stored.get("id"), 0), dungeon=dungeon)

    @called_up.setter
    def called_up(self, hazard: Hazard | None) -> None:
        stored = {key: getattr(hazard, key) for key in ("name", "note", "id", "dungeon")} if hazard else {}
        setup = {"system": hazard.setup.system, "inputs": dict(hazard.setup.inputs)} if hazard else {}
        self.campaign.party_settings.set("called-up", stored | setup)

    @property
    def height(self) -> Quantity:
        return _read_height(self.campaign.party_settings.get("height", ""))

    @height.setter
    def height(self, height: Quantity) -> None:
        self.campaign.party_settings.set("height", str(height))

    @property
    def units(self) -> Units:
        return Units.METRES if self.is_metric else self.chosen_units

    @property
    def is_metric(self) -> bool:
        """Returns whether the party's game itself measures in metres."""
        return self.height_input[0].unit == "m"

    @property
    def chosen_units(self) -> Units:
        return Units.METRES if self.campaign.party_settings.get("units") == Units.METRES else Units.FEET

    def set_units(self, units: Units) -> None:
        self.campaign.party_settings.set("units", units.value)
        declared, scale = self.height_input
        unit = scale.seen_unit(declared.unit, units)
        if (
            self.height.unit in (declared.unit, "m") or scale.counts_in
        ):  # any other stays, since each game counts it in its own way
            self.height = Quantity(scale.convert(self.height, unit), unit)

    @property
    def height_input(self) -> tuple[Measure, Scale]:
        """Returns the height input and the scale of the party's game, whose unit may be feet, yards or metres."""
        if game := played_game(self.campaign.party.game):
            declared = game.systems[0].declared["height"]
            assert isinstance(declared, Measure)
            return declared, game.systems[0].scale
        return HEIGHT, GRID

    def creature(self, id: int) -> Creature:
        return self.campaign.creatures.get(id) or self.someone

    @property
    def party(self) -> list[Creature]:
        """Returns everyone who is listed: the characters and then the monsters, living or dead."""
        return list(self.campaign.creatures.values())

    @property
    def living(self) -> list[Creature]:
        return [each for each in self.campaign.creatures.values() if each.alive]

    @property
    def characters(self) -> list[Creature]:
        """Returns the living characters, without any monsters."""
        return [each for each in self.living if each.in_party]

    @property
    def ticked(self) -> list[Creature]:
        """Returns the living creatures that are ticked. While Someone falls, nobody in the party counts as ticked."""
        return [each for each in self.living if each.ticked] if self.focus.id != SOMEONE else []

    @property
    def focus(self) -> Creature:
        """Returns the highlighted creature, whose sliders and charts the tabs show. It is never a dead one.

        If the only one who was ticked has died, it is Someone, so that nobody else falls in its place.
        """
        id = self.campaign.party_settings.get("focus", -1)
        if id == SOMEONE or (id in self.campaign.creatures and self.creature(id).alive):
            return self.creature(id)
        ticked = (each for each in self.campaign.creatures.values() if each.ticked and each.alive)
        has_died = any(each.ticked or each.id == id for each in self.campaign.creatures.values() if not each.alive)
        return next(ticked, None) or next(iter(() if has_died else self.living), self.someone)

    def look_at(self, id: int) -> None:
        self.campaign.party_settings.set("focus", id)

    def choose(self, ids: list[int]) -> None:
        """Makes these creatures the only ones that fall. If none of them is listed and alive, Someone falls."""
        chosen = [id for id in ids if id in self.campaign.creatures and self.creature(id).alive]
        if self.focus.id not in chosen:
            self.look_at(chosen[0] if chosen else SOMEONE)
        if chosen:
            self.campaign.tick({id: id in chosen for id in self.campaign.creatures})

    def is_ticked(self, creature: Creature) -> bool:
        return creature.ticked and creature.alive and self.focus.id != SOMEONE

    def fallers(self, system: System) -> list[Creature]:
        """Returns the creatures that a roll is for. Only a falling system takes more than one."""
        below = self.aimed_at(system)
        fallers = [each for each in self.ticked if each.id != below and system.falls] or [self.focus]
        first = self.campaign.party_settings.get("lands", SOMEONE) if below else SOMEONE
        return sorted(fallers, key=lambda each: each.id != first) if first else fallers

    def aimed_at(self, system: System) -> int:
        id: int = of_kind(self.campaign.party_settings.get("targets", {}).get(system.id), SOMEONE)
        return id

    def aim_at(self, system: System, id: int) -> None:
        settings = self.campaign.party_settings
        settings.set("targets", settings.get("targets", {}) | {system.id: id})

    @property
    def what_if(self) -> WhatIf:
        """Returns the what-if, which is cleared when the focus moves so that none goes on out of sight."""
        if (id := self.focus.id) != self._what_if_for:
            self._what_if_for = id
            self._what_if.clear()
        return self._what_if

    def scene(self, system: System) -> dict[str, Any]:
        """Returns the height and the tab's own inputs, without any creature's."""
        return {**self.scenes.values(system), **({"height": self.height} if "height" in system.declared else {})}

    def snapshot(self, system: System) -> Snapshot:
        fallers, focus, what_if = self.fallers(system), self.focus, self.what_if
        aimed = self.campaign.creatures.get(self.aimed_at(system))
        target = aimed if aimed and aimed.alive and aimed is not fallers[0] else None
        subject = fallers[0] if focus is target else focus
        copies = {each.id: copy for each in (subject, target) if each and (copy := what_if.copy_of(each)) is not each}
        scene, hazard = self.scene(system), self._hazard_name(system)
        note = self.called_up.note if hazard and self.called_up else ""
        shared = bool(self.campaign.settings.get("shared", True))
        return Snapshot(system, fallers, subject, target, copies, scene, self.height, hazard, self.units, shared, note)

    def setup(self, system: System) -> Setup:
        """Returns the scene alone, in the form that a hazard keeps."""
        return Setup(system.id, system.write(without_idle_stages(system, self.scene(system))))

    def _hazard_name(self, system: System) -> str:
        """Returns the name of the hazard that was called up, or "" if the scene is no longer as the hazard set it."""
        hazard = self.called_up
        return hazard.name if hazard and hazard.setup == self.setup(system) else ""


@lru_cache(maxsize=4)
def _read_height(text: str) -> Quantity:
    height: Quantity = HEIGHT.default
    with suppress(InputError):
        height = HEIGHT.read(text, GRID)
    return height


def _read_someone(stored: dict[str, Any], sheet: CreatureSheet) -> Creature:
    """Builds Someone from the stored settings, with whichever of the figures are usable."""
    own, choices = read_own(stored.get("own")), read_own(stored.get("choices"))
    figures = read_figures(stored.get("figures"))
    usual = {name: each.default for name, each in sheet.figures.items() if name in sheet.track_figures}
    usual = {name: value for name, value in (usual | dict(sheet.usual)).items() if value != FIGURES[name].default}
    someone = Creature("Someone", figures | (usual if usual.keys().isdisjoint(figures) else {}), own, choices=choices)
    for track in tracks_with(someone.figures):
        if isinstance(track.most, str):
            someone = someone.with_figure(track.most, track.maximum(someone.all_figures))
    return someone
