"""A GM at the real window: clicks and keys in, and what is on the screen out."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMenu, QWidget

from fallgui.qt.forms.fields import ButtonsField
from fallgui.qt.rolling.result_row import ResultRow

LEFT = Qt.MouseButton.LeftButton


class GM:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.play = qtbot, window, window.play

    @property
    def page(self):
        return self.window.tabs.page

    @property
    def answer(self):
        return self.page.card.text()

    @property
    def hp(self):
        return [each.all_figures["hp"] for each in self.play.situation.party]

    @property
    def result(self):
        return words_in(self.window.result)

    def field(self, name):
        return self.window.height_field if name == "height" else self.page.form.fields[name]

    def tab(self, key):
        bar = self.window.tabs.bar
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(self.window.play.tabs.open.index(key)).center())
        QApplication.processEvents()
        assert self.window.play.tabs.current == key

    def type(self, name, text, enter=True):
        self.type_in(self.field(name).box, text, enter)

    def type_in(self, box, text, enter=True):
        box.setFocus()
        box.selectAll()
        if text.isascii():
            QTest.keyClicks(box, text)
        else:
            (box if isinstance(box, QLineEdit) else box.lineEdit()).insert(text)
        if enter:
            QTest.keyClick(box, Qt.Key.Key_Return)
        QApplication.processEvents()

    def pick(self, box, text):
        if isinstance(box, str) and isinstance(field := self.field(box), ButtonsField):
            self.click(next(each for each in field.buttons.values() if each.text().startswith(text)))
            return
        box = self.field(box).box if isinstance(box, str) else box
        box.showPopup()
        (place,) = [place for place in range(box.count()) if box.itemText(place).startswith(text)]
        box.view().setCurrentIndex(box.model().index(place, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.reactivate()

    def choose(self, menu, *texts):
        """From a menu, or a choice's, and through its submenus."""
        menu = self.field(menu).menu if isinstance(menu, str) else menu
        menu.aboutToShow.emit()
        for text in texts:
            (action,) = [each for each in menu.actions() if each.text() == text]
            # QAction.menu() spoils the menu in PySide before 6.11.2.
            menu = next((each for each in menu.findChildren(QMenu) if each.menuAction() is action), None)
        action.trigger()
        QApplication.processEvents()

    def row_of(self, name):
        model = self.window.party_model
        return [model.index(row, 0).data() for row in range(model.rowCount())].index(name)

    def badges(self, name):
        model = self.window.party_model
        return [badge.text for badge in model.badges(model.creature(self.row_of(name)))]

    def click_badge(self, name, text):
        table, row = self.window.in_use.party_table, self.row_of(name)
        places = table.cells.badge_places(table.model().creature(row), table.columnWidth(0))
        (place,) = [place for place, badge in places if badge.text == text]
        corner = table.visualRect(table.model().index(row, 0)).topLeft()
        QTest.mouseClick(table.viewport(), LEFT, pos=corner + place.center())
        QApplication.processEvents()

    def enter(self, text):
        """Types it wherever the focus is."""
        self.type_in(QApplication.focusWidget(), text)

    def add(self, *texts):
        """Types one line of the quick entry, and presses Enter through the boxes that it leaves empty."""
        entry = self.window.party.entry
        boxes = [each for each in entry.findChildren(QLineEdit) if each.isVisible()]
        for text in (*texts, *[""] * (len(boxes) - len(texts))):
            self.enter(text)

    def on_the_sheet(self, name, use):
        """Opens a creature's sheet from its row, and returns what `use(dialog)` gives."""
        seen, table = [], self.window.party_table
        area = table.visualRect(table.model().index(self.row_of(name), table.model().columnCount() - 1))
        QTest.mouseClick(table.viewport(), LEFT, pos=area.center())

        def respond():
            dialog = QApplication.activeModalWidget()
            try:
                dialog.activateWindow()
                self.qtbot.waitUntil(dialog.isActiveWindow)
                seen.append(use(dialog))
            finally:
                dialog.reject()

        QTimer.singleShot(20, respond)
        self.qtbot.waitUntil(lambda: bool(seen))
        self.reactivate()
        return seen[0]

    def click(self, button):
        button = self.field(button).box if isinstance(button, str) else button
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        QApplication.processEvents()

    def press(self, keys):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        QApplication.processEvents()

    def cell(self, table, row, column, x=None):
        area = table.visualRect(table.model().index(row, column))
        QTest.mouseClick(table.viewport(), LEFT, pos=QPoint(x or area.center().x(), area.center().y()))
        QApplication.processEvents()

    def edit_cell(self, row, column, text):
        table = self.window.party.table
        self.cell(table, row, column)
        table.setFocus()
        table.setCurrentIndex(table.model().index(row, column))
        self.press("F2")
        self.type_in(QApplication.focusWidget(), text)

    def throw(self, *totals):
        for total in totals:
            self.type_in(self.window.in_use.result.prompt.bare, str(total))

    def with_dialog(self, open_it, answer):
        """Runs `open_it`, and `answer(dialog)` on the modal dialog that it opens. Returns what that gave."""
        seen = []

        def respond():
            dialog = QApplication.activeModalWidget()
            try:
                seen.append(answer(dialog))
            finally:
                if dialog.isVisible():
                    dialog.reject()

        QTimer.singleShot(0, respond)
        open_it()
        self.reactivate()
        (given,) = seen
        return given

    def reply(self, open_it, text):
        """Answers a dialog that asks for a line of text."""
        return self.with_dialog(open_it, lambda dialog: self.type_in(dialog.findChild(QLineEdit), text))

    def with_dialogs(self, open_it, *answers):
        """Runs `open_it`, and answers each message box that follows with that button. Returns their texts."""
        texts = []

        def respond():
            box = QApplication.activeModalWidget()
            texts.append(box.text())
            if len(texts) < len(answers):
                QTimer.singleShot(0, respond)
            next(each for each in box.buttons() if each.text().replace("&", "") == answers[len(texts) - 1]).click()

        QTimer.singleShot(0, respond)
        open_it()
        return texts

    def menu(self, name):
        self.window.menus.actions[name].trigger()
        QApplication.processEvents()

    def reactivate(self):
        self.window.in_use.activateWindow()
        self.qtbot.waitUntil(self.window.in_use.isActiveWindow)


def words_in(widget):
    """Everything that the visible labels and a result's rows say, as it reads on the screen."""
    texts = []
    for part in widget.findChildren(QWidget):
        if isinstance(part, QLabel) and part.isVisibleTo(widget):
            rich = part.textFormat() != Qt.TextFormat.PlainText
            texts.append(QTextDocumentFragment.fromHtml(part.text()).toPlainText() if rich else part.text())
        elif isinstance(part, ResultRow) and part.isVisibleTo(widget):
            texts += [part.name.accessibleName(), *(chip.text for chip in part.chips.chips)]
    return " ".join(" ".join(texts).split())


def everything_on(sheet):
    """Adds to a creature's sheet all that its menus offer, and returns the keys of its fields."""
    for menu in sheet.menus.values():
        menu.aboutToShow.emit()
        submenus = [each.menuAction() for each in menu.findChildren(QMenu)]
        for action in menu.actions():
            if action not in submenus:
                action.trigger()
    return set(sheet.fields)
