"""One page of the manual: Qt reads its Markdown, and this sets it in the theme's colours."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from fallgui.qt import widgets
from fallgui.qt.widgets import theme
from fallgui.report.manual import Manual, anchor, follow

MARGIN = 22
LONGEST_LINE = 120  # characters
_HEADING_SCALES = {1: 1.7, 2: 1.25}
_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_KEEP_ANCHOR = QTextCursor.MoveMode.KeepAnchor


class ManualView(QTextBrowser):
    """Shows one page of the manual. It opens no link itself, and loads nothing but the manual's own images."""

    def __init__(self, manual: Manual) -> None:
        self.file = ""
        super().__init__()
        self._manual = manual
        self._words: list[str] = []
        self._theme = theme.current()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        widgets.set_font(self, 1.1)

    def show_page(self, file: str) -> None:
        self.file, self._theme = file, theme.current()
        document = self.document()
        document.setLayoutEnabled(False)
        document.setMarkdown(self._manual.pages[file].markdown, _MARKDOWN)
        document.setDocumentMargin(MARGIN)
        document.setIndentWidth(26)
        for block in list(self._blocks()):
            self._set_block(block)
            self._set_text(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                self._set_table(frame)
        document.setLayoutEnabled(True)
        self._fit()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.highlight(self._words)

    def highlight(self, words: list[str]) -> None:
        self._words, marks = words, []
        for word in words:
            found = QTextCursor(self.document())
            while not (found := self.document().find(word, found)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(QColor(self._theme.down))
                mark.format.setForeground(QColor(self._theme.on_accent))
                marks.append(mark)
        self.setExtraSelections(marks)

    def go_to(self, name: str) -> None:
        """Scrolls to the named heading, or on to the first highlight after it if that would be out of sight."""
        headings = (block for block in self._blocks() if block.blockFormat().headingLevel())
        starts = {anchor(block.text()): block.position() for block in headings}
        start = starts.get(name, 0)
        end = min((at for at in starts.values() if at > start), default=self.document().characterCount())
        # The whole phrase is a better place to land than the first of its words.
        phrase = self.document().find(" ".join(self._words), start)
        marks = [at for mark in self.extraSelections() if (at := mark.cursor.selectionStart()) >= start]
        if not phrase.isNull() and phrase.position() <= end:
            marks = [phrase.selectionStart()]
        bar, room = self.verticalScrollBar(), self.viewport().height()
        top, first = self._put_cursor(start), self._put_cursor(min(marks, default=start))
        bar.setValue(first - room // 2 if first - top > room * 0.8 else top - MARGIN // 2 if start else 0)

    def _put_cursor(self, position: int) -> int:
        """Moves the cursor to a position, from which Tab then goes on, and returns how far down the page it is."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        self.document().size()  # finishes the layout, so that the scroll bar has its full range
        self.setTextCursor(cursor)
        return self.cursorRect().top() + self.verticalScrollBar().value()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        place = follow(self.file, QUrl(name).toString())
        return QImage(str(self._manual.folder / place.file)) if place else QImage()

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _set_block(self, block: QTextBlock) -> None:
        cursor, form = QTextCursor(block), block.blockFormat()
        above, below, spacing = 0, 9, 112
        if level := form.headingLevel():
            above, below, spacing = 20 if level > 1 else 0, 7, 100
        elif _is_code(block):
            form.setBackground(QColor(self._theme.window))
            form.setNonBreakableLines(False)
            form.setTextIndent(8)
            above, below, spacing = 0 if _is_code(block.previous()) else 4, 0 if _is_code(block.next()) else 12, 100
        elif cursor.currentTable():
            below, spacing = 0, 100
            form.setNonBreakableLines(block.text().startswith("--") and " " not in block.text())  # a flag stays whole
        elif block.textList() and block.next().textList():
            below = 3
        form.setTopMargin(above)
        form.setBottomMargin(below)
        form.setLineHeight(spacing, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(form)

    def _set_text(self, block: QTextBlock) -> None:
        level, size = block.blockFormat().headingLevel(), self.font().pointSizeF()
        for cursor, form in _runs(block):
            if level:
                form.clearProperty(QTextFormat.Property.FontSizeAdjustment)
                form.setFontPointSize(size * _HEADING_SCALES.get(level, 1))
            elif form.fontFixedPitch() or _is_code(block):
                form.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
                form.setFontPointSize(size * 0.92)
                if not _is_code(block):
                    form.setBackground(QColor(self._theme.window))
            if form.isAnchor() and follow(self.file, form.anchorHref()):
                form.setForeground(QColor(self._theme.accent))
                form.setFontUnderline(True)
            elif form.isAnchor():
                form.setAnchor(False)
                form.clearProperty(QTextFormat.Property.AnchorHref)
                form.clearForeground()
                form.setFontUnderline(False)
            cursor.setCharFormat(form)

    def _set_table(self, table: QTextTable) -> None:
        form = table.format()
        form.setBorder(0)
        form.setBorderCollapse(True)
        form.setCellSpacing(0)
        form.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99.5))  # rounding can take 100 past the edge
        form.setTopMargin(10)
        form.setBottomMargin(4)
        table.setFormat(form)
        for row in range(table.rows()):
            for column in range(table.columns()):
                cell = table.cellAt(row, column)
                box = cell.format().toTableCellFormat()
                box.setPadding(4)
                box.setRightPadding(12)
                box.setBottomBorder(1)
                box.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                box.setBottomBorderBrush(QColor(self._theme.line))
                if not row:
                    box.setBackground(QColor(self._theme.window))
                    for cursor, text in _runs(cell.firstCursorPosition().block()):
                        text.setFontWeight(QFont.Weight.Bold)
                        cursor.setCharFormat(text)
                cell.setFormat(box)

    def _fit(self) -> None:
        """Keeps the lines short enough to read, and the images no wider than the lines."""
        room = self.viewport().width() - 2 * MARGIN
        width = min(room, self.fontMetrics().averageCharWidth() * LONGEST_LINE)
        page = self.document().rootFrame().frameFormat()
        page.setRightMargin(MARGIN + room - width)
        self.document().rootFrame().setFrameFormat(page)
        for block in self._blocks():
            for cursor, form in _runs(block) if "\ufffc" in block.text() else ():
                if form.isImageFormat():
                    self._fit_image(cursor, form, width)

    def _fit_image(self, cursor: QTextCursor, form: QTextCharFormat, room: int) -> None:
        """Scales an image to fit in `room`, since the document would scale it without smoothing."""
        picture, ratio = form.toImageFormat(), self.devicePixelRatioF()
        image = self.loadResource(QTextDocument.ResourceType.ImageResource.value, picture.name())
        if not image.isNull():
            picture.setWidth(min(image.width(), room))
            image = image.scaledToWidth(round(picture.width() * ratio), Qt.TransformationMode.SmoothTransformation)
            self.document().addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(picture.name()), image)
            cursor.setCharFormat(picture)
            line = cursor.blockFormat()
            line.setLineHeight(0, QTextBlockFormat.LineHeightTypes.SingleHeight.value)
            cursor.setBlockFormat(line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.file and self._theme is not theme.current():
            place = self.verticalScrollBar().value()
            self.show_page(self.file)
            self.scroll_to(place)
        super().changeEvent(event)

    def scroll_to(self, place: int) -> None:
        self._put_cursor(0)
        self.verticalScrollBar().setValue(place)


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _runs(block: QTextBlock) -> list[tuple[QTextCursor, QTextCharFormat]]:
    """Returns each stretch of the block that has one format, as a cursor that selects it and that format."""
    runs = []
    for run in block.textFormats():
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(block.position() + run.start + run.length, _KEEP_ANCHOR)
        runs.append((cursor, QTextCharFormat(run.format)))
    return runs
