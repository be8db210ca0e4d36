"""A creature: the figures on its sheet, and its own inputs for each system."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import Owner, Values
from fallgui.core.outcome import Body
from fallgui.core.system import System

MOST_CREATURES = 1_000
LONGEST_NAME = 200
_LINE_BREAKS = re.compile(r"[\t\r\n\u2028\u2029]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def read_name(text: str) -> str:
    """The name of a creature, a party or a hazard."""
    name = _LINE_BREAKS.sub(" ", text).strip()
    if not 1 <= len(name) <= LONGEST_NAME or _UNPRINTABLE.search(name):
        raise InputError(f"Name takes 1 to {LONGEST_NAME} printable characters, not {quoted(legible(name))}.")
    return name


def legible(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _LINE_BREAKS.sub(" ", text))


@dataclass(frozen=True)
class Creature:
    name: str
    hp: int = 30
    max_hp: int = 30
    temp_hp: int = 0
    dex: int = 10
    con: int = 10
    level: int = 1
    size: str = "medium"
    # By system id and input name, as text that the input reads back: {"dnd5e": {"reaction": "slow-fall"}}
    own: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    ticked: bool = True  # whether it falls with the group
    id: int = 0  # 0 until it is stored

    @property
    def body(self) -> Body:
        return Body(self.hp, self.max_hp, self.temp_hp)

    def with_stat(self, stat: str, value: Any) -> "Creature":
        """Lowering max HP takes HP down with it."""
        if stat == "hp" and value > self.max_hp:
            raise InputError(f"HP may not exceed Max HP, which is {self.max_hp:,}.", stat)
        changed = replace(self, **{stat: value})
        return replace(changed, hp=min(changed.hp, changed.max_hp))

    def with_own(self, system: System[Any], values: Values) -> "Creature":
        return replace(self, own={**self.own, system.id: {**self.own.get(system.id, {}), **system.write(values)}})

    def like(self, system: System[Any], values: Values) -> "Creature":
        """With the figures and own inputs of the faller in a complete set of values."""
        declared = system.declared.items()
        stats = {each.stat: values[name] for name, each in declared if each.owner is Owner.FIRST}
        own = {name: values[name] for name, each in declared if each.owner is Owner.CREATURE}
        return replace(self, **stats).with_own(system, own)

    def values(self, system: System[Any], part: Owner = Owner.FIRST) -> dict[str, Any]:
        """What it brings to a system, as the one who falls or runs (FIRST) or the one who is hit (SECOND)."""
        owners = (Owner.FIRST, Owner.CREATURE) if part is Owner.FIRST else (Owner.SECOND,)
        mine = {name: each for name, each in system.declared.items() if each.owner in owners}
        own = system.recall({name: text for name, text in self.own.get(system.id, {}).items() if name in mine})
        # A default that depends on the other inputs is left for the system to work out.
        defaults = {name: each.default for name, each in mine.items() if not each.derive}
        return defaults | own | {name: getattr(self, each.stat) for name, each in mine.items() if each.stat}

    def inputs(self, system: System[Any], scene: Values) -> Any:
        """Its inputs in a scene. Its sheet wins over the scene, and the scene over its own settings."""
        mine = self.values(system)
        sheet = {name: value for name, value in mine.items() if system.declared[name].stat}
        try:
            return system.prepare({**mine, **scene, **sheet})
        except InputError as error:
            raise InputError(f"{self.name}: {error}", error.name) from error
