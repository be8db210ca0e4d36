"""A roll from start to finish: throwing or asking for the dice, logging it, changing it, applying it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from fallgui.campaign.creature import Creature
from fallgui.campaign.records import LogEntry
from fallgui.core.dice import Dice, DiceSource, Script, ThrowNeeded, Tray, by_chance
from fallgui.core.errors import InputError, quoted
from fallgui.core.numbers import read_number
from fallgui.core.rules import Example, Injury, System
from fallgui.play.commands.choices import FallChoices
from fallgui.play.commands.endings import Endings, Lasting
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.log_entry import UNFINISHED, harm_lines, log_entry, unfinished_entry
from fallgui.play.rolls.replay import replayed
from fallgui.play.state.current_roll import CurrentRoll
from fallgui.play.state.events import Events
from fallgui.play.state.rules import Rules
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.play.state.tabs import Tabs
from fallgui.report.log import dice_entry


class Roller:
    """Runs the current roll. If a step is refused, the reason goes in its `problem` and it stays as it was."""

    def __init__(
        self,
        current: CurrentRoll,
        situation: Situation,
        rules: Rules,
        tabs: Tabs,
        choices: FallChoices,
        endings: Endings,
        saving: Saving,
        events: Events,
    ) -> None:
        self._current, self._rules, self._choices = current, rules, choices
        self._endings = endings
        self._lasting: Lasting | None = None  # what ends with the current roll
        self._situation, self._tabs, self._saving, self._events = situation, tabs, saving, events
        self._campaign = situation.campaign
        self.chance = by_chance()
        events.campaign_changed.connect(self._follow_the_log)

    def share(self, shared: bool) -> None:
        """Sets whether creatures that take the same dice share one damage roll."""
        with self._saving.change():
            self._campaign.settings.set("shared", shared)

    def roll(self) -> None:
        self._start(self.chance)

    def ask_for_dice(self) -> None:
        """Starts a roll with the GM's own dice. Everyone's saves are asked for first, if there are any."""
        self._start(Script(), saves_first=True)

    def replay(self, example: Example) -> None:
        self._start(Script(example.rolls), f"Worked example: {example.title}")

    def _start(self, source: DiceSource, note: str = "", *, saves_first: bool = False) -> None:
        with self._events.command():
            self._saving.catch_up()
            now = self._situation.snapshot(self._tabs.system)
            if not now.system.deals_damage:
                return
            parts = [now.part_of(each) for each in now.fallers]
            try:
                roll = GroupRoll(now.system, parts, Tray(source, shared=now.shared), now.units)
            except InputError as error:
                self._take_up(None)
                self.report(str(error))
                return
            self._take_up(roll)
            self._current.note, self._lasting = note or now.hazard, self._endings.lasting(now.system)
            try:
                checks = roll.opening_checks() if saves_first else []
            except InputError:  # rolling says why
                checks = []
            if any(checks):
                self._current.wants_saves = checks
                self.report("")
            else:
                self.go_on(roll)

    def give_saves(self, typed: Mapping[tuple[int, str], str], *, are_totals: bool = True) -> None:
        """Takes the saves that were asked for, by participant and label, and rolls those that are blank.

        Each is a result such as "s" or "failed", or else a number: the total that is called out, or what the dice show.
        """
        current, roll = self._current, self._current.roll
        if not (roll and current.wants_saves):
            return
        try:
            roll.take_saves(current.wants_saves, typed, self.chance, are_totals=are_totals)
        except InputError as error:
            self.report(str(error))
            return
        current.wants_saves = []
        self.go_on(roll)

    def _take_up(self, roll: GroupRoll | None, entry: int = 0) -> None:
        self._log_if_unfinished()
        self._show_its_tab()
        self._current.begin(roll, entry)
        self._lasting = None

    def ask_to_finish(self, roll: GroupRoll) -> None:
        """Takes over a roll of plain damage after which someone has to roll to live, and asks for those dice."""
        with self._events.command():
            self._take_up(roll)
            self.go_on(roll)

    def _show_its_tab(self) -> None:
        """Leaves Compare or Prep for the tab of the system in play, since they have no room for a result."""
        if self._tabs.on_a_tool:
            self._tabs.show(self._tabs.system.id)

    def give(self, text: str, *, with_bonus: bool = False) -> None:
        """Takes the GM's own total for the dice that were asked for.

        The total is that of the bare dice or, with `with_bonus`, the one that the player calls out. A check's total
        that is more than its dice can show is taken to include the bonus. Dice that are left blank are rolled.
        """
        roll, ask = self._current.roll, self._current.asking
        if not (roll and ask):
            return
        if not text.strip():
            thrown = [self.chance(ask)]
            roll.tray.source = lambda next_one: thrown.pop() if thrown else Script()(next_one)
            self.go_on(roll)
            return
        if not isinstance(total := read_number(text), int):
            accepts = f"{ask.label} takes a whole number" if with_bonus else ask.accepts
            self.report(f"{accepts}, not {quoted(text)}.")
            return
        with_bonus = with_bonus or (ask.bonus is not None and total > ask.pool.most)
        roll.tray.source = Script([total], with_bonus=with_bonus)
        self.go_on(roll)

    def roll_the_rest(self) -> None:
        if roll := self._current.roll:
            roll.tray.source = self.chance
            self.go_on(roll)

    def choose(self, system: System, creatures: Sequence[Creature], name: str, value: Any) -> None:
        """Makes a choice for this fall, and amends its roll if that is waiting. Raises InputError if it is refused."""
        current, ids = self._current, {each.id for each in creatures}
        with self._events.command():
            self._choices.make(system, creatures, name, value)
            is_waiting = current.is_for_this_fall and not (current.applied or current.is_from_the_log)
            if (roll := current.roll) and roll.system is system and is_waiting:
                self._lasting = self._lasting and self._lasting._replace(made=self._choices.made(system))
                self.amend([index for index, part in enumerate(roll.parts) if part.creature.id in ids], name, value)

    def amend(self, indexes: Sequence[int], name: str, value: Any) -> None:
        """Changes an input of those participants, and works the result out again from the same dice."""
        if not (roll := self._current.roll) or self._current.applied:
            return
        try:
            for index in indexes:
                roll.amend(index, name, value)
        except InputError as error:
            self.report(str(error))
        else:
            self.go_on(roll)

    def apply(self) -> None:
        current = self._current
        if not (roll := current.roll) or not current.can_apply:
            return
        with self._events.command():
            self._show_its_tab()
            self._saving.resume()  # another window may have hurt someone
            if current.roll is not roll or not current.can_apply:
                return
            try:
                self._catch_up(roll)
                with self._saving.change():
                    self._campaign.apply(current.entry, current.injuries)
            except InputError as error:
                self.report(str(error))
            else:
                was_on_the_table = current.is_for_this_fall
                if self._lasting:
                    self._endings.end(current.entry, self._lasting)
                if was_on_the_table:
                    current.note_the_ending()
                self.report("")

    def _catch_up(self, roll: GroupRoll) -> None:
        """Works the roll again for the party as it is now. Raises InputError if the GM has not seen that result."""
        current = self._current
        what_if, shown = any(part.what_if for part in roll.parts), current.injuries
        # A roll from the log met the defences of its own moment, such as a rage that has since ended.
        changed = roll.catch_up(self._campaign.creatures, defences=not current.is_from_the_log)
        if changed or what_if:
            self.go_on(roll)
            if current.asking or current.problem or _seen(current.injuries) != _seen(shown):
                why = "That roll was for a what-if." if what_if else f"{changed[0]} has changed since the roll."
                raise InputError(
                    current.problem
                    or f"{why} These are the same dice, for the party as it is now. Press Apply again to accept them."
                )

    def apply_logged(self, entry: LogEntry) -> None:
        """Applies a logged roll that was closed or undone. Raises InputError if it cannot be worked again."""
        with self._events.command():
            if (self._current.roll and entry.id == self._current.entry) or self._reopen(entry):
                self.apply()

    def carry_on_with(self, entry: LogEntry) -> None:
        """Shows again the roll that was waiting when the window crashed, as though it had just been made."""
        current = self._current
        with self._events.command():
            if self._reopen(entry):
                current.is_from_the_log = False

    def _reopen(self, entry: LogEntry) -> bool:
        """Shows a logged roll's result again, and returns whether it is just as it was logged."""
        roll = replayed(entry.replay, self._rules.systems, self._situation.units)
        with suppress(ThrowNeeded):
            roll.run()
        if roll.rolls and not roll.injuries(self._campaign.creatures):
            raise InputError("Nobody in that roll is still here and alive.")
        self._take_up(roll, entry.id)
        if roll.damage is None:
            self._lasting = self._endings.of_an_earlier(roll)
        if entry.result == UNFINISHED:
            self.go_on(roll)
            return False
        # Only the harm is compared, since a figure such as a push is worded in the units of its day.
        if not roll.rolls or not set(harm_lines(roll)) <= set(entry.result.splitlines()):
            self.go_on(roll)
            self.report("Its rule has changed since the roll. This is what the same dice give now.")
            return False
        self.report("")
        return True

    def dismiss(self) -> None:
        """Closes the roll, which stays in the log. Its scene and its choices stay for the next roll."""
        current = self._current
        with self._events.command():
            self._log_if_unfinished()
            current.roll, current.asking, current.wants_saves = None, None, []
            self.report("")

    def _log_if_unfinished(self) -> None:
        current, roll = self._current, self._current.roll
        if roll and current.asking and not current.entry and (roll.tray.thrown or roll.damage is not None):
            entry = unfinished_entry(roll)
            if entry.replay:
                with self._saving.change():
                    current.entry = self._campaign.log.add(entry)

    def roll_dice(self, dice: Dice) -> LogEntry:
        """Rolls any dice and returns their new log entry. The roll affects no creature."""
        entry = dice_entry(dice, self.chance)
        with self._saving.change():
            self._campaign.log.add(entry)
        return entry

    def go_on(self, roll: GroupRoll) -> None:
        """Throws or asks for whatever dice the roll still needs, and logs it once they are all in."""
        current = self._current
        if current.wants_saves:
            typed = current.typed_saves
            with self._events.command():
                self._start(Script(), saves_first=True)  # a choice may have changed which there are
                current.typed_saves.update(typed)
            return
        with self._events.command():
            try:
                roll.run()
                current.asking = None
                self._log(log_entry(roll))
            except ThrowNeeded as needed:
                current.asking = needed.ask
            except InputError as error:
                if not current.asking:
                    current.roll = None
                self.report(str(error))
                return
            self.report("")

    def _log(self, entry: LogEntry) -> None:
        """Adds the roll to the log, or updates its entry. This happens before the roll is shown."""
        current = self._current
        with self._saving.change():
            if current.entry:
                self._campaign.log.rework(current.entry, entry)
                self._campaign.history.forget_undone("log", current.entry)  # or Redo would apply it as it was
            else:
                current.entry = self._campaign.log.add(entry._replace(note=current.note))

    def _follow_the_log(self) -> None:
        """Keeps the current roll in step with the log.

        Undo, or restoring a backup, can change whether the roll is applied or is there at all.
        """
        current = self._current
        if current.roll and not current.is_for_this_party:
            current.roll, current.asking, current.wants_saves = None, None, []
            self.report("")
        if not current.roll or not current.entry:
            return
        entry = self._campaign.log.entry(current.entry)
        if entry is None:
            self.dismiss()
        elif entry.applied != current.applied:
            current.applied = entry.applied
            self._events.announce(self._events.roll_changed)

    def report(self, problem: str) -> None:
        self._current.problem = problem
        self._events.announce(self._events.roll_changed)


def _seen(injuries: Mapping[int, Injury]) -> dict[int, object]:
    """Returns the part of each injury that the GM has seen: each figure that it writes, before and after."""
    return {
        id: (each.after, [each.before.get(name) for name in each.after], each.gains) for id, each in injuries.items()
    }
