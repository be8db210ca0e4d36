"""One GM's seeded evening: it sends each command to the state, and tells a plain replay what that should do."""

import random
import re
from collections import Counter

from fallgui.campaign.creature import Creature
from fallgui.campaign.records import LogEntry
from fallgui.core.creatures.sheet import RollToLive
from fallgui.core.creatures.track import Track
from fallgui.core.dice.sources import by_chance
from fallgui.core.errors import InputError
from fallgui.core.rules.system import System
from fallgui.systems.games import GAME_OF
from tests.play import snapshot
from tests.play.plain_replay import KEPT, Blow, PlainReplay

STOPS_AT_ZERO = "Plain, massive"  # the one house rule with no base under which HP do


class Refused(Exception):
    """It ends the action, as it would stop the GM."""


def game_of(system):
    return GAME_OF.get((system.base or system).id, "house")


def blow(system, values, damage, steps=(), prefix="", **more):
    """`steps` are the working, for the rolls that follow the damage. `prefix` is for a creature that is landed on."""
    game = game_of(system)
    stops = system.title == STOPS_AT_ZERO or (game == "bfrpg" and values["death"] == "zero")
    marks = {name: values[name] for name in ("armor_slot", "massive") if game == "daggerheart"}
    has = {name.removeprefix(prefix): value for name, value in values.items() if name.startswith(prefix)}
    if game == "dnd5e":
        marks["holds_on"] = has["death_ward"] or any("Undead Fortitude" in each.label and each.good for each in steps)
        marks["relentless"] = has["relentless"] and not has["relentless_used"]
    elif game == "swade":
        soaks = [int(found[1]) for each in steps if (found := re.search(r"soaks (\d+)", each.result))]
        marks |= {"wound_cap": values["wound_cap"], "soaked": sum(soaks)}
    return Blow(game, damage, stops_at_zero=stops, **marks, **more)


class Walk:
    def __init__(self, seed, start, folder):
        self.random, self.folder, self._start = random.Random(seed), folder, start
        self.commands, self.counts, self.replay = [], Counter(), PlainReplay()
        self._open()
        self.enrol()
        self.replay.forget_steps()

    def _open(self):
        self.play = self._start()
        self.play.roller.chance = by_chance(self.random.getrandbits(32))
        self._seen = snapshot.everything(self.play)

    def pick(self, options):
        if not (options := list(options)):
            raise Refused
        return self.random.choice(options)

    def one_in(self, number):
        return self.random.randrange(number) == 0

    def do(self, command, *arguments, then=None, **options):
        """`then` tells the replay what the command should have done, unless that was refused."""
        play, steps = self.play, len(self.play.history.done)
        was_applied = play.current.applied and play.current.roll
        shown = [*map(_short, arguments), *(f"{name}={value}" for name, value in options.items())]
        self.commands.append(f"{getattr(command, 'func', command).__qualname__}({', '.join(shown)})")
        self.counts["commands"] += 1
        living = {each.id for each in play.situation.living}
        try:
            result = command(*arguments, **options)
        except InputError as error:
            self.commands[-1] += f"  # refused: {error}"
            self.counts["refusals"] += 1
            snapshot.assert_same(self._seen, snapshot.everything(play), "A refused command")
            raise Refused from error
        if then:
            then()
        if command not in (play.undo, play.redo):
            if play.current.applied and play.current.roll not in (None, was_applied):
                self._apply(play.current.roll, living)
            if len(play.history.done) > steps:
                self.replay.end_step()
        self._check_tracks()
        self._seen = snapshot.everything(play)
        return result

    def enrol(self, **typed):
        """Gives the replay those who have just been added."""
        for each in self.play.situation.party:
            if each.id not in self.replay.creatures:
                self.replay.add(each.id, {**each.all_figures, **typed})

    def _apply(self, roll, living):
        """The replay has only the damage that the result shows, and none of its figures."""
        self.counts["applied rolls"] += 1
        for part, rolled in zip(roll.parts, roll.rolls, strict=True):
            felled = any("HP drop to 0" in str(step) for step in rolled.steps)
            for role, injury in rolled.injuries.items():
                is_subject = role == roll.system.subject
                if (who := part.creature if is_subject else part.target) and who.id in living:
                    damage = injury.damage if roll.damage is None else roll.damage
                    more = {"nonlethal": injury.nonlethal, "drops_to_zero": felled and is_subject}
                    prefix = "" if is_subject else "target_"
                    self.commands[-1] += f"  # {damage} to {who.id}"
                    self.replay.hit(who.id, blow(roll.system, part.values, damage, rolled.steps, prefix, **more))

    def _check_tracks(self):
        assert not self.replay.is_mid_step, "A change to a track cannot be undone"
        for each in self.play.situation.party:
            stored, replayed = {name: each.all_figures[name] for name in KEPT}, self.replay.creatures[each.id]
            snapshot.assert_same(replayed, stored, f"From the plain replay, creature {each.id} has")

    def restart(self, *, mid_roll=False):
        """Closing ends any roll and what-if. Unless they are ended first, less can be compared."""
        play = self.play
        look = snapshot.apart_from_the_roll if mid_roll and play.current.roll else snapshot.of_every_party
        if look is snapshot.of_every_party:
            self.do(play.roller.dismiss)
            play.situation.what_if.clear()
        before = look(play)
        self.commands.append("close and reopen")
        self.counts["restarts"] += 1
        play.close()
        self._open()
        self.replay.forget_steps()
        snapshot.assert_same(before, look(self.play), "A restart")
        self._check_tracks()


def _short(value):
    if isinstance(value, list):
        return f"[{', '.join(map(_short, value))}]"
    if isinstance(value, Creature | System | LogEntry):
        return f"<{type(value).__name__} {value.id}>"
    return f"<{value.label}>" if isinstance(value, Track | RollToLive) else repr(value)
