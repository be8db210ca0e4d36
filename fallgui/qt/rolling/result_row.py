"""One creature's row of a result. Each check, the damage and each condition can be overruled where it stands."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from fallgui.core.creatures.harm import DEAD, DOWN
from fallgui.core.dice import Step
from fallgui.core.inputs import Choice
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.result import ResultLine
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets import dialogs, theme
from fallgui.qt.widgets.chips import health_colour
from fallgui.qt.widgets.flow import Chip, ChipFlow
from fallgui.qt.widgets.zoom import px
from fallgui.report import working
from fallgui.report.tracks import TrackChange

MOST_FACES = 60  # that are shown for one step; a very long jump has a check for every 10 ft
MOST_CHECKS = 8  # on a row; the working has the rest
KEYED_ROWS = 9
_PLAIN = {"failure": "Failed", "success": "Saved"}
_IN_BRIEF = {"critical ": "crit ", "failure": "fail"}
_INITIALS = {"Crit fail": "CF", "Fail": "F", "Success": "S", "Crit success": "CS"}  # so that six rows fit


class TrackLabel(QLabel):
    """A track before and after, above a bar in which what this roll takes is hatched."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._changes: Sequence[TrackChange] = ()
        self.setContentsMargins(0, 0, 0, px(5))

    def show_changes(self, changes: Sequence[TrackChange]) -> None:
        self._changes = changes
        self.setText("\n".join(each.text for each in changes))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, change = theme.current(), self._changes[0]
        parts = (
            (1, QBrush(QColor(colours.grid))),
            (change.before, QBrush(QColor(colours.dead), Qt.BrushStyle.BDiagPattern)),
            (change.after, QBrush(health_colour(change.after))),
        )
        with QPainter(self) as painter:
            for share, brush in parts:
                painter.fillRect(QRectF(0, self.height() - px(5), share * (self.width() - px(6)), px(4)), brush)


class ResultRow(QWidget):
    def __init__(self, model: AppModel, number: int, size: float, *, compact: bool) -> None:
        """Builds a row, which `show_line` fills. `number` is its place from 1, and so its key."""
        super().__init__()
        self._model, self._overruling, self._compact = model, model.play.overruling, compact
        self.line: ResultLine | None = None
        self._is_open = False
        self._key = f"Ctrl+{number}" if number <= KEYED_ROWS else ""
        self.number = widgets.label(str(number) if self._key else "", ink="muted")
        self.number.setToolTip(widgets.tooltip(self._key and f"{self._key} changes its first save"))
        self.number.setFixedWidth(widgets.chars(1.5))
        self.name = widgets.label(bold=True, scale=size, wrap=True)
        self.name.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.damage = widgets.LineEdit("")
        widgets.set_font(self.damage, 1.2 * size, bold=True)
        self.damage.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.damage.setToolTip(widgets.tooltip("Type over it: a number, or none, half or double"))
        self.damage.editingFinished.connect(self.commit)
        self.tracks, self.chips = TrackLabel(), ChipFlow()
        widgets.set_font(self.tracks, size)
        self.reasons = widgets.label(ink="muted", wrap=True)
        self.reasons.setContentsMargins(widgets.chars(1.5) + px(6), 0, 0, 0)
        self.working = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.working.setMinimumWidth(1)
        self.working.setContentsMargins(self.reasons.contentsMargins())
        self.working.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill)
        self.change = widgets.icon_button(
            "ellipsis", "", self.menu, tip="Its damage, conditions and reactions (Ctrl+J)"
        )
        self.opener = widgets.icon_button("chevron-right", "", self._show_the_working, tip="The working")
        self.opener.setCheckable(True)
        first = widgets.row(spacing=6)
        for part in (self.number, self.name, self.damage, self.tracks):
            first.addWidget(part, 0, Qt.AlignmentFlag.AlignTop)
            part.setMinimumHeight(self.damage.sizeHint().height())
        first.addWidget(QWidget() if compact else self.chips, 1)
        for button in (self.change, self.opener):
            first.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(widgets.column(first, *([self.chips] if compact else []), self.reasons, self.working, spacing=1))
        self.working.hide()

    def show_line(self, line: ResultLine, widths: Sequence[int], *, is_open: bool) -> None:
        """Shows a line. `widths` are those of its name, damage and tracks. `is_open` is whether it can be changed."""
        self.line, self._is_open = line, is_open
        for part, width in zip((self.name, self.damage, self.tracks), widths, strict=True):
            part.setFixedWidth(width)
        self.name.setText(widgets.breakable(line.name))
        self.name.setAccessibleName(line.in_words)
        self.damage.setText(f"{line.damage:,}")
        self.damage.setReadOnly(not is_open)
        self.damage.setAccessibleName(f"Damage to {line.name}")
        self.tracks.show_changes(line.tracks)
        self.chips.show_chips([*self._check_chips(line), *self._offers(line), *self._condition_chips(line)])
        self.change.setAccessibleName(f"Change the roll for {line.name}")
        self.change.setEnabled(is_open)
        self.opener.setAccessibleName(f"The working for {line.name}")
        self.opener.setEnabled(bool(line.steps))
        self._show_the_working()

    def _if_open(self, command: Callable[..., object], *arguments: object) -> Callable[[], object] | None:
        return partial(self._model.attempt, command, *arguments) if self._is_open else None

    def _check_chips(self, line: ResultLine) -> Iterator[Chip]:
        for step in line.checks[:MOST_CHECKS]:
            names, tip = [_result_word(step, each.name) for each in step.degrees], working.step_text(step)
            set_to = partial(self._if_open, self._overruling.set_check, line.part, step.key)
            kind, said = "good" if step.good else "bad", f"{line.name}, {step.label}"
            if len(names) not in (3, 4):
                texts = [f"{step.title}: {name}" for name in names]
                then = _next_place(step)
                yield Chip(
                    texts[step.place], kind, set_to(then), f"{said}: {names[step.place]}", tip, as_wide_as=texts[:4]
                )
                continue
            yield Chip(step.title, "title", set_to(_next_place(step)), f"{said}: {names[step.place]}", tip)
            for place, name in enumerate(names):
                is_it, text = place == step.place, _INITIALS.get(name, name) if len(names) == 4 else name
                spoken = f"{said}: {'is' if is_it else 'set to'} {name}"
                yield Chip(text, f"{kind} degree" if is_it else "other", set_to(place), spoken, name, True, ["CS"])

    def _offers(self, line: ResultLine) -> Iterator[Chip]:
        play = self._model.play
        for declared, is_made in line.offers.items() if self._is_open else ():
            label, amend = declared.label, self._if_open(play.roller.amend, [line.part], declared.name, not is_made)
            yield Chip(
                f"{label} ×" if is_made else label,
                "chosen" if is_made else "offer",
                amend,
                f"{line.name}, {'take back ' * is_made}{label}",
                as_wide_as=[f"{label} ×"],
            )

    def _condition_chips(self, line: ResultLine) -> Iterator[Chip]:
        roll = self._model.play.current.roll
        for name, text in line.conditions.items():
            kind = name if name in (DOWN.name, DEAD.name) else "condition"
            if self._is_open and roll and roll.system.sheet.can_be_ruled(name):
                remove = self._if_open(self._overruling.remove_condition, line.part, line.role, name)
                yield Chip(f"{text} ×", kind, remove, f"{line.name}, take off {text}", "Take it off")
            else:
                yield Chip(text, kind, name=f"{line.name}, {text}")

    def use_its_key(self) -> None:
        """Moves its first check on to the next result, or with no check, goes to its damage."""
        if not (line := self.line):
            return
        if line.checks:
            step = line.checks[0]
            self._overruling.set_check(line.part, step.key, _next_place(step))
            self.chips.buttons[0].setFocus()
        else:
            self.damage.setFocus()
            self.damage.selectAll()

    def commit(self) -> bool:
        """Reads a damage that is typed and not yet entered, and returns False if it is refused."""
        current, typed = self._model.play.current, self.damage.text()
        if not (self.line and current.roll and self.damage.isModified()):
            return True
        self.damage.setModified(False)
        self._overruling.set_damage(self.line.part, self.line.role, typed)
        if current.problem:  # it stays to be mended, or the click on Apply that took the focus would go through
            self.damage.setText(typed)
            self.damage.setModified(True)
            self.damage.selectAll()
        return not current.problem

    def _fill(self) -> None:
        menu, line, roll = self.menu, self.line, self._model.play.current.roll
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        if not (line and roll):
            return
        for share, text in {"none": "No damage", "half": "Half damage", "double": "Double damage"}.items():
            menu.addAction(text, partial(self._overruling.set_damage, line.part, line.role, share))
        add, sheet = partial(self._overruling.add_condition, line.part, line.role), roll.system.sheet
        conditions = menu.addMenu("Add a condition")
        for each in sheet.conditions:
            if sheet.can_be_ruled(each.name) and each.name not in line.conditions:
                conditions.addAction(widgets.literal(each.label), partial(self._model.attempt, add, each.name))
        conditions.addAction("Another…", lambda: dialogs.ask(self, "Add a condition", "Its name", "", add))
        menu.addAction("Back to what was rolled", partial(self._overruling.put_back, line.part))
        if line.role == roll.system.subject:
            self._add_the_choices(roll, line.part)

    def _add_the_choices(self, roll: GroupRoll, part: int) -> None:
        values = roll.parts[part].values
        self.menu.addSeparator()
        for declared in (each for each in roll.changeable(part) if not each.after_the_roll):
            name = declared.name
            options: dict[object, str] = {not values[name]: declared.label}
            if isinstance(declared, Choice):
                options = {key: f"{declared.label}: {text}" for key, text in declared.options.items()}
            for value, text in options.items():
                amend = partial(self._model.play.roller.amend, [part], name, value)
                action = self.menu.addAction(widgets.literal(text), amend)
                action.setCheckable(True)
                action.setChecked(values[name] == value if isinstance(declared, Choice) else values[name])

    def _show_the_working(self) -> None:
        if not (line := self.line):
            return
        is_shown = self.opener.isChecked() and bool(line.steps)
        nonlethal = f"And {line.nonlethal:,} nonlethal" if line.nonlethal else ""
        is_brief = self._compact and DOWN.name not in line.conditions  # what follows from going down is never left out
        reasons = "" if is_brief or is_shown else line.reasons
        # A changed check often brings a reason, so its line is there already, or the rows below would move.
        spare = " " if line.checks and not (self._compact or is_shown) else ""
        widgets.show_text(self.reasons, " · ".join(filter(None, (nonlethal, reasons))) or spare)
        if is_shown == self.working.isHidden():
            widgets.set_icon(self.opener, "chevron-down" if is_shown else "chevron-right")
        if is_shown:
            self.working.setText("".join(f"<p style='margin: 3px 0'>{in_html(each)}</p>" for each in line.steps))
            self.working.setAccessibleName(". ".join(map(working.step_text, line.steps)))
        self.working.setVisible(is_shown)


def _next_place(step: Step) -> int:
    return (step.place + 1) % min(len(step.degrees), max(step.place + 1, 5))


def _result_word(step: Step, name: str) -> str:
    if len(step.degrees) == 2 and name in _PLAIN:
        return _PLAIN[name] if name == "failure" or "save" in step.label.lower() else "Made"
    for word, brief in _IN_BRIEF.items():
        name = name.replace(word, brief)
    return name.capitalize()


def _inked(colour: str, html: str) -> str:
    return f"<span style='color: {colour}'>{html}</span>"


def in_html(step: Step) -> str:
    colours, thrown = theme.current(), [str(face) for pool in step.faces for face in pool]
    faces = thrown if len(thrown) <= MOST_FACES else [*thrown[:MOST_FACES], "…"]
    dice = [f"<span style='background: {colours.selected}'>&nbsp;{face}&nbsp;</span>" for face in faces]
    result, total = escape(step.result), working.total_shown(step)
    if step.good is not None:
        result = _inked(colours.good if step.good else colours.dead, result)
    label = _inked(colours.muted, escape(step.label) + (":" if step.result and not step.dice else ""))
    return " ".join(filter(None, (label, escape(step.dice), *dice, total and f"<b>{total}</b>", result)))
