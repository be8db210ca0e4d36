"""The roll's result: each creature's working, harm and conditions. With the GM's own dice, it asks for them."""

from collections.abc import Iterable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QMenu, QPushButton, QWidget

from fallgui.core.creature_sheet import CreatureSheet
from fallgui.core.harm import DEAD, DOWN
from fallgui.core.inputs import Choice
from fallgui.core.rolling import Step
from fallgui.play.group_roll import Casualty, GroupRoll
from fallgui.play.log_entry import scene_text
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets import theme
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.report import words, working
from fallgui.report.tracks import change_text

MOST_ROWS = 24


class ResultPanel(QFrame):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._roller = roller = model.play.roller
        self.setProperty("card", True)
        self.title = widgets.label(bold=True, wrap=True)
        self.apply = widgets.button(
            "Apply", model.apply, primary=True, tip="Put the harm on the creatures (Ctrl+Enter)"
        )
        self.undo = widgets.button("Undo", lambda: model.attempt(model.play.undo), tip="Ctrl+Z")
        self.problem = widgets.label(ink="error", wrap=True)
        self.question = widgets.label(scale=1.3, wrap=True)
        self.total = widgets.LineEdit("What your dice show")
        self.total.setFont(widgets.font(1.3))
        self.total.setFixedWidth(110)
        self.total.returnPressed.connect(lambda: roller.give(self.total.text()))
        enter = widgets.button("Enter", lambda: roller.give(self.total.text()), primary=True)
        answer = widgets.row(
            self.total, enter, widgets.button("Roll the rest for me", roller.roll_the_rest), widgets.STRETCH
        )
        self.prompt = widgets.holder(widgets.column(self.question, answer))
        self._rows = widgets.scrolling(QWidget())
        self._rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows.viewport().setAutoFillBackground(False)
        self.changes: list[QPushButton] = []
        head = widgets.row((self.title, 1), self.undo, self.apply, widgets.button("Close", roller.dismiss, tip="Esc"))
        self.setLayout(widgets.column(head, self.prompt, self.problem, (self._rows, 1), margin=10))
        model.roll_changed.connect(self.refresh)
        model.stored.connect(self._offer_undo)

    def _offer_undo(self) -> None:
        self.undo.setVisible(self._roller.can_undo)

    def refresh(self) -> None:
        roller, roll = self._roller, self._roller.current
        self.setVisible(bool(roll or roller.problem))
        self.problem.setText(roller.problem)
        self.problem.setVisible(bool(roller.problem))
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
        shared = " · one roll for all" if roll.shared and len(roll.parts) > 1 else ""
        self.title.setText(f"{words.isolated(roll.system.tab)} · {scene_text(roll)}{shared}")
        if roller.asking:
            ask = roller.asking
            whose = "Everyone" if ask.part_of and shared else words.isolated(roll.parts[roll.turn].creature.name)
            self.question.setText(f"{whose} · {ask.label}: roll {ask.pool}")
            self.total.setPlaceholderText(f"{ask.pool.least} to {ask.pool.most}")
            if not roller.problem:
                self.total.clear()
            self.total.selectAll()
            self.total.setFocus()
        else:
            self._show_rows(roll)

    def _show_rows(self, roll: GroupRoll) -> None:
        room = self.window().findChild(QWidget, "centre") or self.window()
        narrow = room.width() < widgets.chars(100)
        focused = next((place for place, each in enumerate(self.changes) if each.hasFocus()), None)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(2, 1)
        self.changes = []
        for index in range(min(len(roll.rolls), MOST_ROWS)):
            self._add_row(grid, roll, index, narrow)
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
        if room is not self.window():  # under the tabs, it takes what it needs, up to a share
            self._rows.setFixedHeight(min(rows.heightForWidth(room.width() - 40) + 2, int(room.height() * 0.36)))
        order_tabs(self.window())

    def _add_row(self, grid: QGridLayout, roll: GroupRoll, index: int, narrow: bool) -> None:
        casualties, top = roll.casualties(index), grid.rowCount() + 1
        grid.addWidget(widgets.holder(widgets.row(), rule=True), top - 1, 0, 1, 4)
        for line, casualty in enumerate(casualties, top):
            name = f"<big><b>{escape(words.isolated(widgets.shortened(casualty.name, 24)))}</b></big>"
            if narrow:
                grid.addWidget(
                    _rich(f"{name} &nbsp; {_outcome(roll.system.sheet, casualty)}", wrap=True), line, 0, 1, 3
                )
            else:
                grid.addWidget(_rich(name), line, 0)
                grid.addWidget(_rich(_outcome(roll.system.sheet, casualty)), line, 1)
        steps = _rich(_steps(roll.rolls[index].steps, "<br>" if len(roll.parts) == 1 else " &nbsp;·&nbsp; "), wrap=True)
        steps.setMinimumWidth(1)
        if narrow:
            grid.addWidget(steps, top + len(casualties), 0, 1, 4)
        else:
            grid.addWidget(steps, top, 2, len(casualties), 1)
        if menu := self._changes(roll, index):
            change = widgets.button("Change ▾", menu, tip="Use a reaction or a defence, and keep the dice (Ctrl+J)")
            change.setAccessibleName(f"Change the roll for {casualties[0].name}")
            change.setProperty("small", True)
            change.setEnabled(not self._roller.applied)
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

    def _changes(self, roll: GroupRoll, index: int) -> QMenu | None:
        """None if there is nothing to change."""
        menu, values = QMenu(), roll.parts[index].values
        for declared in roll.changeable(index):
            name = declared.name
            options: dict[object, str] = {not values[name]: declared.label}
            if isinstance(declared, Choice):
                options = {key: f"{declared.label}: {text}" for key, text in declared.options.items()}
                menu.addSeparator()
            for value, text in options.items():
                action = menu.addAction(widgets.literal(text), partial(self._roller.amend, index, name, value))
                action.setCheckable(True)
                action.setChecked(values[name] == value if isinstance(declared, Choice) else values[name])
            if isinstance(declared, Choice):
                menu.addSeparator()
        return None if menu.isEmpty() else menu

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self.refresh()
        super().changeEvent(event)


def _rich(html: str, wrap: bool = False) -> QLabel:
    return QLabel(html, textFormat=Qt.TextFormat.RichText, wordWrap=wrap)


def _inked(colour: str, html: str) -> str:
    return f"<span style='color: {colour}'>{html}</span>"


def _outcome(sheet: CreatureSheet, casualty: Casualty) -> str:
    colours, injury = theme.current(), casualty.injury
    inks = {DOWN.name: colours.down, DEAD.name: colours.dead}
    conditions = [
        _inked(inks.get(each, colours.text), f"<b>{escape(words.result_name(each))}</b>")
        for each in working.conditions(sheet, injury)
    ]
    damage = working.damage_text(injury).replace(" damage", "</b></big></big> damage", 1)
    return " &nbsp; ".join((f"<big><big><b>{damage}", change_text(sheet, injury), *conditions))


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
