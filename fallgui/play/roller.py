"""A roll from start to finish: throwing or asking for the dice, logging it, changing it, applying it."""

from typing import Any

from fallgui.campaign.campaign import HarmChanged
from fallgui.campaign.records import LogEntry
from fallgui.core.dice import Dice
from fallgui.core.dice_sources import Ask, DiceSource, Script, ThrowNeeded, by_chance
from fallgui.core.errors import InputError, quoted
from fallgui.core.notes import Example
from fallgui.core.numbers import read_number
from fallgui.play.events import Events
from fallgui.play.group_roll import GroupRoll
from fallgui.play.log_entry import log_entry
from fallgui.play.saving import Saving
from fallgui.play.situation import Situation
from fallgui.play.tabs import Tabs
from fallgui.report.log import dice_entry
from fallgui.report.working import damage_text


class Roller:
    """Whatever is refused on the way becomes `problem`, and the roll stays as it was."""

    def __init__(self, situation: Situation, tabs: Tabs, saving: Saving, events: Events) -> None:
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
        self._afterthoughts: list[str] = []
        events.stored.connect(self._follow_the_log)

    @property
    def shared(self) -> bool:
        """Whether those who take the same dice share one damage roll."""
        return bool(self._campaign.settings.get("shared", True))

    def share(self, shared: bool) -> None:
        with self._saving.change():
            self._campaign.settings.set("shared", shared)

    @property
    def can_apply(self) -> bool:
        return bool(self.current and not self.asking and not self.applied and self.current.wounds())

    @property
    def can_undo(self) -> bool:
        """Whether Undo would take back this roll, and not something done since."""
        done = self._campaign.history.done
        return self.applied and bool(done) and done[-1].edits[-1].table == "log"

    @property
    def is_current(self) -> bool:
        """Whether the result is for the system and height that are now set."""
        return self._rolled_for == (self._tabs.system, self._situation.height)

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
        self._show_its_tab()
        self._note, self._rolled_for = note, (system, self._situation.height)
        self.current, self.asking, self.applied, self._entry, self._afterthoughts = None, None, False, 0, []
        try:
            self.current = GroupRoll(self._situation, system, source, shared=self.shared)
        except InputError as error:
            self._report(str(error))
        else:
            self._go_on(self.current)

    def _show_its_tab(self) -> None:
        """Compare and Prep have no room for a result."""
        if self._tabs.on_a_tool:
            self._tabs.show(self._tabs.system.id)

    def give(self, text: str) -> None:
        """The GM's own total for the dice that were asked for."""
        if self.current and self.asking:
            total = read_number(text)
            if not isinstance(total, int):
                self._report(f"{self.asking.accepts}, not {quoted(text)}.")
                return
            self.current.tray.source = Script([total])
            self._go_on(self.current)

    def roll_the_rest(self) -> None:
        if self.current:
            self.current.tray.source = self.chance
            self._go_on(self.current)

    def amend(self, index: int, name: str, value: Any) -> None:
        """Changes one creature's input, and works the result out again from the same dice."""
        if not (roll := self.current) or self.applied:
            return
        declared, was = roll.system.declared[name], roll.casualties(index)[0]
        try:
            roll.amend(index, name, value)
        except InputError as error:
            self._report(str(error))
            return
        change = f"{declared.label}: {declared.show(value)}"
        self._afterthoughts.append(f"After the roll, {was.name} changed to {change}. It was {damage_text(was.injury)}.")
        self._go_on(roll)

    def apply(self) -> None:
        if not (roll := self.current) or not self.can_apply:
            return
        self._show_its_tab()
        try:
            with self._saving.change():
                self._campaign.apply(self._entry, roll.wounds())
        except HarmChanged as error:
            roll.take_harm_from(self._campaign)
            self._go_on(roll)
            self._report(f"{error} This is the same roll for the party as it is now. Apply it again.")
        except InputError as error:
            self._report(str(error))
        else:
            self._report("")

    def dismiss(self) -> None:
        self.current = self.asking = None
        self._report("")

    def roll_dice(self, dice: Dice) -> LogEntry:
        """Any dice, for the log alone."""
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
        """Before the roll is shown."""
        entry = log_entry(roll, self._afterthoughts)
        with self._saving.change():
            if self._entry:
                self._campaign.log.rework(self._entry, entry)
            else:
                self._entry = self._campaign.log.add(entry._replace(note=self._note))

    def _follow_the_log(self) -> None:
        """Undo, or a backup that is restored, can change whether the roll is applied or is there at all."""
        if not self.current or not self._entry:
            return
        entry = self._campaign.log.entry(self._entry)
        if entry is None:
            self.dismiss()
        elif entry.applied != self.applied:
            self.applied = entry.applied
            self._events.roll_changed.emit()

    def _report(self, problem: str) -> None:
        self.problem = problem
        self._events.roll_changed.emit()
