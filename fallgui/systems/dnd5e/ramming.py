"""Running into things in D&D 5e: the dice of a fall at the same speed, split by size."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from fallgui.core.creatures.harm import RUNNER, TARGET, Harm, Outcome
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.checks import Contest
from fallgui.core.dice.pools import Dice, d
from fallgui.core.dice.table import DiceTable
from fallgui.core.errors import InputError
from fallgui.core.inputs import Choice, Owner, SheetPart, declare, derived
from fallgui.core.numbers import Exact, ceiling, decimal, nearest, write_number
from fallgui.core.rules.axis import Axis
from fallgui.core.rules.notes import Answer, Example, Fact, Lookup, Notes, Span
from fallgui.core.rules.system import System
from fallgui.systems.dnd5e import creature, death
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared

# k dice start at the speed of a fall of 10k feet: 48 x sqrt(10k) ft/round, to the nearest 10.
SPEEDS = tuple(10 * nearest(48 * decimal(10 * dice).sqrt() / 10) for dice in range(1, 21))
MACH_1 = 6750  # ft/round


class Share(NamedTuple):
    """A part of the damage or of the push, with the words for it."""

    words: str
    of: Callable[[Any], Any]


ALL = Share("all", lambda total: total)
THE_REST = Share("the rest", lambda total: total - total // 10)
HALF = Share("half", lambda total: total // 2)
A_TENTH = Share("a tenth", lambda total: total // 10)
NO_DAMAGE = Share("nothing", lambda total: 0 * total)

NO_PUSH = Share("none", lambda feet: 0)
SHORT_PUSH = Share("a tenth of what remains, rounded up to 5 ft", lambda feet: 5 * ceiling(Fraction(feet, 10), 5))
HALF_PUSH = Share("half of what remains", lambda feet: Fraction(feet, 2))
FULL_PUSH = Share("all that remains", lambda feet: feet)


class Split(NamedTuple):
    target_is: str
    runner_takes: Share
    target_takes: Share
    push: Share


# By how many sizes larger the target is.
BY_SIZE = {
    2: Split("2+ sizes larger, or a wall", ALL, NO_DAMAGE, NO_PUSH),
    1: Split("1 size larger", THE_REST, A_TENTH, SHORT_PUSH),
    0: Split("the same size", HALF, HALF, HALF_PUSH),
    -1: Split("1 size smaller", A_TENTH, THE_REST, FULL_PUSH),
    -2: Split("2+ sizes smaller", NO_DAMAGE, ALL, FULL_PUSH),
}


def _creature(charge: "Inputs") -> bool:
    return charge.target_size != "wall"


def _rolls(charge: "Inputs") -> bool:
    return _creature(charge) and charge.grapple == "roll"


_TARGET_HP, _TARGET_MAX_HP, _TARGET_TEMP_HP = hit_points.target_inputs(when=_creature)


class Inputs:
    speed: Exact = declare(shared.speed("Speed", 300, "ft/round", 800, "The runner's speed this round.", step=10))
    moved: Exact = declare(shared.length("Run-up", "How far it has moved this round.", slider=800, step=5))
    grapple: str = declare(
        Choice(
            "Grapple",
            "roll",
            {"roll": "Roll for it", "won": "Already won"},
            when=_creature,
            help="On a miss nobody is hurt.",
        )
    )
    hp: int = declare(hit_points.HP)
    max_hp: int = declare(hit_points.MAX_HP)
    temp_hp: int = declare(hit_points.TEMP_HP)
    size: str = declare(shared.size(when=_creature))
    athletics: int = declare(replace(creature.ATHLETICS, when=_rolls))
    monster: bool = declare(hit_points.MONSTER)
    failed_saves: int = declare(death.FAILED_SAVES)
    target_size: str = declare(
        Choice(
            "Target's Size",
            "medium",
            shared.SIZES | {"wall": "A wall"},
            owner=Owner.TARGET,
            figure="size",
            part=SheetPart.SCORES,
            help="What is hit.",
        )
    )
    target_escape: int = declare(
        shared.bonus(
            "Target's Escape",
            "Its Athletics or Acrobatics bonus.",
            owner=Owner.TARGET,
            link=creature.BETTER_SKILL,
            when=_rolls,
        )
    )
    target_hp: int = declare(_TARGET_HP)
    target_max_hp: int = declare(_TARGET_MAX_HP)
    target_temp_hp: int = declare(_TARGET_TEMP_HP)
    target_monster: bool = declare(shared.of_target(hit_points.MONSTER, _creature))
    target_failed_saves: int = declare(
        shared.of_target(death.FAILED_SAVES, lambda charge: _creature(charge) and not charge.target_conscious)
    )
    conscious: bool = derived(lambda charge: charge.hp > 0)
    target_conscious: bool = derived(lambda charge: charge.target_hp > 0)

    @property
    def bonuses(self) -> tuple[int, int]:
        """Returns the runner's and the target's grapple bonuses. Whoever is unconscious fails, and a tie evades."""
        if not self.conscious:
            return shared.HOPELESS, self.target_escape
        return self.athletics, self.target_escape if self.target_conscious else shared.HOPELESS


class Plan(NamedTuple):
    dice: Dice
    larger: int  # how many sizes larger the target is, from -2 to 2
    grapple: Contest | None


def larger(charge: Inputs) -> int:
    return min(max(shared.size_gap(charge.target_size, charge.size), -2), 2) if _creature(charge) else 2


def plan(charge: Inputs) -> Plan:
    dice, gap, grapple = d(bisect_right(SPEEDS, charge.speed)), larger(charge), None
    if dice and _rolls(charge):
        edge = (gap == -2) - (gap == 2)
        athletics, escape = charge.bonuses
        grapple = Contest("Grapple", athletics, "Target's escape", escape, edge)
    return Plan(dice, gap, grapple)


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    if plan.grapple and not table.contest(plan.grapple):
        return {}
    roll, split = table.roll("Damage", plan.dice), BY_SIZE[plan.larger]
    shares = {RUNNER: split.runner_takes, TARGET: split.target_takes}
    return {
        role: Harm(roll.then(share.words.capitalize(), share.of))
        for role, share in shares.items()
        if share is not NO_DAMAGE
    }


def push(charge: Inputs) -> Exact:
    feet: Exact = BY_SIZE[larger(charge)].push.of(charge.speed - charge.moved)
    return feet if charge.speed >= SPEEDS[0] else 0


def victims(charge: Inputs) -> dict[str, Victim]:
    return {RUNNER: Victim(death.body(charge), death.fate), TARGET: Victim(death.target_body(charge), death.fate)}


def refuse(charge: Inputs) -> None:
    if charge.moved > charge.speed:
        raise InputError(f"Run-up may not exceed the speed, which is {write_number(charge.speed)} ft a round.", "moved")


def on_a_hit(charge: Inputs) -> tuple[Fact, ...]:
    return (Fact("push", "Push", push(charge), "ft"),)


def answer(charge: Inputs) -> Answer:
    kept = 1 / (1 + 8.0 ** shared.size_gap(charge.target_size, charge.size)) if _creature(charge) else 0.0
    facts = (
        *on_a_hit(charge),
        Fact("mph", "Speed", charge.speed * Fraction(5, 44), "mph"),
        Fact("mach", "Mach", charge.speed / MACH_1, shown_from=0.5),
        Fact("equivalent_fall", "Like a fall of", charge.speed**2 / 48**2, "ft"),
        Fact("speed_kept", "Speed kept", kept, "%"),
    )
    dice = plan(charge).dice
    return Answer(dice, facts=facts, remarks=() if dice else ("Under 150 ft a round there is no charge.",))


def lookups(charge: Inputs) -> tuple[Lookup, ...]:
    rows = tuple(
        (split.target_is, split.runner_takes.words, split.target_takes.words, split.push.words)
        for split in BY_SIZE.values()
    )
    tops = [speed - 1 for speed in SPEEDS[1:]]
    speeds = tuple(
        (Span(low, top, "ft/round"), str(d(k)))
        for k, (low, top) in enumerate(zip(SPEEDS, [*tops, None], strict=True), 1)
    )
    return (
        Lookup(
            "By size",
            ("The target is", "Runner takes", "Target takes", "Push"),
            rows,
            frozenset({list(BY_SIZE).index(larger(charge))}),
            on_card=True,
        ),
        Lookup("By speed", ("Speed", "Dice"), speeds, frozenset({bisect_right(SPEEDS, charge.speed) - 1} - {-1})),
    )


NOTES = Notes(
    source='"Running Into Things", Training Tuesday 0011, which names no author. A house rule for D&D 5e.',
    rule=(
        "At 150 ft a round or more, the runner may use its action to charge in a straight line.",
        "It must win a grapple, with Athletics against Athletics or Acrobatics, or the target evades and nobody is "
        "hurt. A target two or more sizes smaller has "
        "advantage, and one two or more sizes larger has disadvantage. A wall needs no grapple.",
        "Roll the dice for the speed once, and split the total by size. Shares round down.",
        "The runner pushes the target, by size, with the movement that remains, which is its speed less its run-up. "
        "Death is as in D&D 5e.",
    ),
    rulings=("A tie in the grapple evades.", "A creature at 0 HP is unconscious, and loses the grapple."),
    rebuilt=(
        "The source's tables are pictures, missing from our copy. Each die starts at the speed of a 10 ft longer "
        "fall, 48 × √feet a round to the nearest 10, which matches both figures in the text.",
        "The split of damage follows the text's shares of momentum, with each size 8 times the mass of the last.",
    ),
    examples=(
        Example(
            "420 ft a round into a Large target, rolling 38",
            {"speed": "420", "moved": "180", "target_size": "large", "grapple": "won"},
            (38,),
        ),
        Example("The tabaxi, at 6,800 ft a round", {"speed": "6800"}),
    ),
)

SYSTEM = System(
    id="ramming",
    title="Ramming (D&D 5e)",
    tab="Ramming",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    victims=victims,
    subject=RUNNER,
    target=TARGET,
    on_a_hit=on_a_hit,
    refuse=refuse,
    answer=answer,
    caveat=lambda charge: "Rebuilt: the source's tables are missing, so we derived them from its text.",
    lookups=lookups,
    printed=lambda charge: lookups(charge)[:1],
    axis=Axis("speed", "Speed", "ft/round", 800, assumes={"grapple": "won"}),
    notes=NOTES,
)
