"""A creature in D&D 5e: what its sheet has, and how a rule's inputs follow from that."""

from typing import Any, NamedTuple

from fallgui.core.creatures.sheet import Figures
from fallgui.core.dice.amount import Amount
from fallgui.core.inputs import Choice, Number, Owner, SheetLink, Switch
from fallgui.systems.shared import inputs as shared

SLOW_FALL_LEVEL = 4


def _defence(damage_type: str, options: dict[str, str]) -> Choice:
    return Choice(
        damage_type.capitalize(),
        "normal",
        {"normal": "Normal", "resistant": "Resistant", "vulnerable": "Vulnerable", "immune": "Immune"} | options,
        owner=Owner.SUBJECT,
        figure=damage_type,
        badge=lambda value: f"{value.replace('-', ' ').capitalize()}{'' if options else f' to {damage_type}'}",
        help=f"How it takes {damage_type} damage, when it is not raging.",
    )


BLUDGEONING = _defence("bludgeoning", {"resistant-and-vulnerable": "Resistant and vulnerable"})
PIERCING = _defence("piercing", {})
RAGING = Switch(
    "Rage",
    False,
    owner=Owner.SUBJECT,
    figure="raging",
    badge=lambda on: "Rage",
    help="A raging barbarian resists bludgeoning and piercing damage while it is above 0 HP.",
)
MONK_LEVEL = Number(
    "Monk level",
    0,
    0,
    30,
    slider=(0, 20),
    owner=Owner.SUBJECT,
    figure="monk_level",
    variant=True,
    # Asking for Slow Fall makes a creature a monk of its whole level, unless it says otherwise.
    derive=lambda given: min(max(given.get("level", 1), 0), 30) if given.get("reaction") == "slow-fall" else 0,
    badge=lambda level: "Slow Fall" if level >= SLOW_FALL_LEVEL else "",
    help="Levels in monk alone. Where Slow Fall is asked for by name, it is the character level if not given.",
)
DEX_SAVE = shared.bonus_from(shared.DEX, "Dex save", "dex_save", "Its Dexterity save bonus.")
CON_SAVE = shared.bonus_from(shared.CON, "Con save", "con_save", "Its Constitution save bonus.")
ATHLETICS = shared.bonus_from(shared.STR, "Athletics", "athletics", "Its Athletics bonus.")
ACROBATICS = shared.bonus_from(shared.DEX, "Acrobatics", "acrobatics", "Its Acrobatics bonus.")
FIGURES = (RAGING, MONK_LEVEL, BLUDGEONING, PIERCING, DEX_SAVE, CON_SAVE, ATHLETICS, ACROBATICS)


def _takes(damage_type: str, how: str) -> SheetLink:
    """Returns the link for whether a creature is resistant, vulnerable or immune (`how`) to a type of damage."""
    declared = {"bludgeoning": BLUDGEONING, "piercing": PIERCING}[damage_type]

    def read(figures: Figures) -> bool:
        return how in figures[damage_type] or (how == "resistant" and figures["raging"] and figures["hp"] > 0)

    def write(figures: Figures, on: bool) -> dict[str, Any]:
        ways = [
            each
            for each in ("immune", "resistant", "vulnerable")
            if (on if each == how else each in figures[damage_type])
        ]
        word = "immune" if "immune" in ways else "-and-".join(ways) or "normal"
        changes: dict[str, Any] = {damage_type: word if word in declared.options else how}
        return changes | {"raging": False} if how == "resistant" and not on else changes

    return SheetLink(read, write)


def _defence_input(how: str, help: str, *, variant: bool = True) -> Switch:
    return Switch(
        how.capitalize(), False, owner=Owner.SUBJECT, link=_takes("bludgeoning", how), variant=variant, help=help
    )


RESISTANT = _defence_input("resistant", "Halves bludgeoning damage, as rage does.", variant=False)
VULNERABLE = _defence_input("vulnerable", "Doubles bludgeoning damage.")
IMMUNE = _defence_input("immune", "Takes no bludgeoning damage.")


def piercing_input(how: str, help: str, when: shared.When) -> Switch:
    label, link = f"{how.capitalize()} to piercing", _takes("piercing", how)
    return Switch(label, False, owner=Owner.SUBJECT, link=link, when=when, variant=how != "resistant", help=help)


class Defences(NamedTuple):
    resistant: bool
    vulnerable: bool
    immune: bool

    def against(self, damage: Amount) -> Amount:
        if self.resistant:
            damage = damage.share("Resistance", 1, 2)
        if self.vulnerable:
            damage = damage.share("Vulnerability", 2, 1)
        return damage.share("Immunity", 0, 1) if self.immune else damage


def _set_better_skill(figures: Figures, bonus: int) -> dict[str, int]:
    better = "athletics" if figures["athletics"] > figures["acrobatics"] else "acrobatics"
    return {skill: bonus for skill in ("athletics", "acrobatics") if skill == better or figures[skill] > bonus}


BETTER_SKILL = SheetLink(lambda figures: max(figures["athletics"], figures["acrobatics"]), _set_better_skill)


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
