"""Ways to save against a hazard that several games share."""

from dataclasses import replace
from typing import ClassVar

from fallgui.core.creatures.creature import Shorthand
from fallgui.core.creatures.saves import Test
from fallgui.core.declared import figure
from fallgui.core.dice import Check, Points, Pool, make_check
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.inputs import Number
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.attacks import Armoured
from fallgui.systems.shared.hit_points import HitPoints

REFLEX, FORTITUDE = Test("Reflex", "reflex", needs_to_move=True), Test("Fortitude", "fort")
WILL = Test("Will", "will")


class WithModifiers(Armoured):
    dex_mod: int = figure(shared.bonus_from(shared.DEX, "Dex modifier", "dex_mod", "Its Dexterity modifier."))
    con_mod: int = figure(shared.bonus_from(shared.CON, "Con modifier", "con_mod", "Its Constitution modifier."))


class PlayersRollHazards(HazardRules):
    """Hazard rules for a game that has no saves to roll on a player's behalf."""

    dc = None
    rolling = "The players make their own rolls against a hazard. Untick whoever gets clear."


class ModifierHazards(HazardRules):
    """Hazard rules in which a save is a d20 plus an ability's modifier, against a DC."""

    dodge, endure = Test("Dex", "dex_mod", needs_to_move=True), Test("Con", "con_mod")
    attacks = True

    def test_words(self, test: Test) -> str:
        return f"{test.name} check"


class NeedsHazards(HazardRules):
    """Hazard rules for the old-school games, in which a save has no DC, but a number that the d20 needs."""

    dc: Number = Number("needs", None, 1, 100, slider=(2, 20), unset="none", help="It is what the d20 must show.")
    usual_dc = 14
    attacks = True
    rolling = "A save is d20 + the creature's bonus, and succeeds if it reaches the number that it needs."

    def dc_words(self, dc: int) -> str:
        return f"needs {dc}"


def margin(test: Test, score: Number) -> Shorthand:
    """Returns the shorthand that gives a score as a bonus, which is how much better it is than the usual one."""
    low, high = sorted(test.bonus_at(int(end)) for end in (score.low, score.high))
    bonus = Number(
        f"{test.name} {'over' if test.sign > 0 else 'under'} {test.usual}", 0, low, high, signed=True,
        help=f"Sets {score.label} to this much better than {test.usual}, which is what a hazard's number is for.",
    )  # fmt: skip
    return Shorthand(bonus, lambda fields, value: {test.field: test.score_for(value)})


class RollsUnder(HitPoints):
    """A creature whose dice must show a score or less. The DC is a modifier, or a hazard's number for a usual score."""

    dice: ClassVar[Pool]

    def dice_check(self, test: Test, dc: Points, bonus: int, label: str) -> Check:
        if test.is_plain:
            return super().dice_check(test, dc, bonus, label)
        return make_check(label, self.dice, at_most=dc + bonus, naturals=self.naturals)


class RollUnderHazards(HazardRules):
    """Hazard rules in which `usual_dc` is the score that a hazard's number is for."""

    def test_words(self, test: Test) -> str:
        return f"{test.name} roll"

    def dc_words(self, dc: int) -> str:
        return modifier_words(dc - self.usual_dc)


def modifier_words(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−")


def number_to_roll(slider: tuple[int, int], help: str) -> Number:
    """Returns the input for the number that a save must roll, which takes the place of a DC."""
    assert HazardRules.dc
    return replace(HazardRules.dc, label="on", slider=slider, help=help)
