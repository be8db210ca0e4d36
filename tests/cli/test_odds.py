import pytest

from tests.cli.shell import data, output, refusal
from tests.systems.support import BY_ID

VICTIMS = {
    "ramming": ["runner", "target"],
    "gurps-collision": ["runner", "target"],
    "firearms": ["target"],
    "dnd5e-object": ["target"],
    "dnd35-object": ["target"],
    "gurps-object": ["target"],
    "physics": [],
    "gurps-time": [],
}


@pytest.mark.parametrize("name", BY_ID)
def test_the_shape_for_every_system(name):
    found = data(f"odds {name}")
    assert (type(found["dice"]), type(found["facts"])) == (str, dict)
    assert list(found["victims"]) == VICTIMS.get(name, ["faller"])
    for victim in found["victims"].values():
        assert victim["min"] <= victim["mean"] <= victim["max"]
        assert 0 <= victim["chances"]["dead"] <= victim["chances"]["down"] <= 1
    assert output(f"odds {name}").startswith(BY_ID[name].title)


@pytest.mark.parametrize(
    ("arguments", "dice"),
    [
        ("parker --height 170", "16d6+1d2"),
        ("parker --height=110", "13d6+1"),
        ("parker --height 102 --speed 20mph --speeds energy", "13d6+1d3"),
        ("mentzer --height 70", "20d6"),
        ("gygax --low-gravity --height 20", "3d4"),
        ("dnd5e --height '3,5 m'", "1d6"),
        ("dnd5e --height '1,500 ft'", "20d6"),
        ("dnd5e --hp -5 --max-hp 10 --check -2 --height 20", "2d6"),
        ("dnd35 --height 100 --surface water", "6d6"),
        ("gurps --height 1 --hp 5 --surface soft", "1d6-3"),
        ("firearms --weapon garand --hit critical", "36d6"),
        ("phb --height 9", "0"),
        ("parker --height 2", "0"),
        ("pf2e --height 60", "0"),
        ("huish", "0"),
        ("physics", "0"),
    ],
)
def test_dice(arguments, dice):
    assert data(f"odds {arguments}")["dice"] == dice


def test_figures():
    faller = data("odds huish --height 50 --hp 40 --dex 14 --bones uncontrolled")["victims"]["faller"]
    assert [faller["chances"][name] for name in ("down", "dead", "broken-bones")] == pytest.approx(
        [0.54, 0.11025, 0.622825]
    )
    faller = data("odds dnd35 --height 100 --surface water")["victims"]["faller"]
    assert [faller[name] for name in ("mean", "min", "max", "nonlethal")] == pytest.approx([21, 6, 36, 4])


def test_facts_are_plain_numbers():
    assert data("odds ramming --speed 425 --moved 180")["facts"]["push"] == 122.5
    facts = data("odds gurps-time --height 50")["facts"]
    assert [facts[name] for name in ("distance_step", "speed_step", "speed", "time")] == [8, 7, 30, 3]


def test_the_text_gives_the_dice_the_saves_and_the_chances():
    text = output("odds parker --height 102 --speed 20mph --dex 19 --hp 33")
    assert all(part in text for part in ("17d6 + 1d2", "d20 ≤ 2", "down 93%"))


@pytest.mark.parametrize(
    ("arguments", "idle"),
    [
        ("authentic", "--depth 1"),
        ("firearms", "--grazes all"),
        ("phb", "--dex 18 --size huge"),
        ("ramming", "--height 90"),
    ],
)
def test_an_input_without_effect_is_accepted_and_ignored(arguments, idle):
    assert data(f"odds {arguments} {idle}") == data(f"odds {arguments}")


@pytest.mark.parametrize(
    ("arguments", "named", "accepts"),
    [
        ("phb --height -10", "--height", "0 to 1,000,000 ft"),
        ("phb --height tall", "--height", "0 to 1,000,000 ft"),
        ("phb --height 'two\nlines'", "--height", "0 to 1,000,000 ft"),
        ("phb --height", "--height", "a length"),
        ("phb --height --hp 5", "--height", "a length"),
        ("gurps --height 333334", "--height", "1,000,000 ft"),
        ("parker --speed 30ft", "--speed", "ft/s"),
        ("parker --dex 61", "--dex", "0 to 60"),
        ("parker --max-dice 2.5", "--max-dice", "a whole number from 1 to 20"),
        ("parker --bound wings", "--bound", "none, arms, legs or both"),
        ("phb --hp 31 --max-hp 30", "--hp", "30"),
        ("dnd5e --reaction slow-fall", "--monk-level", "4 to 30"),
        ("firearms --grains 0 --velocity 900", "--grains", "from 1"),
        ("gurps-time --height 5 --time 3", "--time", "one of height, time and speed"),
        ("gurps --hp 10000", "--height", "1,000 dice"),
        ("phb --jump", "--jump", "--height"),
        ("dnd6e", "SYSTEM", "dnd5e"),
        ("", "SYSTEM", "--help"),
    ],
)
def test_bad_input_names_the_input_and_what_it_accepts(arguments, named, accepts):
    line = refusal(f"odds {arguments} --json")
    assert named in line
    assert accepts in line


def test_help_lists_a_systems_flags():
    assert all(flag in output("odds parker --help") for flag in ("--armor", "--short-falls", "--json"))


def test_a_value_after_an_equals_sign_may_start_with_dashes():
    assert "--odd" in output("odds dnd5e --extra 1d6 --extra-name=--odd")
