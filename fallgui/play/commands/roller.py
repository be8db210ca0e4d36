"""A roll from start to finish: throwing or asking for the dice, logging it, changing it, applying it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from fallgui.campaign.campaign import Wound
from fallgui.campaign.creature import Creature
from fallgui.campaign.records import LogEntry
from fallgui.core.dice.pools import Dice
from fallgui.core.dice.sources import Ask, DiceSource, Script, ThrowNeeded, Tray, by_chance
from fallgui.core.errors import InputError, quoted
from fallgui.core.numbers import read_number
from fallgui.core.rules.notes import Example
from fallgui.core.rules.system import System
from fallgui.play.commands.choices import FallChoices, Made
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.log_entry import UNFINISHED, harm_lines, log_entry, unfinished_entry
from fallgui.play.rolls.replay import replayed
from fallgui.play.state.events import Events
from fallgui.play.state.rules import Rules
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.play.state.tabs import Tabs
from fallgui.report.log import dice_entry


class Roller:
    """Runs the current roll. If a step is refused, the reason goes in `problem` and the roll stays as it was."""

    def __init__(
        self, situation: Situation, rules: Rules, tabs: Tabs, choices: FallChoices, saving: Saving, events: Events
    ) -> None:
        self._rules, self._choices = rules, choices
        self._situation, self._tabs, self._saving, self._events = situation, tabs, saving, events
        self._campaign = situation.campaign
        self.chance = by_chance()
        self.current: GroupRoll | None = None
        self.asking: Ask | None = None  # the dice that the GM is to throw next
        self.problem = ""
        self.applied = False
        self._entry = 0  # in the log, once all the dice are thrown
        self._note = ""
        self._rolled_for: object = None
        self._made: Made = {}  # the choices that end with this roll
        self._is_from_the_log = False
        self._is_left = False  # the GM has moved on from it
        self._party: object = None  # the one that it is for
        events.stored.connect(self._follow_the_log)

    @property
    def _open_party(self) -> object:
        return self._campaign.era, self._campaign.party.id

    @property
    def waiting(self) -> int:
        """Returns the id in the log of the roll that awaits Apply, or 0 if none does."""
        return self._entry if self.can_apply else 0

    @property
    def shared(self) -> bool:
        """Returns whether creatures that take the same dice share one damage roll."""
        return bool(self._campaign.settings.get("shared", True))

    def share(self, shared: bool) -> None:
        with self._saving.change():
            self._campaign.settings.set("shared", shared)

    @property
    def can_apply(self) -> bool:
        return bool(
            self.current and not self.asking and not self.applied and self.current.wounds(self._campaign.creatures)
        )

    @property
    def can_undo(self) -> bool:
        """Returns whether Undo would take back this roll, and not something done since."""
        done = self._campaign.history.done
        return self.applied and bool(done) and done[-1].edits[-1][:2] == ("log", self._entry)

    @property
    def is_current(self) -> bool:
        """Returns whether the result is for the system and height that are now set."""
        return self._rolled_for == (self._tabs.system, self._situation.height)

    @property
    def is_on_show(self) -> bool:
        """Returns whether the result should be shown.

        A result that is not waiting for the GM is hidden once they move on to another fall.
        """
        if self.problem or self.asking or self.can_apply:
            return True
        self._is_left = self._is_left or self._situation.dragging or not self.is_current
        return self.current is not None and not self._is_left

    def roll(self) -> None:
        self._start(self.chance)

    def ask_for_dice(self) -> None:
        self._start(Script())

    def replay(self, example: Example) -> None:
        self._start(Script(example.rolls), f"Worked example: {example.title}")

    def _start(self, source: DiceSource, note: str = "") -> None:
        self._saving.catch_up()
        system = self._tabs.system
        if not system.deals_damage:
            return
        situation = self._situation
        try:
            parts = situation.participants(system, situation.fallers(system), explored=True)
            roll = GroupRoll(system, parts, Tray(source, shared=self.shared), situation.units)
        except InputError as error:
            self._take_up(None)
            self._report(str(error))
            return
        self._take_up(roll)
        self._note, self._made = note or situation.hazard_name(system), self._choices.made(system)
        self._go_on(roll)

    def _take_up(self, roll: GroupRoll | None, entry: int = 0) -> None:
        self._log_if_unfinished()
        self._show_its_tab()
        self.current, self.asking, self.applied, self._entry = roll, None, False, entry
        self._note, self._made, self._party, self._is_left = "", {}, self._open_party, False
        self._rolled_for, self._is_from_the_log = (self._tabs.system, self._situation.height), bool(entry)

    def ask_to_finish(self, roll: GroupRoll) -> None:
        """Takes over a roll of plain damage after which someone has to roll to live, and asks for those dice."""
        self._take_up(roll)
        self._go_on(roll)

    def _show_its_tab(self) -> None:
        """Leaves Compare or Prep for the tab of the system in play, since they have no room for a result."""
        if self._tabs.on_a_tool:
            self._tabs.show(self._tabs.system.id)

    def give(self, text: str, *, with_bonus: bool = False) -> None:
        """Takes the GM's own total for the dice that were asked for.

        The total is that of the bare dice or, with `with_bonus`, the one that the player calls out. A check's total
        that is more than its dice can show is taken to include the bonus.
        """
        if not (self.current and self.asking):
            return
        if not isinstance(total := read_number(text), int):
            accepts = f"{self.asking.label} takes a whole number" if with_bonus else self.asking.accepts
            self._report(f"{accepts}, not {quoted(text)}.")
            return
        with_bonus = with_bonus or (self.asking.bonus is not None and total > self.asking.pool.most)
        self.current.tray.source = Script([total], with_bonus=with_bonus)
        self._go_on(self.current)

    def roll_the_rest(self) -> None:
        if self.current:
            self.current.tray.source = self.chance
            self._go_on(self.current)

    def choose(self, system: System, creatures: Sequence[Creature], name: str, value: Any) -> None:
        """Makes a choice for this fall, and amends its roll if that is waiting. Raises InputError if it is refused."""
        self._choices.make(system, creatures, name, value)
        roll, ids = self.current, {each.id for each in creatures}
        if roll and roll.system is system and self.is_current and not (self.applied or self._is_from_the_log):
            self._made = self._choices.made(system)
            self.amend([index for index, part in enumerate(roll.parts) if part.creature.id in ids], name, value)

    def amend(self, indexes: Sequence[int], name: str, value: Any) -> None:
        """Changes an input of those participants, and works the result out again from the same dice."""
        if not (roll := self.current) or self.applied:
            return
        try:
            for index in indexes:
                roll.amend(index, name, value)
        except InputError as error:
            self._report(str(error))
        else:
            self._go_on(roll)

    def apply(self) -> None:
        if not (roll := self.current) or not self.can_apply:
            return
        self._show_its_tab()
        self._saving.resume()  # another window may have hurt someone
        if self.current is not roll or not self.can_apply:
            return
        what_if, shown = any(part.what_if for part in roll.parts), roll.wounds(self._campaign.creatures)
        # A roll from the log met the defences of its own moment, such as a rage that has since ended.
        changed = roll.catch_up(self._campaign.creatures, defences=not self._is_from_the_log)
        if changed or what_if:
            self._go_on(roll)
            if self.asking or self.problem or _harm(roll.wounds(self._campaign.creatures)) != _harm(shown):
                why = "That roll was for a what-if." if what_if else f"{changed[0]} has changed since the roll."
                self._report(
                    self.problem
                    or f"{why} These are the same dice, for the party as it is now. Press Apply again to accept them."
                )
                return
        try:
            with self._saving.change():
                self._campaign.apply(self._entry, roll.wounds(self._campaign.creatures))
        except InputError as error:
            self._report(str(error))
        else:
            self._choices.end(roll.system, self._made)
            self._report("")

    def apply_logged(self, entry: LogEntry) -> None:
        """Applies a logged roll that was closed or undone. Raises InputError if it cannot be worked again."""
        if (self.current and entry.id == self._entry) or self._reopen(entry):
            self.apply()

    def carry_on_with(self, entry: LogEntry) -> None:
        """Shows again the roll that was waiting when the window crashed. Its choices still end with it."""
        if self._reopen(entry) and self.current:
            self._made, self._is_from_the_log = self._choices.made(self.current.system), False

    def _reopen(self, entry: LogEntry) -> bool:
        """Shows a logged roll's result again, and returns whether it is just as it was logged."""
        roll = replayed(entry.replay, self._rules.systems, self._situation.units)
        with suppress(ThrowNeeded):
            roll.run()
        if roll.rolls and not roll.wounds(self._campaign.creatures):
            raise InputError("Nobody in that roll is still here and alive.")
        self._take_up(roll, entry.id)
        if entry.result == UNFINISHED:
            self._go_on(roll)
            return False
        # Only the harm is compared, since a figure such as a push is worded in the units of its day.
        if not roll.rolls or not set(harm_lines(roll)) <= set(entry.result.splitlines()):
            self._go_on(roll)
            self._report("Its rule has changed since the roll. This is what the same dice give now.")
            return False
        self._report("")
        return True

    def dismiss(self) -> None:
        """Closes the roll, which stays in the log, and ends its choices.

        If no die was thrown, the choices stay for the next roll.
        """
        self._log_if_unfinished()
        roll, self.current, self.asking = self.current, None, None
        if roll and self._entry and not self.applied:
            self._choices.end(roll.system, self._made)
        self._report("")

    def _log_if_unfinished(self) -> None:
        roll = self.current
        if roll and self.asking and not self._entry and (roll.tray.thrown or roll.damage is not None):
            entry = unfinished_entry(roll)
            if entry.replay:
                with self._saving.change():
                    self._entry = self._campaign.log.add(entry)

    def roll_dice(self, dice: Dice) -> LogEntry:
        """Rolls any dice and returns their new log entry. The roll affects no creature."""
        entry = dice_entry(dice, self.chance)
        with self._saving.change():
            self._campaign.log.add(entry)
        return entry

    def _go_on(self, roll: GroupRoll) -> None:
        try:
            roll.run()
            self.asking = None
            self._log(roll)
        except ThrowNeeded as needed:
            self.asking = needed.ask
        except InputError as error:
            if not self.asking:
                self.current = None
            self._report(str(error))
            return
        self._report("")

    def _log(self, roll: GroupRoll) -> None:
        """Adds the roll to the log, or updates its entry. This happens before the roll is shown."""
        entry = log_entry(roll)
        with self._saving.change():
            if self._entry:
                self._campaign.log.rework(self._entry, entry)
            else:
                self._entry = self._campaign.log.add(entry._replace(note=self._note))

    def _follow_the_log(self) -> None:
        """Keeps the current roll in step with the log.

        Undo, or restoring a backup, can change whether the roll is applied or is there at all.
        """
        if self.current and self._party != self._open_party:
            self.current = self.asking = None
            self._report("")
        if not self.current or not self._entry:
            return
        entry = self._campaign.log.entry(self._entry)
        if entry is None:
            self._made = {}
            self.dismiss()
        elif entry.applied != self.applied:
            self.applied = entry.applied
            if not self.applied:
                self._choices.bring_back(self.current.system, self._made)
            self._events.roll_changed.emit()

    def _report(self, problem: str) -> None:
        self.problem = problem
        self._events.roll_changed.emit()


def _harm(wounds: Mapping[int, Wound]) -> dict[int, object]:
    """Returns the part of each wound that the GM has seen: each figure that it writes, before and after."""
    return {id: (after, [before.get(name) for name in after], gains) for id, (before, after, gains) in wounds.items()}
