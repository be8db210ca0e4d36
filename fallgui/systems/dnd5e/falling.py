"""D&D 5e, 2014 and 2024, with the optional rules of Xanathar's Guide and Tasha's Cauldron."""

from typing import NamedTuple

from fallgui.core.creatures.harm import FALLER, NO_HARM, TARGET, UNHARMED, Harm, Outcome
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import D20, Dice, d
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.errors import InputError
from fallgui.core.inputs import Choice, Owner, SheetPart, Switch, declare, derived
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.odds.damage import least_harmful
from fallgui.core.rules.axis import by_height
from fallgui.core.rules.notes import Answer, Descent, Fact, Notes
from fallgui.core.rules.system import System
from fallgui.systems.dnd5e import creature, death
from fallgui.systems.dnd5e.creature import SLOW_FALL_LEVEL, Defences
from fallgui.systems.shared import by_the_step, hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import PRONE


def _onto(fall: "Inputs") -> bool:
    return fall.onto != "nobody"


def _may_brace(fall: "Inputs") -> bool:
    return fall.conscious and fall.surface == "water" and fall.reaction in ("best", "liquid")


def _may_react(fall: "Inputs") -> bool:
    has_one = fall.surface == "water" or fall.monk_level >= SLOW_FALL_LEVEL
    return fall.conscious and (has_one or fall.reaction in ("slow-fall", "liquid"))


_TARGET_HP, _TARGET_MAX_HP, _TARGET_TEMP_HP = hit_points.target_inputs(when=_onto)


class Inputs(by_the_step.Inputs):
    steps = Steps(d(1, 6), step=10, cap=20)

    surface: str = declare(
        Choice(
            "Surface",
            "hard",
            {"hard": "Hard", "water": "Water"},
            derive=lambda given: "water" if given.get("reaction") == "liquid" else "hard",
            help="Water allows a check for half. It is water if the reaction is liquid and no surface is given.",
        )
    )
    feather_fall: bool = declare(
        Switch("Feather Fall", False, owner=Owner.CHOICE, help="The first 600 ft are harmless.")
    )
    reaction: str = declare(
        Choice(
            "Reaction",
            "best",
            {"best": "The best it has", "none": "None", "slow-fall": "Slow Fall", "liquid": "Brace for liquid"},
            owner=Owner.CHOICE,
            when=_may_react,
            help="Slow Fall, from monk level 4, or a DC 15 check into water. The best leaves the lower average.",
        )
    )
    monk_level: int = declare(creature.MONK_LEVEL)
    level: int = declare(shared.level(when=lambda fall: False))  # the form shows the monk level that it gives
    check: int = declare(
        shared.bonus("Check", "The better of Athletics and Acrobatics.", link=creature.BETTER_SKILL, when=_may_brace)
    )
    resistant: bool = declare(creature.RESISTANT)
    vulnerable: bool = declare(creature.VULNERABLE)
    immune: bool = declare(creature.IMMUNE)
    reduce: Exact = declare(
        shared.length(
            "Flying speed",
            "A flier takes its speed off the distance.",
            owner=Owner.SUBJECT,
            variant=True,
            badge=lambda speed: f"Flies {speed}",
        )
    )
    monster: bool = declare(hit_points.MONSTER)
    failed_saves: int = declare(death.FAILED_SAVES)
    onto: str = declare(
        Choice(
            "Lands on",
            "nobody",
            {"nobody": "Nobody"} | {size: f"A {name} creature" for size, name in shared.SIZES.items()},
            owner=Owner.TARGET,
            figure="size",
            part=SheetPart.SCORES,
            help="The size of a creature below.",
        )
    )
    size: str = declare(shared.size(when=_onto))
    target_save: int = declare(shared.of_target(creature.DEX_SAVE, _onto))
    target_hp: int = declare(_TARGET_HP)
    target_max_hp: int = declare(_TARGET_MAX_HP)
    target_temp_hp: int = declare(_TARGET_TEMP_HP)
    target_resistant: bool = declare(shared.of_target(creature.RESISTANT, _onto, variant=True))
    target_vulnerable: bool = declare(shared.of_target(creature.VULNERABLE, _onto))
    target_immune: bool = declare(shared.of_target(creature.IMMUNE, _onto))
    target_monster: bool = declare(shared.of_target(hit_points.MONSTER, _onto))
    target_failed_saves: int = declare(
        shared.of_target(death.FAILED_SAVES, lambda fall: _onto(fall) and not fall.target_conscious)
    )
    target_conscious: bool = derived(lambda fall: fall.target_hp > 0)

    @property
    def fallen(self) -> Exact:
        return self.height - _floated(self)

    @property
    def target_bonus(self) -> int:
        return self.target_save if self.target_conscious else shared.HOPELESS


class Below(NamedTuple):
    """The creature that is landed on."""

    save: int
    topples: bool
    defences: Defences


class Plan(NamedTuple):
    dice: Dice
    defences: Defences
    below: Below | None
    slow_fall: int = 0
    liquid: int | None = None  # the bonus to the check


def _floated(fall: Inputs) -> Exact:
    """Returns how many feet of the fall Feather Fall covers."""
    return min(fall.height, 600) if fall.feather_fall else 0


def ways(fall: Inputs) -> list[Plan]:
    """Returns a plan for each reaction that the faller could take, or a plain one if it has none."""
    dice, below = fall.dice_for(fall.fallen - fall.reduce), None
    if dice and _onto(fall) and "tiny" not in (fall.size, fall.onto):
        defences = Defences(fall.target_resistant, fall.target_vulnerable, fall.target_immune)
        below = Below(fall.target_bonus, shared.size_gap(fall.onto, fall.size) < 2, defences)
    plain = Plan(dice, Defences(fall.resistant, fall.vulnerable, fall.immune), below)
    reactions = []  # Slow Fall comes first, and so wins a tie
    if fall.conscious and fall.monk_level >= SLOW_FALL_LEVEL and fall.reaction in ("best", "slow-fall"):
        reactions.append(plain._replace(slow_fall=5 * fall.monk_level))
    if dice and _may_brace(fall):
        reactions.append(plain._replace(liquid=fall.check))
    return reactions or [plain]


def plan(fall: Inputs) -> Plan:
    return least_harmful(resolve, ways(fall), (FALLER, TARGET))


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    damage, target = table.roll("Damage", plan.dice), NO_HARM
    if plan.below and not table.check("Target's Dex save", D20, at_least=15, bonus=plan.below.save):
        damage = damage.share("Half each", 1, 2)
        target = Harm(plan.below.defences.against(damage), PRONE if plan.below.topples else UNHARMED)
    if plan.slow_fall:
        damage = damage.minus(f"Slow Fall takes off {plan.slow_fall}", plan.slow_fall)
    if plan.liquid is not None and table.check("Athletics or Acrobatics", D20, at_least=15, bonus=plan.liquid):
        damage = damage.share("Braced, for half", 1, 2)
    return {FALLER: Harm(plan.defences.against(damage), if_hurt=PRONE), TARGET: target}


def victims(fall: Inputs) -> dict[str, Victim]:
    found = {FALLER: Victim(death.body(fall), death.fate)}
    if _onto(fall):
        found[TARGET] = Victim(death.target_body(fall), death.fate)
    return found


def refuse(fall: Inputs) -> None:
    if fall.conscious and fall.reaction == "slow-fall" and fall.monk_level < SLOW_FALL_LEVEL:
        raise InputError(f"Slow Fall takes a monk level from 4 to 30, not {fall.monk_level}.", "monk_level")


def answer(fall: Inputs) -> Answer:
    rounds = ceiling(_floated(fall), 60) + ceiling(fall.fallen, 500)
    remarks: tuple[str, ...] = ()
    if not fall.conscious and fall.reaction in ("slow-fall", "liquid"):
        remarks = ("The faller is unconscious, and takes no reaction.",)
    elif fall.reaction == "liquid" and fall.surface != "water":
        remarks = ("Bracing helps only in a fall into water.",)
    return Answer(
        plan(fall).dice, facts=(Fact("rounds", "Falls for", rounds, "rounds", shown_from=2),), remarks=remarks
    )


def descent(fall: Inputs) -> Descent:
    floated = _floated(fall)
    floating = ceiling(floated, 60)
    return Descent("round", lambda rounds: float(min(60 * rounds, floated) + 500 * max(rounds - floating, 0)))


NOTES = Notes(
    source="Wizards of the Coast: SRD 5.1 and SRD 5.2.1, with the optional rules of Xanathar's Guide to Everything "
    "and Tasha's Cauldron of Everything.",
    rule=(
        "Roll 1d6 bludgeoning for each full 10 ft, up to 20d6.",
        "A creature below (optional) makes a DC 15 Dex save, unless either is Tiny. On a failure each takes half, "
        "and it falls prone unless it is two or more sizes larger.",
        "Apply one reaction, then resistance to bludgeoning (half, rounded down), then vulnerability (double).",
        "The faller lands prone unless the damage is 0, and dies if what is left over at 0 HP reaches max HP. "
        "A monster dies at 0 HP.",
        "Any damage to a creature that was already at 0 HP is a failed death save, and the third is death.",
    ),
    modifiers=(
        "Slow Fall, a reaction from monk level 4: subtract 5 × the monk level.",
        "Into water (optional): as a reaction, a DC 15 Athletics or Acrobatics check halves the damage, rounded down.",
        "A flier takes its flying speed off the distance (optional).",
        "A creature falls 500 ft a round. Feather Fall covers 600 ft, at 60 ft a round.",
        "A creature at 0 HP is unconscious: it takes no reaction, and fails a Dex save.",
    ),
    rulings=(
        "What remains after Feather Fall's 600 ft is a fresh fall.",
        "Shared damage rounds down for both creatures.",
        "With two reactions to pick from, the best is the one with the lower average, and Slow Fall on a tie.",
    ),
)

SYSTEM = System(
    id="dnd5e",
    title="D&D 5e (2014 and 2024)",
    tab="D&D 5e",
    inputs=Inputs,
    plan=plan,
    ways=ways,
    steps=Inputs.steps,
    only_grows=True,
    resolve=resolve,
    victims=victims,
    target=TARGET,
    refuse=refuse,
    answer=answer,
    descent=descent,
    axis=by_height(),
    notes=NOTES,
)
