"""The inputs of a hazard's stages, which every falling system has."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple

from fallgui.core.creatures.damage_types import OTHER, PIERCING
from fallgui.core.creatures.saves import SAVED
from fallgui.core.dice import BONUSES, NO_DICE, Dice, read_dice
from fallgui.core.errors import InputError, quoted
from fallgui.core.hazards.extras import ONCE
from fallgui.core.inputs import Choice, DiceInput, Input, Number, Switch, Values, Words, read_words
from fallgui.core.units import Scale

EXTRAS = ("extra", "extra2", "extra3")  # each starts the names of its own inputs
MOST_TIMES = 20
# Other games' words for the save to dodge, the save to endure, and the rest.
DODGING = {"dex", "dexterity", "reflex", "ref", "dx"}
ENDURING = {"con", "constitution", "fortitude", "fort", "ht", "poison", "death", "death ray"}
_ALIKE = ({"str", "strength"}, {"int", "intelligence"}, {"wis", "wisdom", "will"}, {"cha", "charisma"})
_TYPED_DICE = re.compile(r"(.*[0-9].*?) ?((?<= )[a-z]{3,}|(?<=[0-9!%])(?!xk)[a-z]{3,})")
KIND_OF_ROLL = re.compile(r"\s*\b(saves?|saving throws?|checks?|rolls?)$", re.IGNORECASE)


@dataclass(frozen=True, eq=False, repr=False)
class SaveName(Choice):
    """A choice among the game's saves and skills, of which the first is to dodge and the second to endure.

    Other games' names for them also work, and any other name is kept as it is.
    """

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        return self.option_for(text) or read_words(text) or None

    def option_for(self, name: str) -> str | None:
        word, (dodge, endure, *_) = KIND_OF_ROLL.sub("", name.strip()).lower(), self.options
        alike = next((words for words in _ALIKE if word in words), {word})
        own = next((option for option in self.options if option.lower() in alike), None)
        return own or (dodge if word in DODGING else endure if word in ENDURING else None)

    @property
    def accepts(self) -> str:
        return f"{', '.join(self.options)} or another name"

    def show(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True, eq=False, repr=False)
class DamageType(Choice):
    _: KW_ONLY
    own_words: Mapping[str, str] = field(default_factory=dict)  # the game's, for those types that it calls otherwise

    def type_named(self, text: str) -> str | None:
        word = self.own_words.get(word := text.strip().lower(), word)
        return word if word in self.options else None

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        return self.type_named(text)

    def show(self, value: Any) -> str:
        return self.unset if value is None else super().show(value)


class Times(DiceInput):
    @property
    def accepts(self) -> str:
        return f"a number or dice that come to 1 to {MOST_TIMES}, such as 3 or 1d3"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        try:
            dice = read_dice(text) if text.strip() else ONCE
        except InputError:  # it would speak of limits and kinds of dice that are far past this one's
            return None
        return dice if 1 <= dice.top <= MOST_TIMES else None


class Leaves(Words):
    """The name of a condition, or "" for none."""

    @property
    def accepts(self) -> str:
        return f"the name of a condition, in {super().accepts}"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        if text.strip().lower() in ("", "none"):
            return ""
        return read_words(text) if any(map(str.isalnum, text)) else None


class Extra(NamedTuple):
    """The inputs of one extra."""

    dice: Dice
    type: str
    name: str = ""
    dc: int | None = None
    save: str = ""
    saved: str = "half"
    attack: int | None = None
    times: Dice = ONCE
    leaves: str = ""
    follows: bool = False

    @property
    def title(self) -> str:
        if not self.dice:
            return self.name or self.leaves
        return self.name or ("other damage" if self.type == OTHER else self.type)


# By extra, the name of the input for each of its parts. Not every game has them all.
PARTS = {extra: {part: extra if part == "dice" else f"{extra}_{part}" for part in Extra._fields} for extra in EXTRAS}


def is_set(extra: str, given: Values) -> bool:
    return bool(given[extra] or given[PARTS[extra]["leaves"]])


def extra_of(extra: str, given: Values, types: DamageType) -> Extra:
    parts = {part: given[name] for part, name in PARTS[extra].items() if name in given}
    type = parts["type"] or types.type_named(parts["name"]) or PIERCING
    return Extra(**parts)._replace(dice=parts["dice"] or NO_DICE, type=type)


def with_types_apart(texts: Mapping[str, str], types: DamageType) -> dict[str, str]:
    """Returns the texts with any extra such as "10d10 fire" split into its dice and its type."""
    split = dict(texts)
    for extra in texts.keys() & EXTRAS:
        name = PARTS[extra]["type"]
        if found := _TYPED_DICE.fullmatch(" ".join(texts[extra].lower().split()).removesuffix(" damage")):
            if not (type := types.type_named(found[2])):
                raise InputError(f"{quoted(found[2])} is not a type of damage. The types are {types.accepts}.", extra)
            if name in texts and types.type_named(texts[name]) != type:
                raise InputError(f"The damage is {type}, so its type cannot be {quoted(texts[name])}.", name)
            split |= {extra: found[1], name: type}
    return split


def stage_inputs(dc: Number | None, saves: SaveName, types: DamageType, *, attacks: bool) -> dict[str, Input]:
    """Returns the inputs of a hazard's stages, keyed by name.

    `dc` is the game's kind of target number, or None if its hazards have no saves.
    """
    found: dict[str, Input] = {}
    if dc:
        help = f"A save against this avoids the whole hazard. {dc.help}".strip()
        found["avoid"] = replace(dc, label=f"Avoid {dc.label}", help=help)
        found["avoid_save"] = replace(
            saves,
            label="Avoid with",
            when=lambda fall: fall.given["avoid"] is not None,
            help="The save or skill that avoids it. An unconscious creature avoids nothing.",
        )
    for extra in EXTRAS:
        found |= _extra_inputs(extra, dc, saves, types, attacks=attacks)
    if dc:
        found["avoid_bonus"] = _bonus_for_all("avoid_bonus", "Avoid bonus", "to avoid the hazard")
        found["extra_bonus"] = _bonus_for_all("extra_bonus", "Extras' bonus", "on every extra's save")
    help = "How it can be noticed, such as DC 15 Investigation, for its stat block."
    found["notice"] = Words("To notice", "", variant=True, help=help)
    return found


def _extra_inputs(
    extra: str, dc: Number | None, saves: SaveName, types: DamageType, *, attacks: bool
) -> dict[str, Input]:
    names = PARTS[extra]

    def is_there(fall: Any) -> bool:
        return is_set(extra, fall.given)

    def has_a_save(fall: Any) -> bool:
        return is_there(fall) and fall.given[names["dc"]] is not None

    label = f"Extra damage {extra.removeprefix('extra')}".strip()
    help = "Dealt to whoever does not avoid the hazard. The dice may end in a type, as in 4d10 poison."
    found: dict[str, Input] = {"dice": DiceInput(label, None, unset="none", help=help)}
    found["type"] = replace(types, when=is_there)
    if dc:
        help = f"A save against this lessens that extra. {dc.help}".strip()
        found["dc"] = replace(dc, label=f"Save {dc.label}", when=is_there, help=help)
        found["save"] = replace(saves, when=has_a_save)
        words = {saved: saved.capitalize() for saved in SAVED}
        found["saved"] = Choice("A save leaves", "half", words, when=has_a_save, help="The damage after a success.")
    if attacks:
        found["attack"] = Number(
            "Attack", None, BONUSES[0], 100, slider=(0, 20), signed=True, unset="none", when=is_there,
            help="The bonus with which it attacks each creature's AC, in place of a save.",
        )  # fmt: skip
    help = "How often the damage is rolled. Each time is its own attack, and one save covers them all."
    found["times"] = Times("Times", ONCE, when=is_there, help=help)
    help = "A condition that a failed save leaves. With no save, any of its damage leaves it."
    found["leaves"] = Leaves("Leaves", "", help=help)
    if extra != EXTRAS[0]:
        help = "It happens only if the extra before it dealt damage."
        found["follows"] = Switch("Only if the one before hurts", False, when=is_there, help=help)
    found["name"] = Words("Called", "", when=is_there, help="A name for it, such as spikes.")
    return {names[part]: each for part, each in found.items()}


def _bonus_for_all(name: str, label: str, purpose: str) -> Number:
    """Declares a save bonus for the command line. The window hides it, since there each creature brings its own."""
    return Number(
        label, None, BONUSES[0], 100, signed=True, unset="own", when=lambda fall: fall.given[name] is not None,
        help=f"The bonus {purpose}, in place of the one on each creature's sheet.",
    )  # fmt: skip


KNOCKS_PRONE = Switch("Knocks prone", False, variant=True, help="Whoever does not avoid the hazard is left prone.")
