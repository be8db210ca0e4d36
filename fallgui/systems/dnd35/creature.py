"""A creature in D&D 3.5 and Pathfinder 1e, where nonlethal damage is counted beside hit points."""

from typing import Self

from fallgui.core.creatures.creature import Shorthand
from fallgui.core.creatures.damage_types import OWN_WORDS, PHYSICAL
from fallgui.core.creatures.defences import IMMUNE, RESISTANCE, TypedDefence, defences, points_of
from fallgui.core.creatures.harm import DEAD, DOWN, IN_STAGES, MASSIVE_STAGE, UNHARMED, Blow, Condition, Conditions
from fallgui.core.creatures.saves import EVADED, DamageCheck, Test, portion
from fallgui.core.declared import declare, figure, if_asked, own
from fallgui.core.dice import NOTHING, Amount, Defence, DiceTable, Points
from fallgui.core.inputs import Choice, Number, SheetPart, Switch
from fallgui.core.numbers import ceiling
from fallgui.core.rules import ask
from fallgui.systems.shared import hit_points, landing
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hazard_saves import FORTITUDE, REFLEX

# Both follow from HP and nonlethal damage, so neither is stored.
STAGGERED = Condition("staggered", "is staggered")
DISABLED = Condition("disabled", "is disabled")
NONLETHAL = shared.count(
    "Nonlethal", "nonlethal", hit_points.MOST_HP, "Nonlethal damage that it has already taken.", slider=(0, 100)
)
EDITION = Choice(
    "Edition",
    "3.5",
    {"3.5": "D&D 3.5", "pf1": "Pathfinder 1e"},
    presets={"3.5": {"massive": True}, "pf1": {"massive": False}},
    help="They differ in death, in massive damage and in falling prone.",
)
MASSIVE = Switch(
    "Massive damage",
    True,
    help="A Fortitude save against death at 50 damage. It is a core rule in 3.5, and off in Pathfinder.",
)
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
DEFENCES = defences(
    {f"dnd35:{kind}_{how}": [(kind, how)] for kind in ENERGIES for how in (RESISTANCE, IMMUNE)},
    "Its resistances to energy in points, and its immunities.",
)
DR = Number(
    "DR", 0, 0, 1000, slider=(0, 20), badge=lambda points: f"DR {points}",
    help="Damage reduction. It comes off each spike, and each hit of an attack that deals physical damage.",
)  # fmt: skip
TUMBLE = shared.on_sheet(
    "Tumble", "dnd35:trained_tumble", None, -10, 100, "In 3.5, its bonus if it is trained: DC 15 takes 10 ft off.",
    slider=(0, 25), signed=True, unset="untrained", part=SheetPart.BONUSES, variant=True,
    badge=lambda bonus: f"Tumble {bonus:+}", for_the_fall=True,
)  # fmt: skip
TUMBLE_CHECK = Test("Tumble check", "tumble", is_save=False)


def is_staggered(nonlethal: Points, hp_left: Points) -> Points:
    return (nonlethal > 0) & (nonlethal == hp_left)


def is_disabled(nonlethal: Points, hp: Points) -> Points:
    return (nonlethal == 0) & (hp == 0)


class Creature(landing.Jumper):
    edition: str = declare(EDITION)
    massive: bool = declare(MASSIVE)
    tumble: int | None = figure(TUMBLE, when=if_asked)
    defences: tuple[TypedDefence, ...] = own(DEFENCES, when=if_asked)
    dr: int = figure(DR, when=if_asked)
    evasion: bool = figure(shared.trait("Evasion", "A successful Reflex save for half leaves nothing."), when=if_asked)
    improved_evasion: bool = figure(
        shared.trait("Improved Evasion", "As Evasion, and a failure is halved."), when=if_asked
    )
    undead: bool = figure(
        shared.trait("Undead or construct", "It is destroyed at 0 HP, and ignores nonlethal and massive damage.")
    )
    nonlethal: int = figure(NONLETHAL, variant=True)

    @classmethod
    def shorthands(cls) -> dict[str, Shorthand]:
        return DEFENCES.shorthands(OWN_WORDS)

    def landing_test(self, *, deliberate: bool) -> Test | None:
        tests = [landing.JUMP_CHECK] if deliberate else []
        tests += [TUMBLE_CHECK] if self.tumble is not None and self.edition == "3.5" else []
        return max(tests, key=self.bonus, default=None)

    def save_against_damage(self, test: Test, dc: int, label: str, saved: str = "half") -> DamageCheck:
        save = super().save_against_damage(test, dc, label, saved)
        evades = self.conscious and (self.evasion or self.improved_evasion)
        if not (evades and test.field == REFLEX.field and saved == "half"):
            return save
        failure = portion("Improved Evasion, for half", 1 if self.improved_evasion else 2, lands=True)
        return save._replace(portions=(failure, EVADED))

    def reduced(self, damage: Amount, kind: str) -> Amount:
        if points_of(self.defences, IMMUNE, kind):
            return damage.share("Immunity", 0, 1)
        resistance = points_of(self.defences, RESISTANCE, kind)
        return damage.minus(f"Resistance {resistance}", resistance) if resistance else damage

    def defence(self, kind: str, *, from_an_attack: bool = False) -> Defence:
        if from_an_attack and kind in PHYSICAL and self.dr:
            return Defence(NOTHING.minus(f"DR {self.dr}", self.dr).adjustments)
        return super().defence(kind)

    def massive_from(self) -> int:
        if self.undead or not self.massive:
            return 0
        return max(50, ceiling(self.max_hp, 2)) if self.edition == "pf1" else 50

    def is_conscious(self) -> bool:
        return self.hp >= 0 and self.nonlethal <= self.hp + self.temp_hp  # at exactly 0 HP it is only disabled

    def standing(self) -> str:
        if not self.conscious:
            return "Unconscious"
        staggered = "Staggered" if is_staggered(self.nonlethal, self.hp + self.temp_hp) else ""
        return "Disabled" if is_disabled(self.nonlethal, self.hp) else staggered

    def dead_at(self) -> int:
        return 0 if self.undead else -self.con if self.edition == "pf1" else -10

    def struck(self, blow: Blow) -> Self:
        return super().struck(blow).but(nonlethal=self.nonlethal + blow.nonlethal)

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        if table.holds(left.hp <= self.dead_at()):
            return DEAD
        state = self._short_of_death(left, table)
        least = self.massive_from()
        is_massive = (
            blow.marks >= MASSIVE_STAGE if blow.marks >= IN_STAGES else least and table.holds(blow.damage >= least)
        )
        if is_massive and not table.attempt(self.attempt(FORTITUDE, 15, "Massive damage")):
            return DEAD | state
        return state

    def _short_of_death(self, left: Self, table: DiceTable) -> Conditions:
        """Returns the conditions other than death. Staggered and disabled count only if the blow causes them."""
        found, hp_left = UNHARMED, left.hp + left.temp_hp
        if table.holds((left.hp <= 0) | (left.nonlethal > hp_left)):
            found |= DOWN
        if not is_staggered(self.nonlethal, self.hp + self.temp_hp) and table.holds(
            is_staggered(left.nonlethal, hp_left)
        ):
            found |= STAGGERED
        if not is_disabled(self.nonlethal, self.hp) and table.holds(is_disabled(left.nonlethal, left.hp)):
            found |= DISABLED
        return found

    def after(self, left: Self, blow: Blow) -> Self:
        return super().after(left, blow).but(nonlethal=min(left.nonlethal, hit_points.MOST_HP))

    def recovered(self, was: Self, healing: int) -> Self:
        return self.but(nonlethal=max(self.nonlethal - healing, 0))

    def most_nonlethal(self) -> int:
        return max(self.hp, 0) + self.temp_hp + 1

    def endures(self) -> tuple[int, str]:
        if not self.nonlethal:
            return super().endures()
        points = self.hp + self.temp_hp - self.nonlethal + 1
        return points, f"down at {points:,}"


DEATH_ASKS = {
    "con": ask(
        lambda fall: fall.faller.edition == "pf1", help="In Pathfinder, a creature dies at HP of minus its Con."
    ),
    "fort": ask(lambda fall: fall.faller.massive),
}
