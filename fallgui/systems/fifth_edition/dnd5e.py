"""D&D 5e, 2014 and 2024, with the optional rules of Xanathar's Guide and Tasha's Cauldron."""

from dataclasses import dataclass
from typing import NamedTuple

from fallgui.core.axis import by_height
from fallgui.core.dice import D20, Dice, d
from fallgui.core.dice_table import DiceTable
from fallgui.core.errors import InputError
from fallgui.core.harm import DEAD, FALLER, NO_HARM, TARGET, UNHARMED, Conditions, Harm, Outcome
from fallgui.core.inputs import Choice, Number, Owner, Switch, Values, declare, derived
from fallgui.core.notes import Answer, Fact, Notes
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.system import System
from fallgui.core.victim import Victim
from fallgui.systems import hit_points, shared
from fallgui.systems.conditions import PRONE
from fallgui.systems.hit_points import FallInputs, Hit


def _onto(fall: "Inputs") -> bool:
    return fall.onto != "nobody"


def _monk_level(given: Values) -> int:
    """A creature with Slow Fall is a monk of its whole level, unless it says otherwise."""
    return int(given.get("level", 1)) if given.get("reaction") == "slow-fall" else 0


def _defence(label: str, help: str, variant: bool = True) -> Switch:
    return Switch(label, False, owner=Owner.SUBJECT, variant=variant, help=help)


_TARGET_HP, _TARGET_MAX_HP, _TARGET_TEMP_HP = hit_points.target_inputs(when=_onto)


@dataclass(frozen=True)
class Inputs(FallInputs):
    reaction: str = declare(
        Choice(
            "Reaction",
            "none",
            {"none": "None", "slow-fall": "Slow Fall", "liquid": "Brace for liquid"},
            owner=Owner.CHOICE,
            when=lambda fall: fall.conscious,
            help="A monk's Slow Fall, from monk level 4, or a DC 15 check when falling into liquid.",
        )
    )
    monk_level: int = declare(
        Number(
            "Monk level",
            0,
            0,
            30,
            slider=(0, 20),
            owner=Owner.SUBJECT,
            when=lambda fall: fall.reacts == "slow-fall",
            derive=_monk_level,
            help="Levels in monk alone. With Slow Fall, it is the character level if not given.",
        )
    )
    level: int = declare(shared.level(when=lambda fall: False))  # the form shows the monk level that it gives
    check: int = declare(
        shared.bonus("Check", "The Athletics or Acrobatics bonus.", when=lambda fall: fall.reacts == "liquid")
    )
    resistant: bool = declare(_defence("Resistant", "Halves bludgeoning damage, as rage does.", variant=False))
    feather_fall: bool = declare(
        Switch("Feather Fall", False, owner=Owner.CHOICE, help="The first 600 ft are harmless.")
    )
    vulnerable: bool = declare(_defence("Vulnerable", "Doubles bludgeoning damage."))
    immune: bool = declare(_defence("Immune", "Takes no bludgeoning damage."))
    reduce: Exact = declare(
        shared.length("Flying speed", "A flier takes its speed off the distance.", owner=Owner.SUBJECT, variant=True)
    )
    onto: str = declare(
        Choice(
            "Lands on",
            "nobody",
            {"nobody": "Nobody"} | {size: f"A {name} creature" for size, name in shared.SIZES.items()},
            owner=Owner.TARGET,
            figure="size",
            help="The size of a creature below.",
        )
    )
    size: str = declare(shared.size(when=_onto))
    target_save: int = declare(
        shared.bonus("Target's Dex save", "Its bonus against DC 15.", owner=Owner.TARGET, when=_onto)
    )
    target_hp: int = declare(_TARGET_HP)
    target_max_hp: int = declare(_TARGET_MAX_HP)
    target_temp_hp: int = declare(_TARGET_TEMP_HP)
    target_conscious: bool = derived(lambda fall: fall.target_hp > 0)

    def dice_for(self, feet: Exact) -> Dice:
        return d(min(feet // 10, 20))

    @property
    def reacts(self) -> str:
        """The reaction that is really taken."""
        return self.reaction if self.conscious else "none"

    @property
    def target_bonus(self) -> int:
        return self.target_save if self.target_conscious else shared.HOPELESS


class Plan(NamedTuple):
    dice: Dice
    target_save: int | None  # None if nobody can be hit
    topples: bool
    slow_fall: int
    liquid: int | None
    resistant: bool
    vulnerable: bool
    immune: bool


def _floated(fall: Inputs) -> Exact:
    """How much of the fall Feather Fall covers."""
    return min(fall.height, 600) if fall.feather_fall else 0


def plan(fall: Inputs) -> Plan:
    feet = fall.height - fall.reduce - _floated(fall)
    dice = fall.dice_for(feet)
    hits = bool(dice) and _onto(fall) and "tiny" not in (fall.size, fall.onto)
    return Plan(
        dice,
        fall.target_bonus if hits else None,
        hits and shared.size_gap(fall.onto, fall.size) < 2,
        5 * fall.monk_level if fall.reacts == "slow-fall" else 0,
        fall.check if dice and fall.reacts == "liquid" else None,
        fall.resistant,
        fall.vulnerable,
        fall.immune,
    )


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    damage, target = table.roll("Damage", plan.dice), NO_HARM
    if plan.target_save is not None and not table.check("Target's Dex save", D20, at_least=15, bonus=plan.target_save):
        damage = damage.share("Half each", 1, 2)
        target = Harm(damage, PRONE if plan.topples else UNHARMED)
    if plan.slow_fall:
        damage = damage.minus(f"Slow Fall takes off {plan.slow_fall}", plan.slow_fall)
    if plan.liquid is not None and table.check("Athletics or Acrobatics", D20, at_least=15, bonus=plan.liquid):
        damage = damage.share("Braced, for half", 1, 2)
    if plan.resistant:
        damage = damage.share("Resistance", 1, 2)
    if plan.vulnerable:
        damage = damage.share("Vulnerability", 2, 1)
    if plan.immune:
        damage = damage.share("Immunity", 0, 1)
    return {FALLER: Harm(damage), TARGET: target}


def instant_death(hit: Hit, table: DiceTable) -> Conditions:
    return DEAD if table.holds(-hit.hp >= hit.body.max_hp) else hit_points.down_at_zero(hit, table)


def victims(fall: Inputs) -> dict[str, Victim]:
    found = {FALLER: Victim(hit_points.body(fall, stops_at_zero=True), hit_points.ProneIfDamaged(instant_death))}
    if _onto(fall):
        found[TARGET] = Victim(hit_points.target_body(fall, stops_at_zero=True), instant_death)
    return found


def refuse(fall: Inputs) -> None:
    if fall.reacts == "slow-fall" and fall.monk_level < 4:
        raise InputError(f"Slow Fall takes a monk level from 4 to 30, not {fall.monk_level}.", "monk_level")


def answer(fall: Inputs) -> Answer:
    rounds = ceiling(_floated(fall), 60) + ceiling(fall.height - _floated(fall), 500)
    remarks = () if fall.reacts == fall.reaction else ("The faller is unconscious, and takes no reaction.",)
    return Answer(plan(fall).dice, facts=(Fact("rounds", "Falls for", rounds, "rounds"),), remarks=remarks)


NOTES = Notes(
    source="Wizards of the Coast: SRD 5.1 and SRD 5.2.1, with the optional rules of Xanathar's Guide to Everything "
    "and Tasha's Cauldron of Everything.",
    rule=(
        "Roll 1d6 bludgeoning for each full 10 ft, up to 20d6. A creature falls 500 ft a round.",
        "A creature below makes a DC 15 Dex save, unless either is Tiny. On a failure each takes half, and it "
        "falls prone unless it is two or more sizes larger.",
        "Apply a reaction, then resistance (half, rounded down), then vulnerability (double).",
        "The faller lands prone unless the damage is 0, and dies if what is left over at 0 HP reaches max HP.",
    ),
    modifiers=(
        "Slow Fall, from monk level 4: subtract 5 × the monk level.",
        "Into liquid: a DC 15 Athletics or Acrobatics check halves the damage.",
        "A flier takes its flying speed off the distance. Feather Fall covers 600 ft, at 60 ft a round.",
        "A creature at 0 HP is unconscious: it takes no reaction, and fails a Dex save.",
    ),
    rulings=(
        "What remains after Feather Fall's 600 ft is a fresh fall.",
        "Shared damage rounds down for both creatures.",
    ),
)

SYSTEM = System(
    id="dnd5e",
    title="D&D 5e (2014 and 2024)",
    tab="D&D 5e",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    victims=victims,
    target=TARGET,
    refuse=refuse,
    answer=answer,
    axis=by_height(),
    notes=NOTES,
)
