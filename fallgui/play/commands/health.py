"""Harm and healing from anything but a fall, and the end of conditions. A refused command raises InputError."""

import re
from collections.abc import Callable, Sequence

from fallgui.campaign.creature import Creature, figure_label
from fallgui.core.creatures.sheet import CreatureSheet, RollToLive
from fallgui.core.creatures.track import Track
from fallgui.core.dice import Rolling, Script, ThrowNeeded, Tray, read_dice
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import Number
from fallgui.core.units import GRID
from fallgui.play.commands.editing import Editing
from fallgui.play.commands.roller import Roller
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.log_entry import log_entry
from fallgui.play.rolls.participant import Participant
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.play.state.tabs import Tabs
from fallgui.report.log import dice_total
from fallgui.report.working import step_text
from fallgui.systems.healing import healed, without_conditions

MOST_POINTS = 10_000  # of one healing, or of one blow
_CHANGE = re.compile(r"\s*([-+−])([^/]*)")


class Health:
    def __init__(self, situation: Situation, tabs: Tabs, editing: Editing, roller: Roller, saving: Saving) -> None:
        self._situation, self._tabs, self._editing, self._roller = situation, tabs, editing, roller
        self._change = saving.change

    @property
    def sheet(self) -> CreatureSheet:
        return self._tabs.health_system.sheet

    def patients(self) -> list[Creature]:
        """Returns the creatures to heal: those that are ticked, or else all the living characters."""
        if patients := self._situation.ticked or self._situation.characters:
            return patients
        raise InputError("There is nobody alive to heal.")

    def victims(self) -> list[Creature]:
        """Returns the creatures to damage, which are those that are ticked."""
        if ticked := self._situation.ticked:
            return ticked
        raise InputError("Nobody is ticked. Tick whoever it is for.")

    def as_they_are_now(self, creatures: Sequence[Creature]) -> list[Creature]:
        """Returns those same creatures, which another window may have changed since they were picked."""
        ids = {each.id for each in creatures}
        if now := [each for each in self._situation.living if each.id in ids]:
            return now
        raise InputError("None of them is still here and alive.")

    def points(self, label: str, text: str) -> tuple[int, str]:
        """Reads a number of points, or rolls dice for it. Returns the points, and the working for the log."""
        if "d" not in text.lower():
            return int(Number(label, 1, 1, MOST_POINTS, help="").read(text, GRID)), ""
        dice, table = read_dice(text), Rolling(self._roller.chance)
        if dice.top > MOST_POINTS:
            raise InputError(f"{label} takes dice that come to at most {MOST_POINTS:,}, not {quoted(text)}.")
        return table.total(label, dice), step_text(table.steps[0])

    def heal(self, creatures: Sequence[Creature], points: int, working: str = "", other: Track | None = None) -> None:
        """Heals the creatures on the game's first track, or on `other` if that is given."""
        track, points = other or self.sheet.tracks[0], max(points, 0)

        def mended(creature: Creature) -> Creature:
            return creature.with_figures({track.name: healed(creature.all_figures, track, points, self._tabs.game)})

        healing = points if track == self.sheet.tracks[0] else 0
        self._editing.edit(f"Heal {points:,}", [each.id for each in creatures], mended, healing, working)

    def damage(self, creatures: Sequence[Creature], points: int, working: str = "") -> None:
        """Deals plain damage, which is logged and applied at once unless someone has to roll to live."""
        if points > MOST_POINTS:
            raise InputError(f"Damage takes at most {MOST_POINTS:,} points, not {points:,}.")
        system, situation, campaign = self._tabs.health_system, self._situation, self._situation.campaign
        parts = [Participant(each, situation.scene(system) | each.values(system)) for each in creatures]
        roll = GroupRoll(system, parts, Tray(Script()), situation.units, max(points, 0))
        roll.afterthoughts += [working] if working else []
        try:
            roll.run()
        except ThrowNeeded:
            self._roller.ask_to_finish(roll)
            return
        with self._change():
            campaign.apply(campaign.log.add(log_entry(roll)), roll.injuries(campaign.creatures), "Damage")

    def type_track(self, id: int, track: Track, text: str) -> None:
        """Changes a creature's track by what the GM typed in its cell.

        `-6` and `+6` subtract and add. `20` and `=-6` set the track, and `27/32` sets its maximum too.
        """
        creature = self._situation.creature(id)
        if not (change := _CHANGE.fullmatch(text)):
            self._editing.edit_one(id, lambda each: self._with_track(each, track, text.strip().removeprefix("=")))
            return
        creature.require_alive()
        heals = (change[1] == "+") != track.counts_up
        points, working = self.points("Healing" if heals else "Damage", change[2])
        if heals:
            self.heal([creature], points, working, track)
        elif track.counts_up:
            self._editing.edit_one(id, lambda each: self._counted_up(each, track, points))
        else:
            self.damage([creature], points, working)

    def _counted_up(self, creature: Creature, track: Track, points: int) -> Creature:
        count = track.shown(creature.all_figures) + points
        count = min(count, track.maximum(creature.all_figures)) if track.is_marked else count
        return self._with_track(creature, track, str(count))

    def _with_track(self, creature: Creature, track: Track, text: str) -> Creature:
        sheet = self.sheet
        declared, (now, slash, most) = sheet.figures, text.partition("/")
        if slash and isinstance(track.most, str):
            creature = creature.with_figure(track.most, declared[track.most].read(most, GRID))
        elif slash and most.strip() != str(track.maximum(creature.all_figures)):
            raise InputError(f"The game sets the maximum for {track.noun}. Type only the current number.")
        return creature.with_figure(track.name, sheet.read_track(track, now, creature.all_figures), declared)

    def rest(self) -> None:
        """Gives the living characters a full rest.

        It mends the tracks that their rows show, and ends whatever conditions any game's harm to those has left.
        """
        sheets = (self.sheet, self._tabs.row_system.sheet)

        def rested(creature: Creature) -> Creature:
            return self._cleared(creature).with_figures(
                {k: v for sheet in sheets for k, v in sheet.rested(creature.all_figures).items()}
            )

        with self._change():
            self._situation.campaign.edit("Full rest", [each.id for each in self._situation.characters], rested)

    def _cleared(self, creature: Creature) -> Creature:
        return creature.without_carried().with_figures(without_conditions(creature.figures, self.sheet.tracks[0]))

    def clear(self, ids: Sequence[int], condition: str) -> None:
        label = f"Clear {figure_label(condition)}"
        self._editing.edit(label, ids, lambda each: each.with_figures({condition: None}))

    def lower(self, id: int, condition: str) -> None:
        """Lowers a condition that has a count by 1."""
        label = f"Lower {figure_label(condition)}"
        self._editing.edit(
            label, [id], lambda each: each.with_figures({condition: max(each.figures.get(condition, 0) - 1, 0) or None})
        )

    def record(self, id: int, roll: RollToLive) -> None:
        rolled = {}
        if roll.rolls:
            name, dice = roll.rolls
            rolled[name] = max(
                dice_total(self._roller.roll_dice(dice(self._situation.creature(id).all_figures))) or 0, 1
            )
        self._editing.edit(
            roll.label, [id], lambda each: each.with_figures({**roll.changes(each.all_figures), **rolled})
        )

    def revive(self, id: int) -> None:
        sheet, label = self.sheet, f"Revive {self._situation.creature(id).name}"
        with self._change():
            self._situation.campaign.edit(
                label, [id], lambda each: self._cleared(each).with_figures(sheet.revived(each.all_figures))
            )

    def ways_to_apply(self, total: int) -> dict[str, Callable[[], None]]:
        """Returns the commands that a roll of the dice box can be used for, by their labels."""
        points = max(total, 0)
        return {
            f"{points:,} damage to whoever is ticked": lambda: self.damage(self.victims(), points),
            f"Half: {points // 2:,} damage to whoever is ticked": lambda: self.damage(self.victims(), points // 2),
            f"Heal the ticked by {points:,}": lambda: self.heal(self.victims(), points),
        }
