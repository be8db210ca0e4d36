"""A creature in D&D 5e: its figures, its rolls, its defences, and how it goes down and dies."""

from typing import Any, Self

from fallgui.core.creatures.creature import BLUDGEONING, PIERCING, Test
from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Blow, Condition, Conditions
from fallgui.core.creatures.sheet import RollToLive
from fallgui.core.creatures.track import Figures
from fallgui.core.declared import figure, if_asked, own
from fallgui.core.dice import Amount, DiceTable
from fallgui.core.inputs import Choice, Number, SheetLink, Switch
from fallgui.core.numbers import plural
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hit_points import D20Creature

SLOW_FALL_LEVEL = 4
DEX_SAVE, CON_SAVE = Test("Dex", "dex_save", needs_to_move=True), Test("Con", "con_save")
ATHLETICS = Test("Athletics", "athletics", needs_to_move=True, is_save=False)
ACROBATICS = Test("Acrobatics", "acrobatics", needs_to_move=True, is_save=False)
FAILED_SAVE = Condition("failed-save", "fails a death save")
WAYS = ("normal", "resistant", "vulnerable", "immune", "resistant-and-vulnerable")  # to take a type of damage


def _way_to_take(kind: str) -> Choice:
    words = {way: way.replace("-", " ").capitalize() for way in WAYS}
    return Choice(
        kind.capitalize(), "normal", words, figure=kind, when=if_asked,
        badge=lambda way: words[way] if kind == BLUDGEONING else f"{words[way]} to {kind}",
        help=f"How it takes {kind} damage, when it is not raging.",
    )  # fmt: skip


def _takes(kind: str, how: str, help: str) -> Switch:
    """Returns the shorthand for whether a creature is resistant, vulnerable or immune (`how`) to a type of damage."""

    def read(figures: Figures) -> bool:
        return how in figures[kind] or (how == "resistant" and figures["raging"] and figures["hp"] > 0)

    def write(figures: Figures, on: bool) -> dict[str, Any]:
        ways = [way for way in ("immune", "resistant", "vulnerable") if (on if way == how else way in figures[kind])]
        changes: dict[str, Any] = {kind: "immune" if "immune" in ways else "-and-".join(ways) or "normal"}
        return changes | {"raging": False} if how == "resistant" and not on else changes

    label, when = (how.capitalize(), None) if kind == BLUDGEONING else (f"{how.capitalize()} to {kind}", if_asked)
    link = SheetLink(read, write, covers=(kind, "raging"))
    return Switch(label, False, link=link, when=when, variant=how != "resistant", help=help)


def _set_better_skill(figures: Figures, bonus: int) -> dict[str, int]:
    better = "athletics" if figures["athletics"] > figures["acrobatics"] else "acrobatics"
    return {skill: bonus for skill in ("athletics", "acrobatics") if skill == better or figures[skill] > bonus}


BETTER_SKILL = SheetLink(
    lambda figures: max(figures["athletics"], figures["acrobatics"]), _set_better_skill, ("athletics", "acrobatics")
)
RAGING = Switch(
    "Rage", False, figure="raging", badge=lambda on: "Rage",
    help="A raging barbarian resists bludgeoning and piercing damage while it is above 0 HP.",
)  # fmt: skip
MONK_LEVEL = Number(
    "Monk level", 0, 0, 30, slider=(0, 20), figure="monk_level", variant=True,
    # Asking for Slow Fall makes a creature a monk of its whole level, unless it says otherwise.
    derive=lambda given: min(max(given.get("level", 1), 0), 30) if given.get("reaction") == "slow-fall" else 0,
    badge=lambda level: "Slow Fall" if level >= SLOW_FALL_LEVEL else "",
    help="Levels in monk alone. Where Slow Fall is asked for by name, it is the character level if not given.",
)  # fmt: skip
FAILED_SAVES = shared.count(
    "Failed saves", "failed_saves", 2, "The death saves that it has already failed. The third is death.",
    when=lambda creature: creature.hp <= 0 and not creature.monster, badge=lambda number: plural(number, "failed save"),
)  # fmt: skip


class Creature(D20Creature):
    strength: int = figure(shared.STR, when=if_asked)
    raging: bool = figure(RAGING, when=if_asked)
    monk_level: int = figure(MONK_LEVEL, when=if_asked)
    bludgeoning: str = figure(_way_to_take(BLUDGEONING))
    piercing: str = figure(_way_to_take(PIERCING))
    dex_save: int = figure(shared.DEX_SAVE)
    con_save: int = figure(shared.CON_SAVE)
    athletics: int = figure(shared.bonus_from(shared.STR, "Athletics", "athletics", "Its Athletics bonus."))
    acrobatics: int = figure(shared.bonus_from(shared.DEX, "Acrobatics", "acrobatics", "Its Acrobatics bonus."))

    # Shorthands for forms and flags, which set the figures above.
    check = own(shared.bonus("Check", "The better of Athletics and Acrobatics.", link=BETTER_SKILL, when=if_asked))
    resistant = own(_takes(BLUDGEONING, "resistant", "Halves bludgeoning damage, as rage does."))
    vulnerable = own(_takes(BLUDGEONING, "vulnerable", "Doubles bludgeoning damage."))
    immune = own(_takes(BLUDGEONING, "immune", "Takes no bludgeoning damage."))
    piercing_resistant = own(_takes(PIERCING, "resistant", "Halves a piercing extra, as rage does."))
    piercing_vulnerable = own(_takes(PIERCING, "vulnerable", "Doubles a piercing extra."))
    piercing_immune = own(_takes(PIERCING, "immune", "Takes nothing from a piercing extra."))

    monster: bool = figure(hit_points.MONSTER)
    failed_saves: int = figure(FAILED_SAVES)

    stops_at_zero = True

    @property
    def better_skill(self) -> Test:
        return max(ATHLETICS, ACROBATICS, key=self.bonus)

    def reduced(self, damage: Amount, kind: str) -> Amount:
        way = self.piercing if kind == PIERCING else self.bludgeoning
        if "resistant" in way or (self.raging and self.conscious):
            damage = damage.share("Resistance", 1, 2)
        if "vulnerable" in way:
            damage = damage.share("Vulnerability", 2, 1)
        return damage.share("Immunity", 0, 1) if way == "immune" else damage

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        if not table.holds(left.hp <= 0):
            return UNHARMED
        failed = FAILED_SAVE if self.hp <= 0 and table.holds(blow.damage > 0) else UNHARMED
        third_failure = failed and self.failed_saves == 2
        if self.monster or third_failure or table.holds(-left.hp >= self.max_hp):
            return DEAD | failed
        return DOWN | failed

    def after(self, left: Self, blow: Blow) -> Self:
        failed = self.failed_saves + bool(blow.damage) if self.hp <= 0 else 0
        return super().after(left, blow).but(failed_saves=min(failed, 2))

    def recovered(self, was: Self, healing: int) -> Self:
        return self.but(failed_saves=0) if self.hp > 0 else self


def _is_dying(figures: Figures) -> bool:
    return bool(figures["hp"] <= 0)


def _fail_a_save(figures: Figures) -> Figures:
    return {DEAD.name: True} if figures["failed_saves"] == 2 else {"failed_saves": figures["failed_saves"] + 1}


DEATH_SAVES = (
    RollToLive("Fails a death save", _is_dying, _fail_a_save),
    RollToLive("Is stable", _is_dying, lambda figures: {"failed_saves": 0}),
)


def _make_a_monk(figures: Figures, on: bool) -> dict[str, int]:
    """Returns the figures that make a creature a monk of its whole level, or no monk.

    A level of 1 has most likely never been set, so that creature is raised to the level at which Slow Fall starts.
    """
    level = SLOW_FALL_LEVEL if figures["level"] <= 1 else figures["level"]
    return {"monk_level": min(level, 30), "level": level} if on else {"monk_level": 0}


SHORTCUTS = {
    "Barbarian's rage": SheetLink(lambda figures: figures["raging"], lambda figures, on: {"raging": on or None}),
    "Monk": SheetLink(lambda figures: figures["monk_level"] > 0, _make_a_monk),
}
