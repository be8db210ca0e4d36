"""The inputs of a hazard's stages, which every falling system has."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fallgui.core.creatures.creature import BLUDGEONING, PIERCING
from fallgui.core.dice import BONUSES
from fallgui.core.inputs import Choice, DiceInput, Input, Number, Switch, Values, Words, read_words
from fallgui.core.units import Scale

EXTRAS = ("extra", "extra2", "extra3")  # each starts the names of its own inputs
OTHER = "other"  # the type of damage that no defence touches
DAMAGE_TYPES = {kind: kind.capitalize() for kind in (PIERCING, BLUDGEONING, OTHER)}
DODGING = {"dex", "dexterity", "reflex", "ref", "dx"}
ENDURING = {"con", "constitution", "fortitude", "fort", "ht", "poison"}


@dataclass(frozen=True, eq=False, repr=False)
class SaveName(Choice):
    """A choice between the game's save to dodge and its save to endure. Other games' names for them also work.

    Any other name is kept as it is.
    """

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        dodge, endure = self.options
        word = text.strip().lower()
        if word in (*DODGING, dodge.lower()):
            return dodge
        return endure if word in (*ENDURING, endure.lower()) else read_words(text) or None

    @property
    def accepts(self) -> str:
        return f"{', '.join(self.options)} or another name"

    def show(self, value: Any) -> str:
        return str(value)


class Extra(NamedTuple):
    """The inputs of one extra."""

    dice: Any
    type: str
    name: str
    dc: int | None
    save: str

    @property
    def title(self) -> str:
        return self.name or ("other damage" if self.type == OTHER else self.type)


_NAMES = [[extra, *(f"{extra}_{part}" for part in Extra._fields[1:])] for extra in EXTRAS]


def extras_of(given: Values) -> list[Extra]:
    return [Extra._make(map(given.get, names)) for names in _NAMES if given[names[0]]]


def stage_inputs(dc: Number | None, dodge: str, endure: str) -> dict[str, Input]:
    """Returns the inputs of a hazard's stages, keyed by name.

    `dc` is the game's kind of target number, or None if its hazards have no saves.
    """
    found: dict[str, Input] = {}
    if dc:
        help = f"A {dodge} save against this avoids the whole hazard. {dc.help}".strip()
        found["avoid"] = replace(dc, label=f"Avoid {dc.label}", help=help)
    for place, extra in enumerate(EXTRAS):
        found |= _extra_inputs(extra, EXTRAS[max(place - 1, 0) :], dc, dodge, endure)
    if dc:
        found["avoid_bonus"] = _bonus_for_all("avoid_bonus", "Avoid bonus", "to avoid the hazard")
        found["extra_bonus"] = _bonus_for_all("extra_bonus", "Extras' bonus", "on every extra's save")
    help = "How it can be noticed, such as DC 15 Investigation, for its stat block."
    found["notice"] = Words("To notice", "", variant=True, help=help)
    return found


def _extra_inputs(
    extra: str, brought_out_by: tuple[str, ...], dc: Number | None, dodge: str, endure: str
) -> dict[str, Input]:
    def is_set(fall: Any) -> object:
        return fall.given[extra]

    def is_next(fall: Any) -> bool:
        return extra == EXTRAS[0] or any(fall.given[each] for each in brought_out_by)

    label = f"Extra damage {extra.removeprefix('extra')}".strip()
    help = "Dealt to whoever does not avoid the hazard, as by spikes or poison."
    found: dict[str, Input] = {
        extra: DiceInput(label, None, unset="none", when=is_next, help=help),
        f"{extra}_type": Choice(
            "Type",
            PIERCING,
            DAMAGE_TYPES,
            when=is_set,
            help="Armour and resistance do not reduce damage of the type Other.",
        ),
        f"{extra}_name": Words("Called", "", when=is_set, variant=True, help="A name for it, such as poison."),
    }
    if dc:
        help = f"A save against this lessens that extra damage. {dc.help}".strip()
        found[f"{extra}_dc"] = replace(dc, label=f"Save {dc.label}", when=is_set, help=help)
        found[f"{extra}_save"] = SaveName(
            "Save",
            dodge,
            {dodge: dodge, endure: endure},
            when=lambda fall: is_set(fall) and fall.given[f"{extra}_dc"] is not None,
            help=f"Which save it is. An unconscious creature fails a {dodge} save.",
        )
    return found


def _bonus_for_all(name: str, label: str, purpose: str) -> Number:
    """Declares a save bonus for the command line. The window hides it, since there each creature brings its own."""
    return Number(
        label, None, BONUSES[0], 100, signed=True, unset="own", when=lambda fall: fall.given[name] is not None,
        help=f"The bonus {purpose}, in place of each creature's own, which is +0 with no party.",
    )  # fmt: skip


KNOCKS_PRONE = Switch("Knocks prone", False, variant=True, help="Whoever does not avoid the hazard is left prone.")
