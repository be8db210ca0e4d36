"""The least that an .xlsx or an .ods file must hold, written without the reader under test."""

import io
import zipfile
from itertools import product
from string import ascii_uppercase
from xml.sax.saxutils import escape, quoteattr

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
LETTERS = ["".join(each) for length in (1, 2, 3) for each in product(ascii_uppercase, repeat=length)]


class Raw(str):
    """A cell's own XML."""


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(sheets, hidden=()):
    def cell(value, place):
        if isinstance(value, Raw):
            return value
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
        return f'<c r="{place}"><v>{value}</v></c>'

    files, listed, relations = {}, "", ""
    for id, (name, rows) in enumerate(sheets.items(), 1):
        lines = (
            f'<row r="{n}">{"".join(cell(each, f"{LETTERS[i]}{n}") for i, each in enumerate(row))}</row>'
            for n, row in enumerate(rows, 1)
        )
        files[f"xl/worksheets/sheet{id}.xml"] = (
            f'<worksheet xmlns="{MAIN}"><sheetData>{"".join(lines)}</sheetData></worksheet>'
        )
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name={quoteattr(name)} sheetId="{id}" state="{state}" r:id="r{id}"/>'
        relations += f'<Relationship Id="r{id}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{id}.xml"/>'
    files["xl/workbook.xml"] = f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{relations}</Relationships>"
    files["_rels/.rels"] = (
        f'<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>'
    )
    return zipped(files)


def ods(rows, after=""):
    def cell(value):
        if isinstance(value, str):
            filled = f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
            return filled if value else "<table:table-cell/>"
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    lines = "".join(f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{name}="{OFFICE}:{name}:1.0"' for name in ("office", "table", "text"))
    table = f'<table:table table:name="Party">{lines}{after}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{OFFICE}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )
