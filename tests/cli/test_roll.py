import pytest

from tests.cli.shell import data, output, refusal
from tests.systems.support import BY_ID


@pytest.mark.parametrize(
    ("arguments", "role", "result"),
    [
        ("parker --height 170 --dex 19 --hp 33 --rolls 3,2,66,1", "faller", (34, -1, ["down"])),
        ("parker --rolls 3,68,1 --height 102 --speed 20mph --dex 19 --hp 33", "faller", (69, -36, ["down", "dead"])),
        ("parker --height 110 --rolls 40", "faller", (41, -11, ["down", "dead"])),
        ("dnd5e --height 60 --hp 20 --resistant --vulnerable --rolls 25", "faller", (24, 0, ["down", "prone"])),
        ("dnd5e --reaction liquid --check 14 --rolls 9", "faller", (4, 26, ["prone"])),
        ("huish --height 10 --rolls 20,100,0", "faller", (1, 29, [])),
        ("pf2e --rolls ''", "faller", (15, 15, ["prone"])),
        ("ramming --athletics 5 --target-escape 1 --rolls 7,10,21", "target", (10, 20, [])),
        ("firearms --hit attack --attack-bonus 4 --open-die 8 --rolls 6,8,8,3", "target", (19, 11, ["prone"])),
        ("gurps --height 1 --hp 5 --surface soft --rolls 2", "faller", (0, 5, [])),
        ("gurps-collision --slam --rolls 5,4,11", "target", (3, 7, ["prone"])),
    ],
)
def test_own_dice_in_the_rules_order(arguments, role, result):
    victim = data(f"roll {arguments}")["victims"][role]
    assert (victim["damage"], victim["hp"], victim["conditions"]) == result


@pytest.mark.parametrize("name", BY_ID)
def test_every_system_rolls_and_a_seed_repeats(name):
    rolled = data(f"roll {name} --seed 7")
    assert rolled == data(f"roll {name} --seed 7")
    assert rolled["victims"].keys() == data(f"odds {name}")["victims"].keys()
    assert bool(rolled["steps"]) == bool(rolled["victims"])
    assert all(step in output(f"roll {name} --seed 7") for step in rolled["steps"])


def test_rolls_differ_between_seeds_and_without_one():
    assert len({output(f"roll phb --height 200 {seed}") for seed in ("--seed 0", "--seed 1", "", "")}) == 4
    assert output("roll phb --height 200 --seed 0") == output("roll phb --height 200 --seed 0")


def test_a_roll_past_a_tables_end_says_so():
    assert "Past the table's end" in output("roll authentic --height 60")


@pytest.mark.parametrize(
    ("arguments", "named", "says"),
    [
        ("phb --height 30 --rolls 19", "--rolls", "3 to 18"),
        ("phb --height 30 --rolls -4", "--rolls", "3 to 18"),
        ("parker --height 170 --dex 19 --rolls 3", "--rolls", "1 to 20"),
        ("phb --rolls 10,4", "--rolls", "from 4 on"),
        ("phb --rolls ten", "--rolls", "whole numbers"),
        ("phb --seed ten", "--seed", "whole number"),
        ("phb --seed 1 --rolls 10", "--rolls", "--seed"),
        ("gurps --hp 10000", "--height", "1,000 dice"),
    ],
)
def test_bad_input_names_the_input_and_what_it_accepts(arguments, named, says):
    line = refusal(f"roll {arguments}")
    assert named in line
    assert says in line


@pytest.mark.parametrize(("rolls", "push", "last"), [("20,1,38", 25, "Push: 25 ft"), ("1,20", 0, "Target: 0 damage")])
def test_a_ram_pushes_only_on_a_hit(rolls, push, last):
    command = f"roll ramming --speed 420 --moved 180 --target-size large --rolls {rolls}"
    assert data(command)["facts"]["push"] == push
    assert output(command).splitlines()[-2].startswith(last)


def test_an_input_that_is_on_by_default_can_be_turned_off():
    command = "roll dnd35 --height 200 --hp 100 --rolls 70"
    assert "Massive damage" in refusal(command)
    assert data(f"{command} --no-massive")["victims"]["faller"]["hp"] == 30
