"""The compact window for play: large type, the height, the party and Roll, in a third of the display."""

from PySide6.QtCore import QByteArray, QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QCheckBox

from fallgui.core.errors import InputError
from fallgui.play.outlook import outlook
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.hazards.bar import HazardBar
from fallgui.qt.pages.answer_card import AnswerCard
from fallgui.qt.pages.page import Page
from fallgui.qt.party.model import PartyModel
from fallgui.qt.party.table import PartyTable
from fallgui.qt.rolling.buttons import RollButtons
from fallgui.qt.rolling.result_panel import ResultPanel
from fallgui.qt.window.notices import NoticeBar, SavingBar
from fallgui.qt.window.top_bar import HeightField


class GmScreen(Page):
    left = Signal()

    def __init__(self, model: AppModel, party: PartyModel) -> None:
        super().__init__(model)
        self._roller = model.play.roller
        self.setWindowTitle("fallgui: GM screen")
        self.system = widgets.Combo("System")
        self.system.on_pick(self.play.tabs.show)
        self.on_top = QCheckBox("On top")
        self.on_top.setAccessibleName("Stay on top")
        self.on_top.setChecked(self.play.settings.get("on-top", False))
        self.on_top.clicked.connect(self._stay_on_top)
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, self.on_top.isChecked())
        self.hazards, self.notices = HazardBar(model), NoticeBar(model)
        self.saving = SavingBar(model)
        self.height_field = HeightField(model, 1.8)
        self.card = AnswerCard(1.2)
        self.party_table = PartyTable(party)
        self.party_table.setFont(widgets.font(1.3))
        self.party_table.show_stats(False)
        self.buttons = RollButtons(model)
        self.result = ResultPanel(model)
        self._answer = widgets.holder(widgets.column(self.card, margin=12), card=True)
        back = widgets.button("Full window", self.close, tip="Ctrl+G")
        self.setLayout(
            widgets.column(
                widgets.row((self.system, 1), self.on_top, back),
                *(self.saving, self.hazards, self.notices, self.height_field, self.buttons),
                *(self._answer, (self.party_table, 1), (self.result, 6)),
                margin=8,
            )
        )
        model.roll_changed.connect(self._make_room)
        if not self.restoreGeometry(QByteArray.fromBase64(self.play.settings.get("gm-screen", "").encode())):
            room = self.screen().availableGeometry()
            width = max(room.width() // 3, self.minimumSizeHint().width())
            self.setGeometry(room.right() - width, room.top() + 28, width, room.height() - 34)
        self.result.refresh()
        self.height_field.box.setFocus()

    def refresh(self) -> None:
        play, situation, system = self.play, self.situation, self.play.system
        self.system.offer({id: each.title for id, each in play.rules.systems.items()}, system.id)
        self.hazards.setVisible(bool(play.hazards.saved))
        try:
            _, summary, names, caption = outlook(situation, system, system.complete(situation.values(system)))
        except InputError as error:
            self.card.show_problem(str(error))
        else:
            self.card.show_answer(summary, caption, names, steady=situation.dragging)
        self._make_room()

    def _make_room(self) -> None:
        """A result takes the place of the odds, until it is closed or the height is changed."""
        showing = self._roller.current is not None and not self._roller.asking
        self._answer.setHidden(showing and self.height() < 900 and self._roller.is_current)
        rows = self.party_table.rowHeight(0) * min(self.party_table.model().rowCount(), 4 if self.height() > 600 else 2)
        self.party_table.setMinimumHeight(rows + self.party_table.horizontalHeader().sizeHint().height() + 4)

    def _stay_on_top(self, on: bool) -> None:
        self.play.saving.remember("on-top", on)
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, on)
        self.show()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.play.saving.catch_up()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.play.saving.remember("gm-screen", bytes(self.saveGeometry().toBase64().data()).decode())
        self.left.emit()
