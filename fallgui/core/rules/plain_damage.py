"""Plain damage as a system, with no part of its game's rule copied."""

from dataclasses import replace
from typing import Any

from fallgui.core.creatures.harm import Harm
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import points
from fallgui.core.errors import InputError
from fallgui.core.hazards.stages import StageRules
from fallgui.core.rules.system import System


def with_plain_damage(system: System, damage: int) -> System:
    """Returns a system that deals that much damage from anything but a fall.

    The creature takes it as that system's game says, with temporary HP, death saves and the rest.
    """
    landing = frozenset(each.name for each in system.sheet.conditions if each.of_landing)

    def victims(inputs: Any) -> dict[str, Victim]:
        victim = system.victims(inputs)[system.subject]
        return {system.subject: Victim(victim.body, lambda hit, table: victim.fate(hit, table) - landing)}

    def refuse(inputs: Any) -> None:
        """Raises InputError only for a mistake in the body's figures, since the fall's inputs do not matter here."""
        try:
            system.refuse(inputs)
        except InputError as error:
            blamed = system.declared.get(error.name)
            if blamed and blamed.figure in victims(inputs)[system.subject].body.figures():
                raise

    return replace(
        system,
        tab="Damage",
        plan=lambda inputs: points(damage),
        resolve=lambda dice, table: {system.subject: Harm(table.roll("Damage", dice))},
        victims=victims,
        effects=None,
        hazards=StageRules(),
        on_a_hit=lambda inputs: (),
        refuse=refuse,
        caveat=lambda inputs: "",
    )
