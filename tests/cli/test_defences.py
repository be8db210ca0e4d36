"""Extras, defences and the GM's own verdicts on the command line."""

import pytest

from tests.cli.shell import data, output, refusal


def faller(command):
    return data(f"{command} --height 0")["victims"]["faller"]


@pytest.mark.parametrize(
    ("system", "flags", "rolls", "damage"),
    [
        ("dnd5e", "--avoid 15 --advantage dex --added-to-saves 1d4", "pass", 0),
        ("dnd5e", "--avoid 15 --extra-dc 12", "fail,pass,7", 3),
        ("dnd5e", "--extra-dc 12 --extra-times 2", "FAIL,7,5", 12),
        ("dnd5e", "--extra-attack 0 --extra-times 2", "fail,pass,7", 7),
        ("dnd5e", "--extra-attack 0", "20,7,5", 12),
        ("pf2e", "--extra-dc 15", "critical-fail,7", 14),
        ("pf2e", "--extra-dc 15", "fail,7", 7),
        ("pf2e", "--extra-dc 15", "pass,7", 3),
        ("pf2e", "--extra-dc 15", "critical-pass,7", 0),
        ("pf2e", "--extra-dc 15 --evasion", "pass,7", 0),
        ("pf2e", "--extra-attack 5", "pass,7", 7),
        ("pf2e", "--extra-attack 5", "critical-pass,7", 14),
        ("pf2e", "--avoid 15 --hands-full", "pass,7", 7),
        ("gurps", "--extra-dc 10", "pass,7", 3),
    ],
)
def test_a_verdict_stands_for_a_checks_dice(system, flags, rolls, damage):
    assert faller(f"roll {system} --extra 2d6 {flags} --rolls {rolls}")["damage"] == damage


@pytest.mark.parametrize(
    "extra", ["'1d6 poison'", "1d6poison", "'1d6  Poison damage'", "'1d6+0poison'", "1d6 --extra-name poison"]
)
def test_an_extras_type_can_follow_its_dice(extra):
    assert faller(f"odds dnd5e --extra {extra} --poison-vulnerable")["mean"] == 7


@pytest.mark.parametrize(
    "flags", ["dex,poison", "'dex poison'", "'Dexterity saves; charmed'", "'poison and dex'", "dex --advantage con"]
)
def test_a_list_is_read_however_it_is_written(flags):
    assert faller(f"odds dnd5e --avoid 11 --extra 4 --advantage {flags}")["mean"] == 1


def test_a_name_like_a_usual_one_is_taken_if_the_hazard_leaves_it():
    assert faller("odds dnd5e --extra-leaves paralysed --immune-to paralysed")["chances"]["paralysed"] == 0


def test_dice_can_be_taken_off_a_save():
    assert faller("odds dnd5e --avoid 11 --extra 40 --added-to-saves -1d4")["mean"] == 25


def test_an_extra_that_leaves_none_leaves_nothing():
    assert output("odds dnd5e --extra-leaves None") == output("odds dnd5e")


def test_an_extra_with_none_before_it_just_happens():
    assert output("odds dnd5e --extra2 1d6 --extra2-follows") == output("odds dnd5e --extra2 1d6")


def test_times_with_points_are_bracketed():
    assert "(1d4+1) × 1d6" in output("odds dnd5e --extra 1d6 --extra-times 1d4+1")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("odds dnd5e --extra '100d100 fire' --extra-times 20 --extra-attack 5", "--extra: The dice of all the extra"),
        ("odds dnd5e --extra 1d6 --extra-times 21", "1 to 20"),
        ("odds dnd5e --extra 1d6 --extra-times 0", "1 to 20"),
        ("odds dnd5e --extra 1d6 --extra-times 1d2!", "1 to 20"),
        ("odds dnd5e --extra 1d6 --extra-times 1000d1000", "1 to 20"),
        ("odds dnd5e --extra '2d6 fier'", '"fier" is not a type of damage'),
        ("odds dnd5e --extra fire", "is not a roll"),
        ("odds dnd5e --extra '2d6 fire' --extra-type cold", "--extra-type: The damage is fire"),
        ("odds dnd5e --extra 1d6 --extra-attack 3 --extra-dc 12", "a save or an attack"),
        ("odds dnd5e --extra-leaves down", "follows from the damage"),
        ("odds dnd5e --extra-leaves -", "the name of a condition"),
        ("odds dnd5e --added-to-saves 1000d1000", "--added-to-saves: Those dice range too widely"),
        ("odds dnd5e --advantage dexx", "Is it dex?"),
        ("odds dnd5e --immune-to poisond", "Is it poisoned?"),
        ("odds dnd5e --exhaustion 6", "0 to 5"),
        ("odds gurps --extra 1d6 --extra-attack 3", "does not take"),
        ("roll dnd5e --avoid 12 --rolls critical-pass", "fail or pass"),
        ("roll dnd5e --rolls pass", "is for a check"),
    ],
)
def test_bad_input_is_named(command, words):
    assert words in refusal(command)
