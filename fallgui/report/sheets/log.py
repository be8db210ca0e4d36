"""The roll log for a range of dates."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import groupby

from fallgui.campaign.records import LogEntry
from fallgui.core.errors import InputError
from fallgui.report.log import readable, status
from fallgui.report.sheets.blocks import Grid, Heading, Sheet

MOST_ROLLS = 500
MOST_LINES = 60  # of one roll's result or working, which for a horde runs to thousands

Log = Callable[[date, date], Sequence[LogEntry]]


def latest(log: Log, first: date, last: date) -> list[LogEntry]:
    """Up to one roll more than a sheet holds. It asks for ever longer stretches, to spare reading a long log."""
    found: list[LogEntry] = []
    days = 1
    while len(found) <= MOST_ROLLS:
        start = last - timedelta(min(days - 1, (last - first).days))
        found[:0] = log(start, last)[-MOST_ROLLS - 1 :]
        if start == first:
            break
        last, days = start - timedelta(1), 2 * days
    return found[-MOST_ROLLS - 1 :]


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def log_sheet(log: Log, first: date, last: date, *, working: bool = True) -> Sheet:
    if last < first:
        raise InputError("The last day may not be before the first.")
    days = _day(first) if first == last else f"{_day(first)} to {_day(last)}"
    found = latest(log, first, last)
    if not found:
        raise InputError(f"There are no rolls in the log for {days}.")
    header = (Heading("Time"), *(Heading(label, prose=True) for label in ("Roll", "Result", "Working")))
    width = len(header) - (not working)
    grids = tuple(
        Grid(f"{day:%A} {_day(day)}", header[:width], tuple(_row(readable(entry))[:width] for entry in entries))
        for day, entries in groupby(found[-MOST_ROLLS:], lambda entry: entry.time.date())
    )
    if len(found) > MOST_ROLLS:
        limit = f"Only the latest {MOST_ROLLS} rolls fit on a sheet. For those before, choose an earlier last day."
        grids = (grids[0]._replace(lead=limit), *grids[1:])
    return Sheet("Roll log", days, grids=grids)


def _row(entry: LogEntry) -> tuple[str, ...]:
    result = (_cut(entry.result), status(entry).capitalize(), entry.note and f"Note: {entry.note}")
    return f"{entry.time:%H:%M}", f"{entry.title}\n{entry.system}", "\n".join(filter(None, result)), _cut(entry.working)


def _cut(text: str) -> str:
    lines = text.splitlines()
    if len(lines) <= MOST_LINES + 1:
        return text
    return "\n".join((*lines[:MOST_LINES], f"… and {len(lines) - MOST_LINES:,} more lines"))
