"""The party as Prep counts it."""

from collections.abc import Sequence

from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from fallgui.core.rules import AnyFall, System
from fallgui.play.state.situation import Situation

MOST_PREPARED = 100  # creatures; each one is scanned to 10,000 ft


def prep_party(characters: Sequence[Creature], system: System, *, unhurt: bool) -> list[Creature]:
    """Returns the characters as Prep counts them: ticked or not, and without their choices.

    The caller passes the living characters. With `unhurt`, their tracks are restored and their conditions cleared.
    """
    party = [each.without_choices() for each in characters]
    if len(party) > MOST_PREPARED:
        raise InputError(f"Prep takes a party of up to {MOST_PREPARED} creatures.")
    return [each.with_figures(system.sheet.unhurt(each.all_figures)) for each in party] if unhurt else party


def prepared(situation: Situation, system: System, *, unhurt: bool) -> list[tuple[str, AnyFall]]:
    """Returns the name and inputs of each creature that Prep counts."""
    scene, characters = situation.scene(system), situation.characters or [situation.someone]
    return [(each.name, each.inputs(system, scene)) for each in prep_party(characters, system, unhurt=unhurt)]
