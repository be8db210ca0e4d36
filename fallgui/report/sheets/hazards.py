"""Hazards as stat blocks: how to notice and avoid each one, its stages, its drop, and each creature's odds."""

import re
from collections.abc import Sequence
from typing import Any

from fallgui.campaign.creature import Creature
from fallgui.campaign.records import Hazard
from fallgui.core.creatures.harm import condition_name
from fallgui.core.errors import InputError
from fallgui.core.hazards.stages import StageLine
from fallgui.core.progress import counted
from fallgui.core.rules import AnyFall, System
from fallgui.core.units import Units
from fallgui.report import words
from fallgui.report.answer import settings
from fallgui.report.badges import Threats, threats_of
from fallgui.report.drop import drop_of
from fallgui.report.hazard_odds import HazardOdds, hazard_odds, unusable
from fallgui.report.sheets.blocks import NOTHING, Column, Grid, Heading, Passage, Sheet, StatBlock, grid_of, tenths
from fallgui.report.sheets.lookup import dice_text, odds_text
from fallgui.report.sheets.party import CREATURE, MOST_PRINTED, not_listed, with_defences
from fallgui.report.sheets.system import conversion
from fallgui.report.tracks import state_text, tracks_heading, tracks_text

MOST_BLOCKS = 40


def hazard_sheet(
    hazards: Sequence[Hazard],
    systems: Sequence[System],
    party: Sequence[Creature] = (),
    party_name: str = "",
    units: Units = Units.FEET,
) -> Sheet:
    """Returns a sheet with a stat block for each hazard. Each hazard's system is looked up in `systems`."""
    if not hazards:
        raise InputError("Tick the hazards to print. Save one from any tab with Edit > Save as a hazard.")
    if len(hazards) > MOST_BLOCKS:
        raise InputError(f"A sheet takes at most {MOST_BLOCKS} hazards, and {len(hazards):,} are ticked.")
    by_id = {system.id: system for system in systems}
    blocks = tuple(_block(each, by_id.get(each.setup.system), party, units) for each in counted(hazards))
    used = [by_id[id] for id in dict.fromkeys(each.setup.system for each in hazards) if id in by_id]
    sources = [(each.title, " ".join(filter(None, (conversion(each, units), each.notes.credit)))) for each in used]
    sources += dict.fromkeys(("Published hazards", each.hazards.library_source) for each in used)
    falls = any(block.drop is None or block.drop.height for block in blocks)
    return Sheet(
        "Hazards",
        party_name or "Stat blocks",
        tuple(
            Passage(
                f"Running them: {each.title}",
                (*each.notes.rule, *(each.notes.modifiers if falls else ()), *each.hazards.notes),
                strong=each.notes.differences,
            )
            for each in used
        ),
        small_print=tuple(each for each in sources if each[1]),
        blocks=blocks,
    )


def _block(hazard: Hazard, system: System | None, party: Sequence[Creature], units: Units) -> StatBlock:
    if (problem := unusable(hazard, system)) or system is None:
        return StatBlock(hazard.name, problem, note=hazard.note)
    scene = system.recall(hazard.setup.inputs)
    inputs, odds = system.convert(scene), hazard_odds(hazard, system, party)
    stages = inputs.stage_lines()
    avoiding = 1 if system.stages(inputs).avoid else 0
    notice = [_notice(inputs.given["notice"])] if inputs.given.get("notice") else []
    height = system.declared.get("height")
    has_height = height is not None and height.in_effect(inputs)
    fall = [_own_line(system, scene, odds, units)] if not (has_height and stages) or inputs.scene.height else []
    return StatBlock(
        hazard.name,
        " · ".join(filter(None, (words.isolated(hazard.dungeon), system.title))),
        (*notice, *stages[:avoiding], *fall, *stages[avoiding:]),
        drop_of(system, [("", inputs)], units) if has_height else None,
        hazard.note,
        _odds_grid(system, odds, threats_of(system, scene)) if party and system.deals_damage else None,
    )


def _notice(text: str) -> StageLine:
    dc = re.match(r"DC ?[0-9]+\b", text)
    return StageLine("Notice", "", dc=dc[0] if dc else "", text=text[dc.end() :].strip() if dc else text)


def _own_dice(system: System, inputs: AnyFall) -> str:
    return dice_text(system, system.answer(inputs._replace(hazard=())))


def _own_line(system: System, scene: dict[str, Any], odds: HazardOdds, units: Units) -> StageLine:
    """Returns the stat block's line for the fall or hit itself, which says what the system's own rule does."""
    values, inputs = system.complete(scene), system.convert(scene)
    main = next(each for each in system.declared.values() if each.is_common)
    others = settings(system, scene, lambda each: each.is_common and each.is_setting and not each.of_hazard, units)
    said = dict.fromkeys((words.labelled(main, values[main.name], system.scale, units), *others))
    dice = {_own_dice(system, each.inputs) for each in odds.each} or {_own_dice(system, inputs)}
    text = f"{'. '.join(said).replace('Height: ', 'From ', 1)}."
    if system.plan_reads_tracks and not odds.each and system.sheet.pool:
        figures = system.sheet.health_of(inputs.faller)
        text += f" The dice are for {state_text(system.sheet, figures)}."
    elif len(dice) > 1:
        text += " Each creature has its own dice."
    shown = dice.pop() if len(dice) == 1 else ""
    return StageLine("Fall" if system.falls else "Hit", "", "none" if shown == NOTHING else shown, text=text)


def _odds_grid(system: System, odds: HazardOdds, threats: Threats) -> Grid:
    """Returns the table of each creature's odds. A number that is the same for everyone is said once, in a note."""
    each, sheet = odds.each[:MOST_PRINTED], system.sheet
    names = [with_defences(one.creature, system, threats) for one in each]
    texts = [odds_text(one.odds) for one in each]
    numbers: dict[str, list[str]] = {
        "Fall": [_own_dice(system, one.inputs) for one in each],
        "Avoids": [words.chance(system.stages(one.inputs).avoided) for one in each],
        "Average": tenths([text[0] for text in texts]),
        "Down": tenths([text[2] for text in texts]),
        "Dead": tenths([text[3] for text in texts]),
    }
    for name in dict.fromkeys(condition_name(stage.leaves) for one in each[:1] for stage in one.inputs.hazard):
        if name and any(chances := [one.odds.chances.get(name, 0) for one in each]):
            numbers[sheet.label(name)] = tenths(list(map(words.chance, chances)))
    if not any(system.stages(one.inputs).avoid for one in each):
        del numbers["Avoids"]
    differing = {label: cells for label, cells in numbers.items() if len(set(cells)) > 1}
    alike = [
        f"{label.lower()} {cells[0]}" for label, cells in numbers.items() if cells and label not in (*differing, "Fall")
    ]
    notes = [f"{'Each creature' if len(each) > 1 else names[0]}: {', '.join(alike)}."] if alike else []
    if len(each) > 1 and any(odds.for_anyone):
        down, dead = map(words.chance, odds.for_anyone)
        notes.append(f"Anyone, on separate rolls: down {down}, dead {dead}.")
    notes += filter(None, [not_listed(len(odds.each))])
    notes += dict.fromkeys(filter(None, (*(system.caveat(one.inputs) for one in each), *odds.problems)))
    if not differing:
        return Grid("", (CREATURE,), (), tuple(notes))
    columns: list[Column] = [
        (CREATURE, names),
        (Heading(tracks_heading(sheet)), [tracks_text(sheet, one.creature.all_figures) for one in each]),
        *((Heading(label, strong=label in ("Fall", "Down")), cells) for label, cells in differing.items()),
    ]
    return grid_of("", columns, notes)
