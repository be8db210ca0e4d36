"""Reading a PDF back."""

import ctypes
import math

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw


class Printed:
    def __init__(self, source):
        document = pdfium.PdfDocument(source if isinstance(source, bytes) else source.read_bytes())
        self.title = document.get_metadata_value("Title")
        self.pages = [Leaf(page) for page in document]
        self.text = " ".join(page.text for page in self.pages)
        document.close()


class Leaf:
    def __init__(self, page):
        self.size = tuple(round(side) for side in page.get_size())
        words = page.get_textpage()
        self.text = " ".join(words.get_text_range().split())
        self.pixels = page.render().to_numpy()[:, :, :3].copy()
        objects = [raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page))]
        kinds = [raw.FPDFPageObj_GetType(each) for each in objects]
        self.only_vectors = set(kinds) <= {raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH}
        letters = [each for each, kind in zip(objects, kinds, strict=True) if kind == raw.FPDF_PAGEOBJ_TEXT]
        self.fonts_embedded = all(raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(each)) == 1 for each in letters)
        self.smallest_type = min(map(_size, letters), default=0)

    @property
    def margin(self):
        """The least distance in points from any ink to an edge."""
        down, across = np.nonzero(self.pixels.min(axis=2) < 250)
        height, width, _ = self.pixels.shape
        return min(down.min(), across.min(), height - 1 - down.max(), width - 1 - across.max())

    @property
    def monochrome(self):
        return bool((self.pixels.min(axis=2) == self.pixels.max(axis=2)).all())


def _size(letter):
    size, matrix = ctypes.c_float(), raw.FS_MATRIX()
    raw.FPDFTextObj_GetFontSize(letter, size)
    raw.FPDFPageObj_GetMatrix(letter, matrix)
    return size.value * math.hypot(matrix.c, matrix.d)
