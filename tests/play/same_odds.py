"""Holds the odds that the state shows to those that the command line gives for the same scene."""

import json
import shlex
from functools import lru_cache
from math import prod

import pytest

from fallgui.core.inputs import Owner
from fallgui.play.odds import caption
from fallgui.report import words
from tests.cli.shell import run
from tests.play import table
from tests.play.snapshot import or_refusal

MOST_ASKED = 4  # fallers, since each is a run of the command line


class NoSuchFlags(Exception):
    """A figure is outside the range that can be typed for this system."""


def check_odds(play):
    """Returns how many creatures' odds were compared."""
    system, situation = play.tabs.system, play.situation
    fallers = situation.fallers(system)
    if not system.deals_damage:
        caption(play.situation.snapshot(system))
        or_refusal(table.answer_on, play, system)
        return 0
    try:
        stored = [_values(play, each, with_what_ifs=False) for each in fallers[:MOST_ASKED]]
        shown = [_values(play, each, with_what_ifs=True) for each in fallers[:MOST_ASKED]]
        for_rows = [_ask(play, values) for values in stored]
        for_the_answer = for_rows if shown == stored else [_ask(play, values) for values in shown]
    except NoSuchFlags:
        return 0
    for creature, victims in zip(fallers, for_rows, strict=False):
        _check_row(play, creature, victims, system.subject)
    if target := situation.snapshot(system).target:
        _check_row(play, target, for_rows[0], system.target)
    if len(fallers) <= MOST_ASKED:
        _check_answer(play, for_the_answer)
    return len(stored)


def _values(play, creature, *, with_what_ifs):
    """Put together here, and not by `Snapshot.part_of`, which the window uses."""
    system, situation = play.tabs.system, play.situation
    target = situation.snapshot(system).target

    def as_shown(who):
        has_sliders = with_what_ifs and who in (situation.snapshot(system).subject, target)
        return situation.what_if.copy_of(who) if has_sliders else who

    values = situation.scene(system) | as_shown(creature).values(system)
    if creature != situation.fallers(system)[0]:  # only the first lands on anyone
        return {name: value for name, value in values.items() if system.declared[name].owner is not Owner.TARGET}
    return values | (as_shown(target).values(system, as_target=True) if target else {})


def _ask(play, values):
    """The victims by role, or None if the command line refuses the scene."""
    system = play.tabs.system
    texts = system.write(values)
    if system.misfit(texts):
        raise NoSuchFlags
    is_house_rule = system.id.startswith("house:")
    name = play.rules.library.folder / f"{system.id.removeprefix('house:')}.toml" if is_house_rule else system.id
    flags = [f"--{system.declared[name].flag}={text}" for name, text in texts.items()]
    return _victims(shlex.join(["odds", str(name), *flags, "--json"]))


@lru_cache  # most actions leave most fallers as they were
def _victims(command):
    status, out, _ = run(command)
    return json.loads(out)["victims"] if status == 0 else None


def _check_row(play, creature, victims, role):
    shown = or_refusal(table.chances, play, creature)
    assert isinstance(shown, str) == (victims is None), f"Only one of them refuses: {shown}, {victims}"
    if victims and role in victims:
        wanted = victims[role]["chances"]
        assert dict.fromkeys(wanted, 0) | shown == pytest.approx(wanted, abs=1e-9), f"The row of {creature.name}"


def _check_answer(play, each_ones):
    answer_on = or_refusal(table.answer_on, play, play.tabs.system)
    assert isinstance(answer_on, str) == (None in each_ones), f"Only one of them refuses: {answer_on}, {each_ones}"
    if isinstance(answer_on, str):
        return
    odds, subject = answer_on.summary.odds, play.tabs.system.subject
    assert odds.keys() == each_ones[0].keys(), "They have different victims"
    for role, victim in each_ones[0].items():
        if role == subject and len(each_ones) > 1:
            _check_anyone(odds[role], [each[role]["chances"] for each in each_ones], play.events.snapshot.shared)
        else:
            _check_one(odds[role], answer_on.summary.headline, victim)


def _check_one(prospect, headline, victim):
    """The answer may leave out a chance of 0, and damage that its headline already gives."""
    wanted = {name: words.chance(chance) for name, chance in victim["chances"].items() if chance and name != "half-hp"}
    shown = {name: text for name, text in prospect.chances if text != "0%"}
    assert shown == wanted, f"The answer has {shown}, and the command line {wanted}"
    damage = prospect.damage or headline.replace("No damage", "0")
    average = f"avg {words.average(victim['mean'])} " if victim["min"] < victim["max"] else ""
    has_no_most = "!" in headline and victim["max"]  # exploding dice
    span = f"{victim['min']:,} or more" if has_no_most else words.damage_range(victim["min"], victim["max"])
    for part in (span, average):
        assert part in damage, f"The answer has {damage}, and the command line {victim}"


def _check_anyone(prospect, each_ones, shared):
    """The command line has no groups. With dice of their own the chances multiply, and else there are bounds."""
    for name, text in prospect.chances:
        chances = [each[name] for each in each_ones]
        apart = 1 - prod(1 - each for each in chances)
        least, most = (max(chances), min(sum(chances), 1)) if shared else (apart, apart)
        least = 0 if text.startswith("at least") else least
        assert least - 0.001 <= _as_a_number(text) <= most + 0.001, f"Anyone {name}: {text}, from {chances}"


def _as_a_number(text):
    return float(text.removeprefix("at least").strip(" <>%")) / 100
