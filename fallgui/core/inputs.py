"""Input declarations. Forms, flags, validation, saved state and the manual's tables all come from these."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple

from fallgui.core.dice import read_dice
from fallgui.core.errors import InputError, quoted
from fallgui.core.numbers import Exact, read_number, write_exactly, write_number
from fallgui.core.units import GRID, Quantity, Scale, is_speed, read_quantity

LONGEST = 1_000_000  # feet
LONGEST_WORDS = 60

# Inputs by name, as the GM gave them: a length here still has the unit it was typed in.
Values = Mapping[str, Any]
# Whether an input has any effect. It is given the creature for a field of one, and otherwise the fall.
When = Callable[[Any], object] | None


class Owner(Enum):
    """What an input belongs to: the scene, one of the two creatures, or a choice made for the fall."""

    SCENE = "scene"  # where it happens, such as the height or the surface
    SUBJECT = "subject"  # the creature that the rule is about, who falls, runs or is shot
    TARGET = "target"  # the creature that the subject hits
    CHOICE = "choice"  # what the subject does in one fall, such as taking a reaction


class SheetPart(Enum):
    """The heading that a figure stands under on a creature's sheet."""

    BACKGROUND = "What it is"
    HEALTH = "Health"
    CONDITIONS = "Conditions"  # harm leaves these on a creature, and a click or a rest clears them
    SCORES = "Scores"
    DEFENCES = "Defences"
    BONUSES = "Saves and skills"


class SheetLink(NamedTuple):
    """How an input follows from several figures of a creature, as "the better of two skills" does."""

    read: Callable[[Values], Any]
    # Given the figures and a value, the figures to change so that `read` gives it. None if no creature could differ.
    write: Callable[[Values, Any], Values] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Input(ABC):
    label: str
    default: Any
    _: KW_ONLY
    help: str
    name: str = ""  # filled in from the field
    owner: Owner = Owner.SCENE
    figure: str = ""  # the key under which a creature stores it, if it is a figure
    link: SheetLink | None = None  # for an input that comes from the sheet, and is not itself a figure
    part: SheetPart = SheetPart.DEFENCES
    until_set: Callable[[Values], Any] | None = None  # a figure's value from the others, while a creature lacks it
    badge: Callable[[Any], str] | None = None  # what a creature's row says for a value, other than the default
    comes_and_goes: bool = False  # a defence that a click on its badge turns on and off, such as rage
    for_the_fall: bool = False  # a defence that does nothing in a hazard that has no fall
    after_the_roll: bool = False  # a choice that is usually made once the damage is known
    for_all: bool = False  # a choice that is set once for everyone who falls
    follows: str = ""  # the id of a system whose scene gives this its value, until it is set otherwise
    of_the_party: bool = False  # every tab and hazard takes it from the system that it follows
    kept_by: str = ""  # the id of the system for which a creature keeps it, where a game's systems share it
    rests_on: str = ""  # for a bonus, the score that it follows
    of_hazard: bool = False  # it is for a hazard's stages, and the system's own rule never reads it
    of_the_place: bool = False  # a part of the scene that differs from place to place, as an edition does not
    variant: bool = False  # folded away in the form
    when: When = None
    derive: Callable[[Values], Any] | None = None  # a default that depends on what else was given
    unset: str = ""  # for an optional input, the words for having no value

    @property
    def flag(self) -> str:
        return self.name.replace("_", "-")

    @cached_property
    def is_height(self) -> bool:
        """Returns whether this is the height, the one input of the scene that every tab shares."""
        return self.name == "height"

    @cached_property
    def is_variant_of_the_rules(self) -> bool:
        """Returns whether it is a part of the scene that stays the same from place to place, as an edition does."""
        return self.owner is Owner.SCENE and not (self.is_stage or self.of_the_place)

    @cached_property
    def is_common(self) -> bool:
        """Returns whether it is the same for everyone who falls, and so is kept with the scene."""
        return self.owner is Owner.SCENE or self.for_all

    @cached_property
    def is_personal(self) -> bool:
        """Returns whether the subject brings it, as a figure or as one of its own settings."""
        return self.owner in (Owner.SUBJECT, Owner.CHOICE) and not self.for_all

    @cached_property
    def is_stage(self) -> bool:
        """Returns whether it describes one of a hazard's stages, and not what a creature brings to it."""
        return self.of_hazard and self.owner is Owner.SCENE

    @cached_property
    def is_choice(self) -> bool:
        return self.owner is Owner.CHOICE

    @cached_property
    def is_on_sheet(self) -> bool:
        return bool(self.figure or self.link)

    @property
    def parts(self) -> Mapping[str, "Input"]:
        """Returns the figures that its link gathers, by key, if they are nothing but its parts."""
        return {}

    @cached_property
    def is_own(self) -> bool:
        """Returns whether a creature keeps it for this system alone."""
        return self.owner in (Owner.SUBJECT, Owner.TARGET) and not self.is_on_sheet

    @cached_property
    def is_setting(self) -> bool:
        """Returns whether it makes the rule differ from the plain one, as a surface or a defence does.

        The height, the target, and the subject's health, scores and conditions do not.
        """
        is_basic = bool(self.figure) and self.part not in (SheetPart.DEFENCES, SheetPart.BONUSES)
        return not (self.is_height or self.owner is Owner.TARGET or is_basic)

    def in_effect(self, fall: Any) -> bool:
        return self.when is None or bool(self.when(fall))

    @property
    @abstractmethod
    def accepts(self) -> str: ...

    def allows(self, value: object) -> bool:
        """Returns whether a stored figure is a value that this input could have read."""
        return type(value) is type(self.default)

    @abstractmethod
    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        """Returns the value that the text stands for, or None if it is not accepted."""

    def read(self, text: str, scale: Scale, bare: str = "") -> Any:
        """Returns the value that the text stands for, or raises InputError.

        `bare` is the unit of a number typed without one, where that is not the input's own.
        """
        if self.unset and text.strip().lower() in ("", "off", "none", self.unset):
            return None
        value = self._read(text, scale, bare)
        if value is None:
            raise InputError(f"{self.label} takes {self.accepts}, not {quoted(text)}.", self.name)
        return value

    def write(self, value: Any) -> str:
        """Returns text that reads back as the same value."""
        return self.unset if value is None else str(value)

    def show(self, value: Any) -> str:
        """Returns the value in the words that the GM sees."""
        return self.write(value)


@dataclass(frozen=True, eq=False, repr=False)
class Number(Input):
    low: Exact
    high: Exact
    _: KW_ONLY
    unit: str = ""
    whole: bool = True
    slider: tuple[Exact, Exact] | None = None  # the everyday part of the range
    step: Exact = 1
    signed: bool = False  # a bonus, written +3

    @property
    def accepts(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {self._range}"

    def allows(self, value: Any) -> bool:
        is_its_kind = type(value) is (int if self.unset else type(self.default))
        return is_its_kind and self.low <= value <= self.high

    @property
    def _range(self) -> str:
        limits = f"{write_number(self.low, 6)} to {write_number(self.high, 6)} {self.unit}".strip()
        return f'{limits}, or "{self.unset}"' if self.unset else limits

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        value = read_number(text.strip().lower().removesuffix(self.unit))
        if value is None or (self.whole and value.denominator != 1) or not self.low <= value <= self.high:
            return None
        return value

    def write(self, value: Any) -> str:
        if value is None:
            return self.unset
        return f"{'+' if self.signed and value >= 0 else ''}{write_exactly(value)} {self.unit}".strip()


class Measure(Number):
    """A length or a speed. The rule gets it in `unit`, by its game's own conversion."""

    @property
    def accepts(self) -> str:
        if is_speed(self.unit):
            return f"a speed from {self._range} (in ft/s, m/s, yd/s, mph, km/h or ft/round)"
        limits = self._range.replace(f"{write_number(self.high, 6)} {self.unit}", f"{LONGEST:,} ft")
        return f"a length from {limits} (such as 30, 30 ft, 5'6\", 10 yd or 9 m)"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        value = read_quantity(text, bare or self.unit)
        return value if value and self.low <= scale.convert(value, self.unit) <= self.high else None

    def write(self, value: Any) -> str:
        return self.unset if value is None else str(value)

    def convert(self, value: Quantity | None, scale: Scale) -> Exact | None:
        """Returns the value in the input's own unit, as the rule sees it."""
        return None if value is None else scale.convert(value, self.unit)


class Switch(Input):
    @property
    def accepts(self) -> str:
        return "on or off"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        return {"on": True, "off": False}.get(text.strip().lower())

    def write(self, value: Any) -> str:
        return "on" if value else "off"


@dataclass(frozen=True, eq=False, repr=False)
class Choice(Input):
    options: Mapping[str, str]  # the flag's word, and the form's
    _: KW_ONLY
    presets: Mapping[str, Values] = field(default_factory=dict)  # other inputs that an option fills in

    @property
    def accepts(self) -> str:
        *most, last = self.options
        return f"{', '.join(most)} or {last}" if most else last

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        return next((option for option in self.options if option.lower() == text.strip().lower()), None)

    def allows(self, value: object) -> bool:
        return super().allows(value) and value in self.options

    def show(self, value: Any) -> str:
        return self.options[value]


class DiceInput(Input):
    @property
    def accepts(self) -> str:
        return f'dice such as 2d8 or 3d6+2, or "{self.unset}"'

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        try:
            return read_dice(text)
        except InputError as error:
            raise InputError(str(error), self.name) from error


class DiceFigure(Input):
    """Dice or points that a creature keeps, as text. It is "" for none."""

    @property
    def accepts(self) -> str:
        return "dice or points, such as 1d4+3"

    def allows(self, value: object) -> bool:
        try:
            return isinstance(value, str) and self._read(value, GRID, "") == value
        except InputError:
            return False

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        dice = DiceInput(self.label, None, unset="none", name=self.name, help="").read(text, scale)
        return str(dice) if dice else ""


class ListInput(Input):
    """Several things that a creature has, which a form lists with a way to add one."""

    @property
    @abstractmethod
    def offered(self) -> Mapping[str, Mapping[str, Any]]:
        """Returns the entries that can be added, by heading and then by label."""

    @abstractmethod
    def entries(self, value: Any) -> Sequence[Any]: ...

    @abstractmethod
    def value_of(self, entries: Sequence[Any]) -> Any: ...

    @abstractmethod
    def words(self, entry: Any) -> str: ...

    def subject(self, entry: Any) -> str:
        """Returns the type of damage, the condition or the save that an entry is about, in lower case."""
        return str(entry)

    def show(self, value: Any) -> str:
        return ", ".join(map(self.words, self.entries(value)))


@dataclass(frozen=True, eq=False, repr=False)
class Names(ListInput):
    """A list of names in lower case, kept as text with commas between."""

    usual: Mapping[str, Sequence[str]]  # the names to offer, by heading
    say: Callable[[str], str]
    _: KW_ONLY
    spelled: Callable[[str], str] = str  # gives a name's usual form

    @property
    def offered(self) -> Mapping[str, Mapping[str, Any]]:
        return {heading: {name.capitalize(): name for name in names} for heading, names in self.usual.items()}

    def entries(self, value: Any) -> Sequence[str]:
        return value.split(",") if value else ()

    def value_of(self, entries: Sequence[str]) -> str:
        return ",".join(sorted(set(entries)))

    def words(self, entry: str) -> str:
        return self.say(entry)

    @property
    def accepts(self) -> str:
        return f"names with commas between, such as {','.join(names[0] for names in self.usual.values())}"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        names = [read_words(each.lower()) for each in re.split(r"[,;]", text)]
        if None in names or len(names) > LONGEST_WORDS:
            return None
        return self.value_of([each for name in names if name and name != "none" for each in self._apart(name)])

    @property
    def known(self) -> set[str]:
        return {name for names in self.usual.values() for name in names}

    def _apart(self, name: str) -> list[str]:
        """Returns the entries in a name, which are several if it is a list such as "dex poison"."""
        words = [self.spelled(word) for word in name.split() if word != "and"]
        return words if words and self.known.issuperset(words) else [self.spelled(name).replace(" ", "-")]


class Words(Input):
    """A few words of the GM's own."""

    @property
    def accepts(self) -> str:
        return f"up to {LONGEST_WORDS} characters"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        return read_words(text)


def read_words(text: str) -> str | None:
    words = " ".join(text.split())
    is_legible = not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in words)
    return words if len(words) <= LONGEST_WORDS and is_legible else None
