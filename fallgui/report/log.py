"""The dice box's rolls as log entries, and log entries as text, Markdown and CSV."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from fallgui.campaign.records import LogEntry
from fallgui.campaign.track_log import BY_HAND
from fallgui.core.dice import NEARLY_CERTAIN, Dice, DiceSource, Rolling, distribution
from fallgui.core.numbers import read_number
from fallgui.report import words
from fallgui.report.working import step_text
from fallgui.storage.csv_files import csv_prose, csv_table

FREE_DICE = "Dice"
_MARKUP = re.compile(r"[\\`*_{}\[\]<>&#|~!$]|^[-+=]|^\d+[.)]")  # each ends with the sign to escape


def dice_odds(dice: Dice) -> str:
    totals = distribution(dice)
    low, high = map(words.signed, totals.band)
    ends = f"{words.signed(totals.low)} {'or more' if dice.explodes else f'to {words.signed(totals.high)}'}"
    return f"{dice.spaced()}: avg {words.average(totals.mean)} · {ends} · 90% from {low} to {high}"


def dice_entry(dice: Dice, source: DiceSource) -> LogEntry:
    table, totals = Rolling(source), distribution(dice)
    total = table.total("Roll", dice)
    at_least = 1 if total == totals.low else min(float(totals.chances[total - totals.low :].sum()), NEARLY_CERTAIN)
    result = f"{words.signed(total)} (this or more: {words.chance(at_least)})"
    return LogEntry(datetime.now(), FREE_DICE, dice.spaced(), result, "\n".join(map(step_text, table.steps)))


def dice_total(entry: LogEntry) -> int | None:
    """Returns the total of a roll from the dice box, or None for any other entry. The log stores it only as text."""
    total = read_number(entry.result.partition(" ")[0]) if entry.system == FREE_DICE and not entry.setup else None
    return total if isinstance(total, int) else None


def readable(entry: LogEntry) -> LogEntry:
    """Returns the entry for display, with each right-to-left name kept apart from the numbers beside it."""
    names = sorted((name for name in entry.names if words.isolated(name) != name), key=len, reverse=True)

    def isolating(text: str) -> str:
        return re.sub("|".join(map(re.escape, names)), lambda name: words.isolated(name[0]), text) if names else text

    title, result, working = map(isolating, (entry.title, entry.result, entry.working))
    return entry._replace(system=words.isolated(entry.system), title=title, result=result, working=working)


def heading(entry: LogEntry) -> str:
    return " · ".join(filter(None, (entry.title, entry.system, status(entry))))


def status(entry: LogEntry) -> str:
    """Returns "applied", "not applied" or "undone", or "" for a roll that could hurt none of the party."""
    if entry.system == BY_HAND:
        return "" if entry.applied else "undone"
    return "applied" if entry.applied else "not applied" if entry.awaits_applying else ""


def as_text(entry: LogEntry) -> str:
    """Returns the entry as plain text, for pasting into a chat."""
    entry = readable(entry)
    parts = (heading(entry), entry.working, entry.result, entry.note and f"Note: {entry.note}")
    return "\n".join(part for part in parts if part)


def _escaped(text: str) -> str:
    """Escapes text so that Markdown shows it as it was typed."""
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def as_markdown(entries: Iterable[LogEntry]) -> Iterator[str]:
    """Yields the log as a Markdown file in pieces: the title, and then one for each entry."""
    yield "# Roll log\n"
    for entry in map(readable, entries):
        lines = ["", f"## {entry.time:%Y-%m-%d %H:%M} · {_escaped(heading(entry))}", ""]
        for line in entry.working.splitlines():
            lines.append(f"{'  ' if line.startswith(' ') else ''}- {_escaped(line.strip())}")
        lines += [f"- **{_escaped(line)}**" for line in entry.result.splitlines()]
        if entry.note:
            lines += ["", *(f"> {_escaped(line.strip())}" for line in entry.note.splitlines())]
        yield "\n".join(lines) + "\n"


def as_csv(entries: Iterable[LogEntry]) -> Iterator[str]:
    """Yields the log as a CSV file, one row at a time."""
    yield csv_table([["Time", "System", "Roll", "Result", "Working", "Applied", "Note"]])
    for entry in entries:
        cells = (entry.system, entry.title, entry.result, entry.working, "yes" if entry.applied else "no", entry.note)
        yield csv_table([[f"{entry.time:%Y-%m-%d %H:%M:%S}", *map(csv_prose, cells)]])
