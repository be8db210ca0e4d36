"""Roll, Enter my dice, and whether one roll serves everyone."""

from contextlib import suppress

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from fallgui.core.errors import InputError
from fallgui.play.odds import throws
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.snapshot import Snapshot
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel


class RollButtons(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._situation, self._throws = model.play.situation, (True, True)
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
        if not situation.dragging:
            with suppress(InputError):  # the answer shows it
                self._throws = throws(now.crowd)
        has_dice, has_damage_dice = self._throws
        verb, whom = (
            "Roll" if has_dice else "Work out",
            str(len(fallers)) if len(fallers) > 1 else widgets.shortened(fallers[0].name, 10),
        )
        # With nobody ticked it is for the highlighted creature, which the GM may not expect.
        is_plain = fallers == [situation.focus] and (fallers[0].id == SOMEONE or fallers[0].ticked)
        self.roll.setText(verb if is_plain else widgets.literal(f"{verb} for {whom}"))
        self.own.setHidden(not has_dice)
        self.shared.setHidden(len(fallers) < 2 or not has_damage_dice)
        self.shared.setChecked(now.shared)
