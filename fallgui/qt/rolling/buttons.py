"""Roll, Enter my dice, and whether one roll serves everyone."""

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.snapshot import Snapshot
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel


class RollButtons(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._situation = model.play.situation
        self.roll = widgets.button("Roll", model.roll, primary=True, tip="Ctrl+R", icon="dices")
        widgets.set_font(self.roll, 1.25, bold=True)
        self.own = widgets.button("Enter my dice", model.ask_for_dice, tip="Throw real dice and type them in (Ctrl+E)")
        self.shared = QCheckBox("One roll for all")
        self.shared.setAccessibleName("One roll for all")
        self.shared.setToolTip(
            widgets.tooltip("Creatures with the same dice share one damage roll. Each rolls its own saves.")
        )
        self.shared.clicked.connect(lambda on: model.attempt(model.play.roller.share, on))
        self._line = widgets.row((self.roll, 1), self.own, self.shared, spacing=5)
        self.setLayout(self._line)

    def line_up(self, *, across: bool) -> None:
        self.shared.setText("One roll" if across else "One roll for all")
        self._line.setDirection(QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom)

    def refresh(self, now: Snapshot) -> None:
        situation, fallers = self._situation, now.fallers
        whom = str(len(fallers)) if len(fallers) > 1 else widgets.shortened(fallers[0].name, 10)
        # With nobody ticked it is for the highlighted creature, which the GM may not expect.
        is_plain = fallers[0].id == SOMEONE or fallers[0].ticked
        self.roll.setText("Roll" if fallers == [situation.focus] and is_plain else widgets.literal(f"Roll for {whom}"))
        self.shared.setHidden(len(fallers) < 2)
        self.shared.setChecked(now.shared)
