"""Asks for the GM's own dice, one throw at a time. A check can be given bare, or as the player calls it out."""

from PySide6.QtWidgets import QWidget

from fallgui.core.dice import Ask
from fallgui.play.play import Play
from fallgui.qt import widgets


class DicePrompt(QWidget):
    def __init__(self, play: Play, size: float) -> None:
        super().__init__()
        self._roller, self._current = play.roller, play.current
        self._called_last = False  # the last check was given with its bonus, so the next one starts there
        self.question = widgets.label(scale=size, wrap=True)
        self.bare, self.called = widgets.LineEdit("What your dice show"), widgets.LineEdit("The total with the bonus")
        self._bare_caption, self._called_caption = widgets.label("The die"), widgets.label("or the total")
        for box, other in ((self.bare, self.called), (self.called, self.bare)):
            widgets.set_font(box, size)
            box.setFixedWidth(widgets.chars(round(11.5 * size)))
            box.returnPressed.connect(self._give)
            box.textEdited.connect(other.clear)
        enter = widgets.button("Enter", self._give, primary=True)
        rest = widgets.button("Roll the rest for me", play.roller.roll_the_rest)
        boxes = widgets.row(self._bare_caption, self.bare, self._called_caption, self.called, widgets.STRETCH)
        self.setLayout(widgets.column(self.question, boxes, widgets.row(enter, rest, widgets.STRETCH)))

    def _give(self) -> None:
        called = self.called.isVisible() and (
            bool(self.called.text()) or (self.called.hasFocus() and not self.bare.text())
        )
        if self.called.isVisible():
            self._called_last = called
        self._roller.give((self.called if called else self.bare).text(), with_bonus=called)

    def ask(self, whose: str, ask: Ask) -> None:
        least, most = ask.pool.least, ask.pool.most
        self.question.setText(f"{whose} · {ask.label}: roll {ask.pool}")
        self.bare.setPlaceholderText(f"{least} to {most}")
        self.bare.setToolTip(widgets.tooltip("Leave it blank to have these rolled"))
        self.called.setPlaceholderText(f"with {ask.bonus:+}".replace("-", "−") if ask.bonus else "with bonus")
        for part in (self._bare_caption, self._called_caption, self.called):
            part.setVisible(ask.bonus is not None)
        box = self.called if ask.bonus is not None and self._called_last else self.bare
        if not self._current.problem:
            self.bare.clear()
            self.called.clear()
        box.selectAll()
        box.setFocus()
