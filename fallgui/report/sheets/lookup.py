"""A system's tables: the look-up table along its axis, and the rule's own."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fallgui.analysis.plan_cache import axis_of
from fallgui.core.creatures.effects import Effect, dc_words, table_words
from fallgui.core.creatures.harm import NO_HARM, Blow, Harm
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice import Check
from fallgui.core.hazards.stages import NO_STAGES
from fallgui.core.inputs import Choice, Input, Measure, Number, Owner
from fallgui.core.numbers import Exact, exact
from fallgui.core.odds.enumerating import Question, Tries, branches
from fallgui.core.odds.results import Odds, level_chances
from fallgui.core.rules import Answer, AnyFall, Lookup, System
from fallgui.core.units import Quantity, Scale, Units, is_speed, range_of
from fallgui.report import words
from fallgui.report.answer import dice_name, headline, need_of
from fallgui.report.sheets.bands import Band, Rows, Scan, ruler_of
from fallgui.report.sheets.blocks import (
    LETHAL_ONLY,
    NOTHING,
    WITH_CHECKS,
    Column,
    Grid,
    Heading,
    Marks,
    grid_of,
    tenths,
)


class Reading(NamedTuple):
    """The content of one row of a look-up table."""

    dice: str
    checks: dict[Heading, str]
    saved: str  # the dice if every check is made
    lessened: bool  # whether those differ
    odds: dict[str, tuple[str, ...]]  # by victim
    caveat: str
    nonlethal: bool = False
    correction: str = ""
    levels: dict[Heading, str] = {}  # noqa: RUF012 - the subject's chance of each level of harm

    @property
    def harmless(self) -> bool:
        return self.dice in ("", NOTHING) and not self.checks and all(each[0] == NOTHING for each in self.odds.values())


def dice_text(system: System, answer: Answer) -> str:
    if answer.headline or answer.dice.pools:
        return headline(system, answer)
    return words.signed(answer.dice.flat) if answer.dice else NOTHING


def odds_text(odds: Odds) -> tuple[str, str, str, str]:
    """Returns the text for the average damage, its range, the chance of down and the chance of dead."""
    spread = words.range_of_damage(odds.damage).replace(" to ", "–").replace(" or more", "+")
    damage = (words.average(odds.damage.mean), spread) if odds.damage.most else (NOTHING, NOTHING)
    return (*damage, words.chance(odds.chances["down"]), words.chance(odds.chances["dead"]))


def _read(system: System, inputs: AnyFall) -> Reading:
    tabled, asked = axis_of(system).tabled, list[Question]()
    exact = system.odds(inputs)
    odds = {role: odds_text(each)[: 4 if tabled else 2] for role, each in exact.items()}
    if tabled:
        return Reading("", {}, "", False, odds, system.caveat(inputs))
    # Every check is met on the first branch, and missed on the last.
    outcomes = [outcome for outcome, _ in branches(partial(system.resolve, system.plan(inputs)), asked=asked)]
    saved = unsaved = NOTHING
    if asked and all(isinstance(each, Check) and not each.hazard for each in asked):
        saved, unsaved = (_rolled(outcomes[end].get(system.subject, NO_HARM)) for end in (0, -1))
    checks, nonlethal = dict(map(_check, asked)), any(each.damage.nonlethal for each in exact.values())
    if column := axis_of(system).for_anyone:
        spare = {heading._replace(spare=True): text for heading, text in checks.items()}
        checks = {Heading(column[0], strong=True): column[1](inputs) or NOTHING} | spare if checks else {}
    if system.effects and exact[system.subject].damage.most:
        checks |= _effect_cells(system.effects(inputs))
    notes = (
        system.caveat(inputs),
        nonlethal,
        system.correction(inputs),
        _level_cells(system, inputs, exact[system.subject]),
    )
    return Reading(dice_text(system, system.answer(inputs)), checks, saved, saved != unsaved, odds, *notes)


def _level_cells(system: System, inputs: AnyFall, odds: Odds) -> dict[Heading, str]:
    body = inputs.faller
    return {
        Heading(name, group=f"Chance of {body.levels_of}"): words.chance(chance, 0) if chance else NOTHING
        for name, chance in level_chances(odds.damage, Victim(body)).items()
    }


def _effect_cells(effects: Sequence[Effect]) -> dict[Heading, str]:
    """Returns a cell for each effect, keyed by its heading. The cells hold for any creature, whatever its bonus."""
    cells: dict[Heading, str] = {}
    for effect in effects:
        save = effect.save
        parts = (
            f"DC {dc_words(save.dc, save.halves)}" if save else "",
            effect.amount.spaced() if effect.amount else "",
        )
        heading, text = (
            Heading(effect.name, ", ".join(filter(None, (effect.outcome, save and save.name)))),
            ", for ".join(filter(None, parts)) or "yes",
        )
        cells[heading] = f"{cells[heading]}; {text}" if heading in cells else text
    return cells


def _rolled(harm: Harm) -> str:
    lethal, nonlethal = harm.damage.dice, harm.nonlethal.dice
    parts = (lethal.spaced() if lethal else "", f"{nonlethal.spaced()} nonlethal" if nonlethal else "")
    return " + ".join(filter(None, parts)) or "none"


def _check(question: Question) -> tuple[Heading, str]:
    check = question.check if isinstance(question, Tries) else question
    if not isinstance(check, Check):
        return Heading(check.label, prose=True), need_of(check).roll
    text = f"{'≤' if check.under else '≥'} {check.target}"
    if (chance := check.chance()) in (0, 1):
        text = (("never", "always") if check.hazard else ("fails", "made"))[int(chance)]
    if isinstance(question, Tries):
        text = f"{question.tries:,} × {text}"
    return Heading(check.label, dice_name(check)), text


def axis_grid(system: System, inputs: AnyFall, units: Units, rows: Rows) -> tuple[Grid, float]:
    """Returns the look-up table, and where its last row lies in the axis's own unit."""
    axis, ruler, marks = axis_of(system), ruler_of(system, units), Marks()
    scan = Scan(system, inputs, units, partial(_read, system))
    found, first_notes = _bands(scan, rows, ruler.unit)
    labels = [f"{band}{marks.sign(band.reading.caveat)}{marks.sign(band.reading.correction)}" for band in found]
    readings = [band.reading for band in found]
    columns, column_notes = _columns(readings, tabled=axis.tabled, has_stages=system.stages(inputs) != NO_STAGES)
    notes = (*first_notes, *column_notes, *_beyond_the_rows(scan, found[-1], axis.label), *marks.notes)
    title = f"{'Odds' if axis.tabled else 'Damage'} by {axis.label.lower()}"
    lead = _what_it_is_for(
        system, inputs, [axis.at(inputs, exact(band.low * ruler.size)) for band in found[::3]], units
    )
    ranges = [(Heading("From"), [_ranges_in(band, ruler.size) for band in found])] if system.scale.has_ranges else []
    grid = grid_of(title, [*ranges, (Heading(axis.label, ruler.unit), labels), *columns], notes)
    end = exact((found[-1].high or found[-1].low) * ruler.size)
    picks = _effect_tables(system, axis.at(inputs, end))
    return grid._replace(lead=lead, on_card=not axis.tabled, card_notes=picks), float(end)


def _ranges_in(band: Band[Reading], size: Exact) -> str:
    """Names the ranges that a row covers. `size` is that of its unit, in feet."""
    ends = band.low * size, math.inf if band.high is None else band.high * size
    return " to ".join(dict.fromkeys(range_of(feet).title() for feet in ends))


def _bands(scan: Scan[Reading], rows: Rows, unit: str) -> tuple[list[Band[Reading]], list[str]]:
    """Returns the table's rows, and notes on those that are left out."""
    found = scan.bands(rows)
    if scan.whole:
        found = _joined(found)
    notes = [scan.stopped] if scan.stopped else []
    # A first row of dashes says less than a note does.
    if len(found) > 1 and not found[0].low and found[0].reading.harmless:
        if found[0].high:
            notes.append(f"{found[0]} {unit}: no damage.")
        del found[0]
    return found, notes


def _columns(readings: Sequence[Reading], *, tabled: bool, has_stages: bool) -> tuple[list[Column], list[str]]:
    """Returns the columns after the axis's own, and the notes on them."""
    dice = [each.dice for each in readings]
    fixed = all(each == NOTHING or each.replace(",", "").isdigit() for each in dice)
    columns, notes = _check_columns(readings)
    if not tabled:
        columns.insert(0, (Heading("Damage" if fixed else "Dice", strong=True), dice))
    odds = list(_odds_columns(readings))
    if not (fixed and all(cells == dice for _, cells in odds)):
        columns += odds
        if has_stages or any(each.checks for each in readings):
            notes.append(WITH_CHECKS)
        if any(each.nonlethal for each in readings):
            notes.append(LETHAL_ONLY)
    levels = ((heading, [each.levels[heading] for each in readings]) for heading in readings[0].levels)
    return columns + [column for column in levels if set(column[1]) != {NOTHING}], notes


def _check_columns(readings: Sequence[Reading]) -> tuple[list[Column], list[str]]:
    """Returns a column for each check, in the order of rolling. Prose that is the same on every row becomes a note."""
    columns: list[Column] = []
    notes = []
    fullest_first = sorted(readings, key=lambda each: -len(each.checks))
    for heading in dict.fromkeys(heading for each in fullest_first for heading in each.checks):
        cells = [each.checks.get(heading, NOTHING) for each in readings]
        if heading.prose and len(said := set(cells) - {NOTHING}) == 1:
            notes.append(f"{heading.label}: {said.pop()}.")
        else:
            columns.append((heading, cells))
    if any(each.lessened for each in readings):
        columns.append((Heading("Dice if saved", strong=True), [each.saved for each in readings]))
    return columns, notes


def _beyond_the_rows(scan: Scan[Reading], last: Band[Reading], label: str) -> list[str]:
    if not scan.whole:
        return [f"Each row is for that exact {label.lower()}; between rows, follow the rule."]
    return ["Past the last row, follow the rule."] if last.high is not None and not scan.stopped else []


def _effect_tables(system: System, inputs: AnyFall) -> tuple[str, ...]:
    effects = system.effects(inputs) if system.effects else ()
    return tuple(f"{each.name}. {table_words(each.table)}" for each in effects if each.table)


def _what_it_is_for(system: System, inputs: AnyFall, rows: Sequence[AnyFall], units: Units) -> str:
    """Returns a line that names the figures and options that the table rests on.

    They are found by trying other values and seeing whether the table would change.
    """
    axis = axis_of(system)

    def rule_at(row: AnyFall) -> object:
        blow = Blow(np.arange(200))
        levels = row.faller.levels and row.faller.level_of(row.faller.struck(blow), blow).tobytes()
        return system.plan(row), system.stages(row), levels

    def others_than(declared: Input, value: Any) -> list[Any]:
        if isinstance(declared, Choice):
            return list(declared.options)
        if not isinstance(declared, Number) or value is None or declared.name == axis.name:
            return []
        if isinstance(declared, Measure) and not is_speed(declared.unit):
            return []
        if axis.setting and declared.is_common:  # it only moves the rows along the axis
            return []
        return [
            other for other in (value - 7, value + 1, value + 7, 2 * value) if declared.low <= other <= declared.high
        ]

    def counts(declared: Input) -> bool:
        others = others_than(declared, inputs.given[declared.name])
        return any(
            rule_at(system.varied(row, declared.name, other)) != rule_at(row) for row in rows for other in others
        )

    def as_given(declared: Input) -> Any:
        value = inputs.given[declared.name]
        return Quantity(value, declared.unit) if isinstance(declared, Measure) else value

    said = [
        words.labelled(each, as_given(each), system.scale, units)
        for each in sorted(system.declared.values(), key=lambda each: each.is_common)
        if each.in_effect(inputs) and not (each.variant or each.is_stage or each.is_choice)
        if not (system.falls and each.owner is Owner.TARGET) and counts(each)
    ]
    return f"Worked out for {' · '.join(said)}" if said else ""


def _joined(found: Sequence[Band[Reading]]) -> list[Band[Reading]]:
    """Joins neighbouring rows that differ only in a caveat into one row, which carries the caveat."""
    rows = list(found[:1])
    for band in found[1:]:
        if rows[-1].reading._replace(caveat=band.reading.caveat) == band.reading and not rows[-1].reading.caveat:
            rows[-1] = band._replace(low=rows[-1].low)
        else:
            rows.append(band)
    return rows


def _odds_columns(readings: Sequence[Reading]) -> Iterator[Column]:
    by_role = {role: [each.odds[role] for each in readings] for role in readings[0].odds}
    first, *others = by_role.values() or [[]]
    if not others:
        groups = {"": first}
    elif all(other == first for other in others):
        groups = {"Each takes": first}
    else:
        groups = {f"{role.capitalize()} takes": cells for role, cells in by_role.items()}
    for group, cells in groups.items():
        for label, column in zip(("Average", "Range", "Down", "Dead"), zip(*cells, strict=True), strict=False):
            yield Heading(label, group=group, spare=True), tenths(column)


def own_grid(lookup: Lookup, scale: Scale, units: Units) -> Grid:
    columns: list[Column] = []
    for place, label in enumerate(lookup.header):
        cells = [words.cell(row[place], scale, units) for row in lookup.rows]
        prose = any(len(cell) > 22 for cell in cells)
        columns.append((Heading(words.cell(label, scale, units), prose=prose), cells))
    return grid_of(lookup.title, columns, [lookup.note] if lookup.note else [])._replace(on_card=lookup.on_card)
