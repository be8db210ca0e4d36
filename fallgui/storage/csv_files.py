"""CSV in which a user's text stays text, whatever a spreadsheet splits it at."""

import csv
import io
import re
from collections.abc import Iterable


def csv_text(text: str) -> str:
    """Returns a user's text for a CSV cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    return f"'{text}" if text.lstrip("'").startswith(("=", "+", "-", "@", "\t", "\r")) else text


def csv_prose(text: str) -> str:
    """Works like `csv_text`, but also guards formulas within the text. It is for a file that is never imported again.

    Where Excel splits at semicolons, it heeds the quotes of the first column only, so a cell can also start in the
    middle of the text.
    """
    return re.sub(r"(?<=[;\t\r\n])(?=\"*[-=+@])", "'", csv_text(text))


def csv_table(rows: Iterable[Iterable[object]]) -> str:
    """Returns the rows as CSV, with all text in quotes.

    Otherwise a spreadsheet that also splits at semicolons would find a formula in "Bob;=1+1".
    """
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
