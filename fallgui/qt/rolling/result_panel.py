"""The roll's result: each creature's working, harm and conditions. With the GM's own dice, it asks for them."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QMenu, QPushButton, QWidget

from fallgui.core.creature_sheet import CreatureSheet
from fallgui.core.harm import DEAD, DOWN
from fallgui.core.inputs import Choice, Input, Switch
from fallgui.core.rolling import Step
from fallgui.play.group_roll import Casualty, GroupRoll
from fallgui.play.log_entry import scene_text
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.rolling.dice_prompt import DicePrompt
from fallgui.qt.widgets import theme
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.report import words, working
from fallgui.report.answer import settings
from fallgui.report.tracks import change_text

MOST_ROWS = 24


class ResultPanel(QFrame):
    """A `compact` one gives each of a group one line, with its working in a tooltip."""

    def __init__(self, model: AppModel, *, compact: bool = False) -> None:
        super().__init__()
        self._compact = compact
        self._roller = roller = model.play.roller
        self.setProperty("card", True)
        self.title = widgets.label(bold=True, wrap=True)
        self.apply = widgets.button(
            "Apply", model.apply, primary=True, tip="Put the harm on the creatures (Ctrl+Enter)"
        )
        self.undo = widgets.button("Undo", lambda: model.attempt(model.play.undo), tip="Ctrl+Z")
        self.problem = widgets.label(ink="error", wrap=True)
        self.prompt = DicePrompt(roller)
        self._rows = widgets.scrolling(QWidget())
        self._rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows.viewport().setAutoFillBackground(False)
        self.changes: list[QPushButton] = []
        self._shown: object = None  # the rolls that the rows are for
        head = widgets.row((self.title, 1), self.undo, self.apply, widgets.button("Close", roller.dismiss, tip="Esc"))
        self.setLayout(widgets.column(head, self.prompt, self.problem, self._rows, widgets.STRETCH, margin=10))
        model.roll_changed.connect(self.refresh)
        model.stored.connect(self._offer_undo)

    def _offer_undo(self) -> None:
        self.undo.setVisible(self._roller.can_undo)

    def refresh(self) -> None:
        roller, roll = self._roller, self._roller.current
        self.setVisible(bool(roll or roller.problem))
        widgets.show_text(self.problem, roller.problem)
        # It keeps its place once it is used, so that a second click there does not land on Undo.
        self.apply.setVisible(roller.can_apply or bool(roll and roller.applied))
        self.apply.setEnabled(roller.can_apply)
        self.apply.setText("Applied" if roller.applied else "Apply")
        self._offer_undo()
        self.prompt.setVisible(roller.asking is not None)
        self._rows.setVisible(bool(roll and not roller.asking))
        if roll is None:
            self.title.setText("No roll")
            return
        shared = " · one roll for all" if roll.tray.shared and len(roll.parts) > 1 else ""
        title = f"{words.isolated(roll.system.tab)} · {scene_text(roll)}{'' if self._compact else shared}"
        self.title.setText(title if roll.damage is None else scene_text(roll))
        if roller.asking:
            ask = roller.asking
            whose = "Everyone" if ask.can_be_shared and shared else words.isolated(roll.parts[roll.turn].creature.name)
            self.prompt.ask(whose, ask)
        else:
            if roll.rolls is not self._shown:
                self._shown = roll.rolls
                self._show_rows(roll)
            for change in self.changes:
                change.setEnabled(not roller.applied)

    def _show_rows(self, roll: GroupRoll) -> None:
        room = self.window().findChild(QWidget, "centre") or self.window()
        narrow = self._compact or room.width() < widgets.chars(100)
        focused = next((place for place, each in enumerate(self.changes) if each.hasFocus()), None)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(1 if self._is_brief(roll) else 3)
        grid.setColumnStretch(2, 1)
        self.changes = []
        for index in range(min(len(roll.rolls), MOST_ROWS)):
            self._add_row(grid, roll, index, narrow)
        if self._is_brief(roll) and (common := _shared_dice(roll)):
            grid.addWidget(_rich(_steps(common[:4], " · "), wrap=True), grid.rowCount(), 0, 1, 4)
        for line in working.fact_lines(roll.rolls[0], roll.system.scale, roll.units):
            grid.addWidget(widgets.label(line, scale=1.2, bold=True), grid.rowCount(), 0, 1, 4)
        more = f"{len(roll.rolls) - MOST_ROWS:,} more are in the log." if len(roll.rolls) > MOST_ROWS else ""
        for text in filter(None, (more, roll.caveat)):
            grid.addWidget(widgets.label(text, ink="muted", wrap=True), grid.rowCount(), 0, 1, 4)
        grid.setRowStretch(grid.rowCount(), 1)
        # The old rows may hold the menu that asked for this, so they go later.
        old, rows = self._rows.takeWidget(), widgets.holder(grid)
        old.deleteLater()
        self._rows.setWidget(rows)
        rows.setAutoFillBackground(False)
        if focused is not None and focused < len(self.changes):
            self.changes[focused].setFocus()
        # It takes what it needs, up to a share.
        self._rows.setFixedHeight(min(rows.heightForWidth(room.width() - 40) + 2, int(room.height() * 0.36)))
        order_tabs(self.window())

    def _is_brief(self, roll: GroupRoll) -> bool:
        return self._compact and len(roll.parts) > 1

    def _add_row(self, grid: QGridLayout, roll: GroupRoll, index: int, narrow: bool) -> None:
        casualties, top = roll.casualties(index), grid.rowCount() + 1
        grid.addWidget(widgets.holder(widgets.row(), rule=True), top - 1, 0, 1, 4)
        for line, casualty in enumerate(casualties, top):
            name = f"<big><b>{escape(words.isolated(widgets.shortened(casualty.name, 24)))}</b></big>"
            if narrow:
                text = f"{name} &nbsp; {_outcome(roll.system.sheet, casualty, big=not self._is_brief(roll))}"
                grid.addWidget(outcome := _rich(text, wrap=True), line, 0, 1, 3)
                outcome.setToolTip(widgets.tooltip("\n".join(map(working.step_text, roll.rolls[index].steps))))
            else:
                grid.addWidget(_rich(name), line, 0)
                grid.addWidget(_rich(_outcome(roll.system.sheet, casualty)), line, 1)
        if not self._is_brief(roll):
            between = "<br>" if len(roll.parts) == 1 else " &nbsp;·&nbsp; "
            steps = _rich(_steps((*_unexplained(roll, index), *roll.rolls[index].steps), between), wrap=True)
            steps.setMinimumWidth(1)
            grid.addWidget(steps, *((top + len(casualties), 0, 1, 4) if narrow else (top, 2, len(casualties), 1)))
        if roll.changeable(index):
            menu = QMenu()
            menu.aboutToShow.connect(partial(self._fill, menu, roll, index))
            tip = "Use a reaction or a defence, and keep the dice (Ctrl+J)"
            change = widgets.button("▾" if self._is_brief(roll) else "Change ▾", menu, small=True, tip=tip)
            change.setAccessibleName(f"Change the roll for {casualties[0].name}")
            menu.setParent(change, menu.windowFlags())
            self.changes.append(change)
            grid.addWidget(change, top, 3)

    def go_to_changes(self) -> None:
        """To the first row's button, and then to each next one."""
        if self.changes and self._rows.isVisible():
            place = next((place + 1 for place, each in enumerate(self.changes) if each.hasFocus()), 0)
            button = self.changes[place % len(self.changes)]
            button.setFocus()
            self._rows.ensureWidgetVisible(button)

    def _fill(self, menu: QMenu, roll: GroupRoll, index: int) -> None:
        menu.clear()
        values = roll.parts[index].values
        for declared in roll.changeable(index):
            name = declared.name
            options: dict[object, str] = {not values[name]: declared.label}
            if isinstance(declared, Choice):
                options = {key: f"{declared.label}: {text}" for key, text in declared.options.items()}
                menu.addSeparator()
            for value, text in options.items():
                action = menu.addAction(widgets.literal(text), partial(self._roller.amend, [index], name, value))
                action.setCheckable(True)
                action.setChecked(values[name] == value if isinstance(declared, Choice) else values[name])
            if isinstance(declared, Choice):
                menu.addSeparator()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._shown = None
            if self.isVisible():
                self.refresh()
        super().changeEvent(event)


def _shared_dice(roll: GroupRoll) -> list[Step]:
    """The damage rolls that more than one of them took."""
    rolled = Counter(step for each in roll.rolls[:MOST_ROWS] for step in each.steps if not step.result)
    return [
        step
        for step, times in rolled.items()
        if times > 1 and step.total is not None and roll.tray.is_for_all(step.label)
    ]


def _unexplained(roll: GroupRoll, index: int) -> list[Step]:
    """What shortens a fall, such as Feather Fall, leaves no step of its own."""
    if roll.damage is not None:
        return []
    has_reasons = any(step.result for step in roll.rolls[index].steps)

    def is_unsaid(declared: Input) -> bool:
        if has_reasons:
            return declared.is_choice and declared.is_personal and isinstance(declared, Switch)
        return declared.is_choice or (declared.is_personal and declared.is_setting and declared.badge is not None)

    return list(map(Step, settings(roll.system, roll.parts[index].values, is_unsaid, roll.units)))


def _rich(html: str, wrap: bool = False) -> QLabel:
    return QLabel(html, textFormat=Qt.TextFormat.RichText, wordWrap=wrap)


def _inked(colour: str, html: str) -> str:
    return f"<span style='color: {colour}'>{html}</span>"


def _outcome(sheet: CreatureSheet, casualty: Casualty, *, big: bool = True) -> str:
    colours, injury = theme.current(), casualty.injury
    inks = {DOWN.name: colours.down, DEAD.name: colours.dead}
    conditions = [
        _inked(inks.get(name, colours.text), f"<b>{escape(text)}</b>")
        for name, text in working.conditions(sheet, injury).items()
    ]
    points, _, rest = working.damage_text(injury).partition(" ")
    points = f"<big><b>{points}</b></big>"
    return " &nbsp; ".join(
        (f"<big>{points}</big> {rest}" if big else f"{points} {rest}", change_text(sheet, injury), *conditions)
    )


def _steps(steps: Iterable[Step], between: str) -> str:
    colours, lines = theme.current(), []
    for step in steps:
        dice = [
            f"<span style='background: {colours.selected}'>&nbsp;{face}&nbsp;</span>"
            for pool in step.faces
            for face in pool
        ]
        result = escape(step.result)
        if step.good is not None:
            result = _inked(colours.good if step.good else colours.dead, result)
        total = working.total_shown(step)
        parts = (
            _inked(colours.muted, escape(step.label) + (":" if step.result and not step.dice else "")),
            escape(step.dice),
            *dice,
            total and f"<b>{total}</b>",
            result,
        )
        line = " ".join(part for part in parts if part)
        lines.append(f"<nobr>{line}</nobr>" if len(working.step_text(step)) < 52 else line)
    return between.join(lines) or _inked(colours.muted, "No dice to roll")
