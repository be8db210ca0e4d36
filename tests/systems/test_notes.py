"""Each worked example in the rule notes gives its source's result."""

import pytest

from fallgui.core.dice.sources import Script
from tests.systems.support import BY_ID

# For each example in order: its dice, and any of a fact, a victim's damage and HP after its rolls, or words it shows.
RESULTS = {
    "phb": [{"dice": "20d6"}],
    "gygax": [{"dice": "3d6"}, {"dice": "20d6"}],
    "mentzer": [{"dice": "20d6", "says": "14d6"}, {"dice": "20d6", "says": "18d6"}],
    "parker": [
        {"dice": "16d6+1d2", "faller": (34, -1)},
        {"dice": "16d6+1d2", "faller": (17, 16)},
        {"dice": "17d6+1d2", "faller": (69, -36)},
        {"dice": "17d6+1d2", "faller": (35, -2)},
    ],
    "authentic": [{"dice": "15d6", "says": "removes one die"}],
    "ramming": [{"dice": "7d6", "push": 25, "runner": (35, 0), "target": (3, 27)}, {"dice": "20d6"}],
    "dnd35-object": [{"dice": "4d6"}],
    "dnd5e-object": [{"dice": "4d6"}],
    "gurps": [{"dice": "4d6", "speed": 19}],
    "gurps-collision": [{"dice": "12d6", "speed": 20}],
    "gurps-time": [{"speed": 30, "speed_step": 7}, {"time": 5000, "time_step": 20}],
    "physics": [{"time": 4, "speed": 128}, {"time": pytest.approx(5, rel=0.03)}],
    "firearms": [{"dice": "1d6", "energy": 64}, {"dice": "36d6"}, {"dice": "19d6+1d8", "energy": 13_166}],
}


@pytest.mark.parametrize("name", BY_ID)
def test_examples_replay(name):
    system = BY_ID[name]
    assert len(system.notes.examples) == len(RESULTS.get(name, []))
    for example, expected in zip(system.notes.examples, RESULTS.get(name, []), strict=True):
        inputs = system.given(**example.given)
        answer = system.answer(inputs)
        found = {"dice": str(answer.dice)} | {fact.key: fact.value for fact in answer.facts}
        if expected.get("says", "\0") in " ".join(answer.remarks):
            found["says"] = expected["says"]
        if example.rolls:
            script = Script(example.rolls)
            found |= {
                role: (hurt.damage, hurt.after["hp"]) for role, hurt in system.roll(inputs, script).injuries.items()
            }
            assert script.unused == []
        assert {key: found.get(key) for key in expected} == expected, example.title


@pytest.mark.parametrize("name", BY_ID)
def test_every_system_gives_its_source_rule_and_rulings(name):
    notes = BY_ID[name].notes
    assert notes.source
    assert notes.rule
    assert notes.rulings
    assert bool(notes.errata) == (name in ("parker", "firearms", "physics"))
    assert bool(notes.rebuilt) == (name == "ramming")
