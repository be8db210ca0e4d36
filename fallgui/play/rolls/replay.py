"""A roll as the log keeps it for later: its creatures, their inputs and the dice, from which it can be worked again."""

import json
from collections.abc import Mapping
from typing import Any

from fallgui.campaign.creature import Creature
from fallgui.core.dice import LastWord, Ruling, Said, Script, Throw, Tray
from fallgui.core.errors import InputError
from fallgui.core.rules import System
from fallgui.core.units import Units
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.participant import SOMEONE, Participant


def replay_text(roll: GroupRoll) -> str:
    """Returns the roll as JSON for the log, or "" if it has no listed creature in it."""
    if all(part.creature.id == SOMEONE and not part.target for part in roll.parts):
        return ""
    parts = [_written(roll.system, part._replace(values=dict(roll.in_use(part)))) for part in roll.parts]
    stored: dict[str, Any] = {
        "system": roll.system.id,
        "damage": roll.damage,
        "parts": parts,
        "shared": roll.tray.shared,
        "dice": roll.tray.thrown,
        "amended": sorted(roll.amended),
        "afterthoughts": roll.afterthoughts,
    }
    if roll.said:
        stored["said"] = list(roll.said.items())
    return json.dumps(stored, separators=(",", ":"))


def replayed(text: str, systems: Mapping[str, System], units: Units) -> GroupRoll:
    """Rebuilds a roll from the text that `replay_text` wrote. Its dice are on its tray, but it has not been run."""
    try:
        stored = json.loads(text)
        if (system := systems.get(stored["system"])) is None:
            raise InputError("That was rolled under a house rule that is no longer here.")
        tray = Tray(Script(), shared=stored["shared"])
        tray.thrown = {key: Throw(int(total), tuple(faces)) for key, (total, faces) in stored["dice"].items()}
        roll = GroupRoll(
            system, [_participant(system, each) for each in stored["parts"]], tray, units, stored["damage"]
        )
        roll.afterthoughts, roll.amended = stored["afterthoughts"], frozenset(map(tuple, stored["amended"]))
        roll.said = {id: _last_word(*word) for id, word in stored.get("said", ())}
    except InputError:
        raise
    except (ValueError, LookupError, TypeError) as error:
        raise InputError("The log does not have that roll's dice. Use Damage to apply it by hand.") from error
    return roll


def _last_word(checks: dict[str, Any], victims: dict[str, Any]) -> LastWord:
    rulings = {role: Ruling(damage, tuple(added), tuple(removed)) for role, (damage, added, removed) in victims.items()}
    return LastWord({key: Said(*each) for key, each in checks.items()}, rulings)


def _written(system: System, part: Participant) -> list[Any]:
    """Returns a participant as a list for JSON.

    The list has no field names and no input that is at its default, since a log can hold very many rolls.
    """
    creature, values, target, what_if = part
    inputs = system.write({name: value for name, value in values.items() if value != system.declared[name].default})
    return [(creature.id, creature.name), target and (target.id, target.name), inputs, what_if]


def _participant(system: System, written: list[Any]) -> Participant:
    *both, inputs, what_if = written
    if misfit := system.misfit(inputs):
        raise InputError(f"{misfit} Use Damage to apply that roll by hand.")
    creature, target = (each and Creature(each[1], id=each[0]) for each in both)
    values = {name: each.default for name, each in system.declared.items()} | system.recall(inputs)
    return Participant(creature, values, target, what_if)
