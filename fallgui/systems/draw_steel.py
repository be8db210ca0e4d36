"""Draw Steel: 2 damage for each square, with no dice."""

from dataclasses import replace
from typing import Any, NamedTuple

from fallgui.core.creatures.harm import DEAD, FALLER, TARGET, UNHARMED, Condition, Harm, Outcome
from fallgui.core.creatures.sheet import Figures
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.amount import Amount, Points
from fallgui.core.dice.pools import Dice, points
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import Number, Owner, SheetPart, Switch, declare, derived
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.rules.axis import by_height
from fallgui.core.rules.game import Game
from fallgui.core.rules.notes import Answer, Descent, Fact, Notes
from fallgui.core.units import GRID
from fallgui.systems.shared import by_the_step, hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import DYING, PRONE
from fallgui.systems.shared.hazard_saves import PlayersRollHazards

SQUARE = 5  # feet
A_ROUND = 100 * SQUARE
WINDED = Condition("winded", "is winded", charted=True)


def _onto(fall: Any) -> bool:
    return bool(fall.onto)


def _characteristic(label: str, help: str) -> Number:
    return shared.on_sheet(label, label.lower(), 0, -5, 5, help, signed=True, part=SheetPart.BONUSES)


def _points(label: str, help: str) -> Number:
    return shared.on_sheet(
        label, label.lower(), 0, 0, 1000, help, slider=(0, 20), variant=True, part=SheetPart.DEFENCES,
        badge=lambda value: f"{label} {value}",
    )  # fmt: skip


STAMINA, MAX_STAMINA, TEMP_STAMINA = hit_points.inputs(noun="Stamina")
_TARGET_STAMINA, _TARGET_MAX, _TARGET_TEMP = hit_points.target_inputs(when=_onto, noun="Stamina")
MONSTER = replace(hit_points.MONSTER, label="Dies at 0 Stamina")
AGILITY = _characteristic("Agility", "It takes that many squares off a fall.")
MIGHT = _characteristic("Might", "A faller of a greater size than this knocks it prone.")
SIZE = shared.on_sheet("Size", "size_number", 1, 1, 20, "Its size, as a number.", slider=(1, 5))
WEAKNESS = _points("Weakness", "Its damage weakness, which is added to any damage.")
IMMUNITY = _points("Immunity", "Its damage immunity, which is taken off any damage.")


class Inputs(by_the_step.Inputs):
    steps = Steps(points(2), step=SQUARE, cap=25, harmless=SQUARE)

    hp: int = declare(STAMINA)
    max_hp: int = declare(MAX_STAMINA)
    temp_hp: int = declare(TEMP_STAMINA)
    conscious: bool = derived(lambda faller: True)  # a dying hero can still act
    surface: str = declare(shared.surface({"hard": "Hard", "water": "Liquid"}))
    depth: Exact | None = declare(shared.depth(when=lambda fall: fall.surface == "water"))
    slammed: bool = declare(
        Switch("Slammed down", False, owner=Owner.CHOICE, for_all=True, help="Forced downward, so Agility is no help.")
    )
    agility: int = declare(AGILITY)
    weakness: int = declare(WEAKNESS)
    immunity: int = declare(IMMUNITY)
    monster: bool = declare(MONSTER)
    size_number: int = declare(replace(SIZE, when=_onto))
    onto: bool = declare(shared.lands_on_a_creature("It takes the same damage, with no save."))
    target_might: int = declare(shared.of_target(MIGHT, _onto))
    target_hp: int = declare(_TARGET_STAMINA)
    target_max_hp: int = declare(_TARGET_MAX)
    target_temp_hp: int = declare(_TARGET_TEMP)
    target_weakness: int = declare(shared.of_target(WEAKNESS, _onto))
    target_immunity: int = declare(shared.of_target(IMMUNITY, _onto))
    target_monster: bool = declare(shared.of_target(MONSTER, _onto))


class Modifiers(NamedTuple):
    weakness: int
    immunity: int

    def against(self, damage: Amount) -> Amount:
        if self.weakness:
            damage = damage.then(f"Weakness {self.weakness}", _added_to_any, self.weakness)
        return damage.minus(f"Immunity {self.immunity}", self.immunity) if self.immunity else damage


def _added_to_any(damage: Points, weakness: int) -> Points:
    return damage + weakness * (damage > 0)


class Plan(NamedTuple):
    damage: Dice
    own: Modifiers
    below: Modifiers | None  # those of the creature that is landed on
    flattens: bool


def squares(fall: Inputs) -> int:
    """Returns the squares that are left to do damage, after Agility and liquid are taken off."""
    agility = 0 if fall.slammed else max(fall.agility, 0)
    liquid = 4 if fall.surface == "water" and (fall.depth is None or fall.depth >= SQUARE) else 0
    return max(fall.height // SQUARE - agility - liquid, 0)


def plan(fall: Inputs) -> Plan:
    below = Modifiers(fall.target_weakness, fall.target_immunity) if fall.onto else None
    damage = fall.dice_for(SQUARE * squares(fall))
    return Plan(damage, Modifiers(fall.weakness, fall.immunity), below, fall.size_number > fall.target_might)


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    if not plan.damage:
        return {FALLER: Harm()}
    damage = table.roll("2 for each square", plan.damage)
    outcome = {FALLER: Harm(plan.own.against(damage), PRONE)}
    if plan.below:
        outcome[TARGET] = Harm(plan.below.against(damage), PRONE if plan.flattens else UNHARMED)
    return outcome


def _victim(body: hit_points.HitPoints, monster: bool) -> Victim:
    return Victim(body, hit_points.DeadAt(0 if monster else -(body.max_hp // 2), at_zero=DYING, at_half=WINDED))


def victims(fall: Inputs) -> dict[str, Victim]:
    below = {TARGET: _victim(hit_points.target_body(fall, noun="Stamina"), fall.target_monster)} if fall.onto else {}
    return {FALLER: _victim(hit_points.body(fall, noun="Stamina"), fall.monster), **below}


def answer(fall: Inputs) -> Answer:
    rounds = Fact("rounds", "Falls for", ceiling(fall.height, A_ROUND), "rounds", shown_from=2)
    return Answer(plan(fall).damage, facts=(Fact("squares", "Squares that count", squares(fall)), rounds))


def standing(figures: Figures) -> str:
    return "Dying" if figures["hp"] <= 0 else "Winded" if figures["hp"] <= figures["max_hp"] // 2 else ""


def follow_up(before: Figures, after: Figures, healing: int) -> Figures:
    return {DEAD.name: True} if after["monster"] and after["hp"] <= 0 else {}


class DrawSteelHazards(PlayersRollHazards):
    prone = PRONE
    rulings = ("Weakness and immunity count against each piercing or bludgeoning extra.",)

    def reduced(self, damage: Amount, damage_type: str, fall: Any) -> Amount:
        return Modifiers(fall.weakness, fall.immunity).against(damage)


NOTES = Notes(
    source="MCDM Productions, LLC, Draw Steel: Heroes.",
    notice="fallgui is an independent product, published under the DRAW STEEL Creator License. It is not affiliated "
    "with MCDM Productions, LLC. DRAW STEEL is © 2024 MCDM Productions, LLC.",
    basis=("It was checked against the text of the Heroes book, in SteelCompendium's data-rules-md.",),
    rule=(
        "With 2 or more squares of 5 ft left after the reductions, the damage is 2 for each square, up to 50.",
        "The reductions are the faller's Agility, and 4 more squares for liquid that is at least a square deep.",
        "A faller with 2 or more squares left lands prone. Add any weakness to the damage, then take off any immunity.",
        "A creature is winded at half of its max Stamina or less, rounded down. At 0 it is down: dying and bleeding, "
        "but still able to act. It is dead at minus that half, and a monster is dead at 0.",
    ),
    modifiers=(
        "Agility takes nothing off for a creature that is slammed downward by force.",
        "A creature below takes the same damage, with no save. It falls prone if the faller's size exceeds its Might.",
        "A creature falls 100 squares a round.",
    ),
    rulings=(
        "A part of a square does not count, and a negative Agility adds nothing.",
        "The 2 squares are counted after the reductions, so 1 square left is harmless to everyone.",
        "A slam's own damage, which is 2 and 1 more for each unused square, is left out.",
    ),
)
SYSTEM = by_the_step.system(
    id="draw-steel",
    title="Draw Steel",
    tab="Draw Steel",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    victims=victims,
    target=TARGET,
    answer=answer,
    descent=lambda fall: Descent("round", lambda rounds: A_ROUND * rounds),
    axis=by_height(step=SQUARE, end=160),
    notes=NOTES,
)
GAME = Game(
    "draw-steel",
    "Draw Steel",
    other_names=("The MCDM RPG",),
    systems=(SYSTEM,),
    scale=GRID,
    figures=(STAMINA, MAX_STAMINA, TEMP_STAMINA, MONSTER, SIZE, MIGHT, AGILITY, WEAKNESS, IMMUNITY),
    essentials=(AGILITY.figure,),
    tracks=(hit_points.TRACK._replace(noun="Stamina"),),
    conditions=(WINDED, PRONE, DYING),
    hazards=DrawSteelHazards(),
    telltales=({"Stamina"}, {"Max Stamina"}),
    follow_up=follow_up,
    standing=standing,
)
