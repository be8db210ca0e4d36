"""Short ways to ask a system a question."""

import math
from fractions import Fraction

from fallgui.core.dice.sources import Script
from fallgui.core.inputs import Choice, DiceFigure, DiceInput, ListInput, Number, Words
from fallgui.core.rules.game import Game
from fallgui.systems.games import SYSTEMS

BY_ID = dict(SYSTEMS)


def typed(value):
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(float(value) if isinstance(value, Fraction) else value)


def given(name, **values):
    return BY_ID[name].given(**{key: typed(value) for key, value in values.items()})


def answer(name, **values):
    return BY_ID[name].answer(given(name, **values))


def dice(name, **values):
    return str(answer(name, **values).dice)


def facts(name, **values):
    return {fact.key: fact.value for fact in answer(name, **values).facts}


def caveat(name, **values):
    return BY_ID[name].caveat(given(name, **values))


def odds(name, role="faller", **values):
    return BY_ID[name].odds(given(name, **values))[role]


def replay(name, rolls, **values):
    """Each victim's injury. The rule must want exactly these rolls."""
    script = Script(rolls)
    injuries = BY_ID[name].roll(given(name, **values), script).injuries
    assert script.unused == []
    return injuries


def in_a_game(system, conditions=()):
    """As a game with hit points would give it."""
    return Game(system, id="test", title="A test", conditions=conditions).systems[0]


def entries_of(declared):
    return [entry for entries in declared.offered.values() for entry in entries.values()]


def listed(declared, entries):
    return declared.write(declared.value_of(entries))


def everyday(declared, chance):
    """Text that the input accepts."""
    if isinstance(declared, ListInput):
        return listed(declared, chance.sample(entries_of(declared), 2))
    if isinstance(declared, DiceInput | DiceFigure | Words):
        return chance.choice(["1d4", "2d6-1"])
    if isinstance(declared, Number):
        low, high = declared.slider or (declared.low, declared.high)
        # Low figures, where results are neither impossible nor certain.
        top = math.ceil(low + (high - low) / chance.choice([1, 3, 8]))
        return str(chance.randrange(math.ceil(low), top + 1, declared.step if declared.figure else 1))
    return chance.choice(list(declared.options) if isinstance(declared, Choice) else ["on", "off"])
