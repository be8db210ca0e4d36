"""Harm from anything but a fall: plain damage, and a track that the GM types. No game's rule is copied here."""

from dataclasses import replace

from fallgui.core.creatures.harm import DEAD, Blow, Harm
from fallgui.core.creatures.track import Figures
from fallgui.core.dice import Check, GradedCheck, Rolling, Script, points
from fallgui.core.errors import InputError
from fallgui.core.inputs import Owner, Values
from fallgui.core.rules.fall import AnyFall
from fallgui.core.rules.system import System


def with_plain_damage(system: System, damage: int) -> System:
    """Returns a system that deals that much damage from anything but a fall.

    The creature takes it as that system's game says, with temporary HP, death saves and the rest.
    """

    def refuse(fall: AnyFall) -> None:
        """Raises InputError only for a mistake in the creature's figures, since the fall does not matter here."""
        try:
            system.refuse(fall)
        except InputError as error:
            blamed = system.declared.get(error.name)
            if blamed and blamed.figure in system.sheet.health_of(fall.faller):
                raise

    return replace(
        system,
        tab="Damage",
        plan=lambda fall: points(damage),
        resolve=lambda dice, table: {system.subject: Harm(table.roll("Damage", dice))},
        adjusted=lambda fall: system.adjusted(fall)._replace(target=None, hazard=()),
        effects=None,
        spared=frozenset(each.name for each in system.sheet.conditions if each.of_landing),
        on_a_hit=lambda fall: (),
        refuse=refuse,
        caveat=lambda fall: "",
    )


class _NothingToRoll(Rolling):
    """The table for a change that the GM has already settled, so every roll to live counts as made."""

    def attempt(self, check: Check) -> bool:
        return True

    def degree(self, check: GradedCheck) -> int:
        return len(check.degrees) - 1


def set_by_hand(system: System, before: Values, after: Values) -> Figures:
    """Returns the figures that follow when the GM changes a creature's inputs, as by typing its HP.

    Whether it is dead is decided as after any blow. If the change puts it down, that counts as a last, small blow.
    """
    sheet, table = system.sheet, _NothingToRoll(Script())
    was, now = system.convert(before).faller, system.convert(after).faller
    old, new, track = sheet.health_of(was), sheet.health_of(now), sheet.tracks[0]
    start = system.convert({**after, **{name: before[name] for name in _track_inputs(system)}}).faller
    if track.share_left(old) and not track.share_left(new):
        blow = Blow(0).as_the_last
        conditions = start.aftermath(start.fate(now, blow, table), blow, table)
        conditions -= {each.name for each in sheet.conditions if each.of_landing}
        left = start.after(now, blow)
        counts = {name: count for name, count in sheet.written_by(left).items() if name in sheet.counts}
        counts = {name: count for name, count in counts.items() if old[name] == new[name]}
        return sheet.changes(now, left) | sheet.left_on(conditions) | counts
    is_worse = new[track.name] > old[track.name] if track.fills else new[track.name] < old[track.name]
    is_news = is_worse or DEAD.name not in was.fate(was, Blow(0), table)
    return {DEAD.figure: True} if is_news and DEAD.name in start.fate(now, Blow(0), table) else {}


def _track_inputs(system: System) -> list[str]:
    inputs = system.figure_inputs(Owner.SUBJECT)
    return [inputs[track.name].name for track in system.sheet.tracks]
