"""Ways to save against a hazard that several games share."""

from dataclasses import replace
from typing import ClassVar

from fallgui.core.creatures.creature import Test
from fallgui.core.declared import figure, if_asked
from fallgui.core.dice import Check, Points, Pool, make_check
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.inputs import Number, SheetLink, SheetPart
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hit_points import D20Creature, HitPoints

REFLEX, FORTITUDE = Test("Reflex", "reflex", needs_to_move=True), Test("Fortitude", "fort")


class WithModifiers(D20Creature):
    dex_mod: int = figure(shared.bonus_from(shared.DEX, "Dex modifier", "dex_mod", "Its Dexterity modifier."))
    con_mod: int = figure(shared.bonus_from(shared.CON, "Con modifier", "con_mod", "Its Constitution modifier."))


class PlayersRollHazards(HazardRules):
    """Hazard rules for a game that has no saves to roll on a player's behalf."""

    dc = None
    rolling = "The players make their own rolls against a hazard. Untick whoever gets clear."


class ModifierHazards(HazardRules):
    """Hazard rules in which a save is a d20 plus an ability's modifier, against a DC."""

    dodge, endure = Test("Dex", "dex_mod", needs_to_move=True), Test("Con", "con_mod")

    def save_words(self, name: str) -> str:
        return f"{name} check"


def margin(name: str, score: Number, usual: int, *, lower_is_better: bool = False) -> Number:
    """Returns the bonus against a hazard in a game whose saves go by a figure, and not by a bonus.

    A hazard's number is for a creature with the `usual` figure, and the bonus is how much better its own figure is.
    """
    sign, way = (-1, "under") if lower_is_better else (1, "over")
    link = SheetLink(
        lambda figures: sign * (figures[score.figure] - usual),
        lambda figures, bonus: {score.figure: usual + sign * bonus},
    )
    low, high = sorted(sign * (end - usual) for end in (score.low, score.high))
    return Number(
        f"{name} {way} {usual}", 0, low, high, slider=(max(low, -usual // 2), min(high, usual)), signed=True,
        link=link, when=if_asked, part=SheetPart.BONUSES,
        help=f"How much better than {usual} its {score.label} is. A hazard's number is for a creature with {usual}.",
    )  # fmt: skip


class RollsUnder(HitPoints):
    """A creature whose dice must show a score or less. The DC is a modifier, or a hazard's number for a `margin`."""

    dice: ClassVar[Pool]

    def dice_check(self, test: Test, dc: Points, bonus: int, label: str) -> Check:
        return make_check(label, self.dice, at_most=dc + bonus, naturals=self.naturals)


class RollUnderHazards(HazardRules):
    usual: int  # the score that a hazard's number is for

    def save_words(self, name: str) -> str:
        return f"{name} roll"

    def dc_words(self, dc: int) -> str:
        return modifier_words(dc - self.usual)


def modifier_words(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−")


def number_to_roll(slider: tuple[int, int], help: str) -> Number:
    """Returns the input for the number that a save must roll, which takes the place of a DC."""
    assert HazardRules.dc
    return replace(HazardRules.dc, label="on", slider=slider, help=help)
