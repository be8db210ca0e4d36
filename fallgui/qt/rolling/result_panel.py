"""The roll's result: the dice, and a table of what they do to each creature. It also asks for the GM's own dice."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from fallgui.core.inputs import Choice, ListInput
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.log_entry import scene_text
from fallgui.play.rolls.result import ResultLine, RollResult, result_of
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.rolling.dice_prompt import DicePrompt
from fallgui.qt.rolling.dice_strip import DiceStrip
from fallgui.qt.rolling.result_row import ResultCells, ResultColumns, ResultRow
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.report import words
from fallgui.report.tracks import tracks_heading

LARGEST = 1.8  # times the usual size of type
LINES_A_ROW = 2.2  # of text, that a row of the table is as high as


class ResultPanel(QFrame):
    """Shows a roll's result. A `compact` panel gives each creature one small line."""

    def __init__(self, model: AppModel, *, compact: bool = False) -> None:
        super().__init__()
        self._compact = compact
        self._roller = roller = model.play.roller
        self._current = model.play.current
        self.setProperty("card", True)
        self.title = widgets.label(bold=True, wrap=True, scale=1 if compact else 1.15)
        tip = "Apply the damage and conditions to the creatures (Ctrl+Enter)"
        self.apply = widgets.button("Apply", model.apply, primary=True, tip=tip, icon="check")
        self.undo = widgets.button("Undo", lambda: model.attempt(model.play.undo), tip="Ctrl+Z", icon="undo-2")
        close = widgets.icon_button("x", "Close the result", roller.dismiss, tip="Close the result (Esc)")
        self.problem = widgets.label(ink="error", wrap=True)
        self.prompt = DicePrompt(model.play, 1.3 if compact else 1.7)
        self._table = widgets.scrolling(QWidget())
        self._table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._table.viewport().setAutoFillBackground(False)
        self.rows: list[ResultRow] = []
        self.changes: list[QPushButton] = []
        self._shown: object = None  # the rolls that the rows are for
        head = widgets.row((self.title, 1), self.undo, self.apply, close)
        parts = head, self.prompt, self.problem, (self._table, 1000), widgets.STRETCH
        self.setLayout(widgets.column(*parts, margin=8 if compact else 14, spacing=4 if compact else 8))
        model.roll_changed.connect(self._keep_up)
        model.stored.connect(self._offer_undo)

    def _offer_undo(self) -> None:
        self.undo.setVisible(self._current.can_undo)

    def showEvent(self, event: QShowEvent) -> None:
        self._keep_up()

    def _keep_up(self) -> None:
        current, roll = self._current, self._current.roll
        if not self.isVisible():
            return
        widgets.show_text(self.problem, current.problem)
        # It keeps its place once it is used, so that a second click there does not land on Undo.
        self.apply.setVisible(current.can_apply or bool(roll and current.applied))
        self.apply.setEnabled(current.can_apply)
        self.apply.setText("Applied" if current.applied else "Apply")
        self._offer_undo()
        self.prompt.setVisible(current.asking is not None)
        self._table.setVisible(bool(roll and not current.asking))
        if roll is None:
            self.title.setText("Nothing was rolled")
            return
        scene = scene_text(roll)
        self.title.setText(f"{words.isolated(roll.system.tab)} · {scene}" if roll.damage is None else scene)
        if ask := current.asking:
            is_for_all = ask.can_be_shared and roll.tray.shared and len(roll.parts) > 1
            self.prompt.ask("Everyone" if is_for_all else words.isolated(roll.parts[roll.turn].creature.name), ask)
            return
        if roll.rolls is not self._shown:
            self._shown = roll.rolls
            self._show_the_table(roll)
        for change in self.changes:
            change.setEnabled(not current.applied)

    def _show_the_table(self, roll: GroupRoll) -> None:
        result, focused = result_of(roll), next((n for n, each in enumerate(self.changes) if each.hasFocus()), None)
        is_small = self._compact or self.window().width() < widgets.chars(150)
        size = 1 if is_small else self._size_for(result)
        is_alone = len(roll.rolls) == 1
        columns = ResultColumns(result.lines, size, gives_reasons=not (self._compact or is_alone))
        changes = [self._change_button(roll, line, is_small) for line in result.lines]
        self.changes = [each for each in changes if each]
        buttons = widgets.chars(4 + (0 if not self.changes else 4 if is_small else 12))
        self.rows = [ResultRow(columns, *each, buttons) for each in zip(result.lines, changes, strict=True)]
        table = widgets.column(
            *(DiceStrip(step, size) for step in result.dice), spacing=1 if self._compact else round(4 * size)
        )
        if not self._compact:
            headings = (
                tracks_heading(roll.system.sheet),
                "Conditions" if any(each.conditions for each in result.lines) else "",
            )
            table.addSpacing(6)
            table.addLayout(above := widgets.row((ResultCells(columns, None, headings), 1)))
            above.addSpacing(buttons + above.spacing())
        for row in self.rows:
            table.addWidget(widgets.holder(widgets.row(), rule=True))
            table.addWidget(row)
        for fact in result.facts:
            table.addWidget(widgets.label(fact, scale=1.2, bold=True))
        for note in result.notes:
            table.addWidget(widgets.label(note, ink="muted", wrap=True))
        table.addStretch()
        if is_alone and result.lines[0].reasons:
            self.rows[0].open()
        # The old rows may hold the menu that asked for this, so they go later.
        self._table.takeWidget().deleteLater()
        self._table.setWidget(holder := widgets.holder(table))
        holder.setAutoFillBackground(False)
        if focused is not None and focused < len(self.changes):
            self.changes[focused].setFocus()
        order_tabs(self.window())

    def _size_for(self, result: RollResult) -> float:
        """Returns the size of type at which that many rows fill the panel.

        It goes by the window's height, since the panel may not have been given its own size yet.
        """
        lines = self.window().height() / self.fontMetrics().height() - 20
        rows = len(result.dice) + len(result.notes) + sum(1.4 if each.reasons else 1 for each in result.lines)
        return min(max(lines / rows / LINES_A_ROW, 1), LARGEST)

    def _change_button(self, roll: GroupRoll, line: ResultLine, is_small: bool) -> QPushButton | None:
        if line.part is None or not roll.changeable(line.part):
            return None
        menu, name = QMenu(), f"Change the roll for {line.name}"
        menu.aboutToShow.connect(partial(self._fill, menu, roll, line.part))
        tip = "Use a reaction or a defence, and keep the dice (Ctrl+J)"
        change = (
            widgets.icon_button("ellipsis", name, menu, tip=tip)
            if is_small
            else widgets.button("Change ▾", menu, small=True, tip=tip)
        )
        change.setAccessibleName(name)
        menu.setParent(change, menu.windowFlags())
        return change

    def go_to_changes(self) -> None:
        """Moves the focus to the first row's Change button, or to the next row's if one has the focus already."""
        if self.changes and self._table.isVisible():
            place = next((place + 1 for place, each in enumerate(self.changes) if each.hasFocus()), 0)
            button = self.changes[place % len(self.changes)]
            button.setFocus()
            self._table.ensureWidgetVisible(button)

    def _fill(self, menu: QMenu, roll: GroupRoll, index: int) -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        values = roll.parts[index].values
        for declared in roll.changeable(index):
            name = declared.name
            if isinstance(declared, ListInput):
                self._offer_entries(menu.addMenu(declared.label), declared, values[name], index)
                continue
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

    def _offer_entries(self, menu: QMenu, declared: ListInput, value: object, index: int) -> None:
        """Lists what the creature has, to take it away, and then what it could be given."""
        has, amend = declared.entries(value), partial(self._roller.amend, [index], declared.name)
        for entry in has:
            without = declared.value_of([each for each in has if each != entry])
            action = menu.addAction(widgets.literal(declared.words(entry)), partial(amend, without))
            action.setCheckable(True)
            action.setChecked(True)
        for heading, entries in declared.offered.items():
            submenu = menu.addMenu(heading)
            for label, entry in entries.items():
                submenu.addAction(label, partial(amend, declared.value_of([*has, entry])))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # the working has the theme's colours written into it
            self._shown = None
            self._keep_up()
        super().changeEvent(event)
