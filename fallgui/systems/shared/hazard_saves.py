"""Ways to save against a hazard that several games share."""

from dataclasses import replace

from fallgui.core.dice.checks import Check, make_check
from fallgui.core.dice.pools import Pool
from fallgui.core.hazards.inputs import NamedSave
from fallgui.core.hazards.rules import HazardRules, HazardSave
from fallgui.core.inputs import Number, Owner, SheetLink, SheetPart
from fallgui.systems.shared import inputs as shared

DEX_MOD = shared.bonus_from(shared.DEX, "Dex modifier", "dex_mod", "Its Dexterity modifier.")
CON_MOD = shared.bonus_from(shared.CON, "Con modifier", "con_mod", "Its Constitution modifier.")


class PlayersRollHazards(HazardRules):
    """Hazard rules for a game that has no saves to roll on a player's behalf."""

    dc = None
    rolling = "The players make their own rolls against a hazard. Untick whoever gets clear."


class ModifierHazards(HazardRules):
    """Hazard rules in which a save is a d20 plus an ability's modifier, against a DC."""

    dodge, endure = NamedSave("Dex", "dex_mod", DEX_MOD), NamedSave("Con", "con_mod", CON_MOD)

    def save_words(self, name: str) -> str:
        return f"{name} check"


def save_against(name: str, score: Number, usual: int, *, lower_is_better: bool = False) -> NamedSave:
    """Returns a save for a game whose saves go by a figure, and not by a bonus.

    A hazard's number is for a creature with the `usual` figure, and the bonus is how much better its own figure is.
    """
    sign, way = (-1, "under") if lower_is_better else (1, "over")
    link = SheetLink(
        lambda figures: sign * (figures[score.figure] - usual),
        lambda figures, bonus: {score.figure: usual + sign * bonus},
    )
    low, high = sorted(sign * (end - usual) for end in (score.low, score.high))
    bonus = Number(
        f"{name} {way} {usual}", 0, low, high, slider=(max(low, -usual // 2), min(high, usual)), signed=True,
        owner=Owner.SUBJECT, link=link, part=SheetPart.BONUSES,
        help=f"How much better than {usual} its {score.label} is. A hazard's number is for a creature with {usual}.",
    )  # fmt: skip
    return NamedSave(name, f"{name.lower()}_bonus", bonus)


class RollUnderHazards(HazardRules):
    """Hazard rules in which the dice must show a score or less, with the hazard's modifier."""

    dice: Pool
    usual: int  # the score that a hazard's number is for
    naturals = False

    def check(self, save: HazardSave) -> Check:
        return make_check(save.label, self.dice, at_most=save.dc + (save.bonus or 0), naturals=self.naturals)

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
