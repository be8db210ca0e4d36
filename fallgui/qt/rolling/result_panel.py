"""The roll's result: each creature's working, HP and conditions. With the GM's own dice, it asks for them."""

from collections.abc import Iterable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QMenu, QPushButton, QWidget

from fallgui.core.inputs import Choice, Number, Owner
from fallgui.core.outcome import Condition
from fallgui.core.rolling import Step
from fallgui.play.group_roll import Casualty, GroupRoll
from fallgui.play.roller import Roller
from fallgui.qt import widgets
from fallgui.qt.widgets import theme
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.report import words, working
from fallgui.report.log import scene_text

MOST_ROWS = 24


class ResultPanel(QFrame):
    def __init__(self, roller: Roller) -> None:
        super().__init__()
        self._roller = roller
        self.setProperty("card", True)
        self.title = widgets.label(bold=True, wrap=True)
        self.apply = widgets.button(
            "Apply", roller.apply, primary=True, tip="Take the damage off their HP (Ctrl+Enter)"
        )
        self.undo = widgets.button("Undo", lambda: roller.hub.do(roller.hub.campaign.undo), tip="Ctrl+Z")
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
        roller.changed.connect(self.refresh)
        roller.hub.stored.connect(self._offer_undo)

    def _offer_undo(self) -> None:
        done = self._roller.hub.campaign.history.done
        self.undo.setVisible(self._roller.applied and bool(done) and done[-1].edits[-1].table == "log")

    def refresh(self) -> None:
        roller, fall = self._roller, self._roller.fall
        self.setVisible(bool(fall or roller.problem))
        self.problem.setText(roller.problem)
        self.problem.setVisible(bool(roller.problem))
        # It keeps its place once it is used, so that a second click there does not land on Undo.
        self.apply.setVisible(roller.can_apply or bool(fall and roller.applied))
        self.apply.setEnabled(roller.can_apply)
        self.apply.setText("Applied" if roller.applied else "Apply")
        self._offer_undo()
        self.prompt.setVisible(roller.asking is not None)
        self._rows.setVisible(bool(fall and not roller.asking))
        if fall is None:
            self.title.setText("No roll")
            return
        shared = " · one roll for all" if fall.shared and len(fall.parts) > 1 else ""
        self.title.setText(f"{words.isolated(fall.system.tab)} · {scene_text(fall)}{shared}")
        if roller.asking:
            ask = roller.asking
            whose = "Everyone" if ask.part_of and shared else words.isolated(fall.parts[fall.turn].creature.name)
            self.question.setText(f"{whose} · {ask.label}: roll {ask.pool}")
            self.total.setPlaceholderText(f"{ask.pool.least} to {ask.pool.most}")
            if not roller.problem:
                self.total.clear()
            self.total.selectAll()
            self.total.setFocus()
        else:
            self._show_rows(fall)

    def _show_rows(self, fall: GroupRoll) -> None:
        room = self.window().findChild(QWidget, "centre") or self.window()
        narrow = room.width() < widgets.chars(100)
        focused = next((place for place, each in enumerate(self.changes) if each.hasFocus()), None)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(2, 1)
        self.changes = []
        for index in range(min(len(fall.rolls), MOST_ROWS)):
            self._add_row(grid, fall, index, narrow)
        for line in working.fact_lines(fall.rolls[0], fall.system.scale, fall.units):
            grid.addWidget(widgets.label(line, scale=1.2, bold=True), grid.rowCount(), 0, 1, 4)
        more = f"{len(fall.rolls) - MOST_ROWS:,} more are in the log." if len(fall.rolls) > MOST_ROWS else ""
        for text in filter(None, (more, fall.system.caveat(fall.system.prepare(fall.parts[0].values)))):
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

    def _add_row(self, grid: QGridLayout, fall: GroupRoll, index: int, narrow: bool) -> None:
        casualties, top = fall.casualties(index), grid.rowCount() + 1
        grid.addWidget(widgets.holder(widgets.row(), rule=True), top - 1, 0, 1, 4)
        for line, casualty in enumerate(casualties, top):
            name = f"<big><b>{escape(words.isolated(widgets.shortened(casualty.name, 24)))}</b></big>"
            if narrow:
                grid.addWidget(_rich(f"{name} &nbsp; {_outcome(casualty)}", wrap=True), line, 0, 1, 3)
            else:
                grid.addWidget(_rich(name), line, 0)
                grid.addWidget(_rich(_outcome(casualty)), line, 1)
        steps = _rich(_steps(fall.rolls[index].steps, "<br>" if len(fall.parts) == 1 else " &nbsp;·&nbsp; "), wrap=True)
        steps.setMinimumWidth(1)
        if narrow:
            grid.addWidget(steps, top + len(casualties), 0, 1, 4)
        else:
            grid.addWidget(steps, top, 2, len(casualties), 1)
        if menu := self._changes(fall, index):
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

    def _changes(self, fall: GroupRoll, index: int) -> QMenu | None:
        """The creature's own switches and choices."""
        menu, values = QMenu(), fall.parts[index].values
        inputs = fall.system.convert(values)
        for name, declared in fall.system.declared.items():
            if declared.owner is not Owner.CREATURE or isinstance(declared, Number) or not declared.in_effect(inputs):
                continue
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


def _outcome(casualty: Casualty) -> str:
    colours, injury = theme.current(), casualty.injury
    inks = {Condition.DOWN: colours.down, Condition.DEAD: colours.dead}
    conditions = [
        _inked(inks.get(each, colours.text), f"<b>{words.result_name(each)}</b>") for each in working.conditions(injury)
    ]
    damage = working.damage_text(injury).replace(" damage", "</b></big></big> damage", 1)
    return " &nbsp; ".join((f"<big><big><b>{damage}", working.hp_text(injury), *conditions))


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
