"""A house rule as a system: its inputs, its answer and its tables."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from fallgui.core.axis import by_height
from fallgui.core.game import Game
from fallgui.core.hazard import HazardRules
from fallgui.core.hazard_inputs import NamedSave
from fallgui.core.inputs import Choice, Input, with_inputs
from fallgui.core.notes import Answer, Cell, Fact, Lookup, one
from fallgui.core.system import System
from fallgui.core.units import GRID, Quantity
from fallgui.systems import hit_points, shared
from fallgui.systems.fifth_edition.creature import CON_SAVE, DEX_SAVE
from fallgui.systems.hit_points import FallInputs
from fallgui.systems.house import wording
from fallgui.systems.house.falling import Falling, resolve
from fallgui.systems.house.rule import NORMAL_GROUND, HouseRule, write_multiplier

GAME = "House rules"
LONGEST_TAB = 20
MOST_LOOKUP_ROWS = 12


class HouseHazards(HazardRules):
    dodge, endure = NamedSave("Dex", "dex_save", DEX_SAVE), NamedSave("Con", "con_save", CON_SAVE)


HAZARDS = HouseHazards()


def as_system(rule: HouseRule, id: str) -> System[Any]:
    falling = Falling(rule)
    system: System[Any] = System(
        id=id,
        title=rule.name,
        tab=rule.name if len(rule.name) <= LONGEST_TAB else f"{rule.name[: LONGEST_TAB - 1].rstrip()}…",
        inputs=_inputs(rule),
        plan=falling.plan,
        resolve=resolve,
        victims=falling.victims,
        plan_reads_tracks=rule.damage == "percent",
        answer=partial(_answer, falling),
        lookups=lambda fall: tuple(_lookups(falling, fall)),
        axis=by_height(falling.growth.step),
        notes=wording.notes(rule),
    )
    game = Game(
        "house",
        GAME,
        systems=(system,),
        scale=GRID,
        figures=(*hit_points.D20_FIGURES, DEX_SAVE, CON_SAVE),
        tracks=(hit_points.TRACK,),
        hazards=HAZARDS,
    )
    return game.systems[0]


def _inputs(rule: HouseRule) -> type:
    # A rule with no surfaces still has the input, so that a hazard saved on one that has gone is seen not to fit.
    options, help = {each.word: each.name for each in rule.landings}, "What the faller lands on."
    surface = Choice("Surface", NORMAL_GROUND.word, options, when=lambda fall: rule.surfaces, help=help)
    more: dict[str, Input] = {"surface": surface}
    if rule.sizes:
        more["size"] = shared.SIZE
    if rule.save:
        more["save"] = shared.bonus("Save bonus", f"Added to the d20 for: {rule.save.name}.")
    if rule.death == "con":
        more["con"] = shared.CON
    return with_inputs(FallInputs, more)


def _answer(falling: Falling, fall: Any) -> Answer:
    plan, save = falling.plan(fall), falling.rule.save
    facts = []
    if fall.height and (distance := falling.distance(fall)) != fall.height:
        facts.append(Fact("counted", "Counts as", max(distance, 0), "ft"))
    if save and plan.save:
        facts.append(Fact("dc", "DC", falling.dc(save, fall)))
    headline = ""
    if plan.percent_of or plan.multiplier != 1:
        headline = wording.roll_words(plan.dice)
        headline = f"({headline})" if " " in headline else headline
        if plan.percent_of:
            headline += "% of max HP"
        if plan.multiplier != 1:
            headline += f" × {write_multiplier(plan.multiplier)}"
    remarks = []
    if save and plan.save:
        rolled = f"leaves {wording.roll_words(plan.save.dice)}{'%' if plan.percent_of else ''}"
        effect = "halves the damage" if plan.save.halves else rolled if plan.save.dice else "avoids all damage"
        remarks.append(f"A success {effect}.")
    return Answer(plan.dice, headline, tuple(facts), tuple(remarks))


def _lookups(falling: Falling, fall: Any) -> Iterator[Lookup]:
    rule, growth = falling.rule, falling.growth
    roll = "Percent of max HP" if rule.damage == "percent" else "Dice"
    rows: tuple[tuple[Cell, ...], ...]
    if rule.growth == "table":
        rows = tuple((_length(row.height), wording.roll_words(row.dice)) for row in rule.table)
        lit = frozenset({growth.row(falling.distance(fall))} - {-1})
        yield Lookup(f"{roll} by distance", ("From", roll), rows, lit)
    elif rule.growth != "linear":
        yield _by_steps(falling, roll, growth.steps(falling.distance(fall)))
    if rule.surfaces:
        rows = tuple((each.name, wording.surface_words(each)) for each in rule.landings)
        place = [each.word for each in rule.landings].index(fall.surface)
        yield Lookup("Surfaces", ("Surface", "Effect"), rows, frozenset({place}))
    if rule.sizes:
        by_size = dict(rule.sizes)
        rows = tuple((name, f"× {write_multiplier(by_size.get(size, 1))}") for size, name in shared.SIZES.items())
        yield Lookup("Sizes", ("Size", "Damage"), rows, frozenset({list(shared.SIZES).index(fall.size)}))


def _by_steps(falling: Falling, roll: str, present: int) -> Lookup:
    """The first rows of a growth that is hard to do in the head."""
    rule, growth = falling.rule, falling.growth
    rows: list[tuple[Cell, ...]] = []
    lit, first = set(), 1
    while len(rows) < MOST_LOOKUP_ROWS:
        times = growth.times(first)
        last = None if times == rule.cap else growth.steps_for(times + 1) - 1
        if first <= present <= (last or present):
            lit.add(len(rows))
        steps = f"{first} and up" if last is None else f"{first}–{last}" if last > first else str(first)
        rows.append((steps, wording.roll_words(rule.dice.repeated(times))))
        if last is None:
            break
        first = last + 1
    return Lookup(f"{roll} by steps", (f"Steps of {rule.step}", roll), tuple(rows), frozenset(lit))


def _length(length: Quantity) -> Cell:
    """Whole feet follow the GM's units. Anything else stays as typed, since rounding would move the threshold."""
    return one(length.amount, "ft") if length.unit == "ft" and length.amount.denominator == 1 else str(length)
