"""Gygax's cumulative rule: 1d6 for the first 10 ft, 2d6 more for the second, and so on."""

from dataclasses import dataclass

from fallgui.core.dice import Dice, d
from fallgui.core.inputs import Switch, declare
from fallgui.core.notes import Answer, Example, Notes
from fallgui.core.system import System, by_height
from fallgui.systems import shared
from fallgui.systems.old_school import phb


@dataclass(frozen=True)
class Inputs(shared.FallInputs):
    low_gravity: bool = declare(Switch("Low gravity", False, help="On a lighter world the dice are d4."))


def cumulative(tens: int) -> int:
    return tens * (tens + 1) // 2


def plan(fall: Inputs) -> Dice:
    return d(min(cumulative(fall.height // 10), 20), 4 if fall.low_gravity else 6)


NOTES = Notes(
    source="E. Gary Gygax's intended rule, reported by Frank Mentzer in Dragon #70.",
    rule=(
        "The first 10 ft deal 1d6, the second 2d6 more, the third 3d6 more, and so on, up to 20d6 at 60 ft. "
        "There is no save.",
        shared.DOWN_AND_DEAD,
    ),
    modifiers=("In low gravity, roll d4 in place of d6.",),
    rulings=(shared.WHOLE_TENS, shared.MINUS_TEN),
    examples=(Example("A 20 ft fall", {"height": "20"}), Example("The maximum, at 60 ft", {"height": "60"})),
)

SYSTEM = System(
    id="gygax",
    title="Gygax: cumulative dice",
    tab="Gygax",
    game="AD&D and old-school",
    inputs=Inputs,
    plan=plan,
    resolve=phb.resolve,
    victims=shared.old_school_faller,
    answer=lambda fall: Answer(plan(fall)),
    axis=by_height(cap=60),
    notes=NOTES,
)
