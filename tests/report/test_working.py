import re

from fallgui.core.dice.sources import Script, by_chance
from fallgui.report.working import injury_text, step_text
from tests.systems.support import BY_ID, given, replay


def working(name, source, **values):
    return [step_text(step) for step in BY_ID[name].roll(given(name, **values), source).steps]


def test_parkers_thief_step_by_step():
    assert working("parker", Script([3, 2, 66, 1]), height=170, dex=19) == [
        "Save for half: 1d20 [3], needs 3 or less: success",
        "Save for a quarter: 1d20 [2], needs 1 or less: failure",
        "Damage: 16d6+1d2 [66] [1] = 67",
        "Saved for half, rounded up: 67 → 34",
    ]


def test_every_die_is_shown_and_they_add_up():
    (line,) = working("phb", by_chance(1), height=70)
    faces, total = re.fullmatch(r"Damage: 7d6 \[([1-6](?: [1-6]){6})\] = (\d+)", line).groups()
    assert sum(map(int, faces.split())) == int(total)


def test_a_check_without_a_roll_says_so():
    assert working("parker", Script([20]), height=300)[0] == "Save for half: no roll needed: failure"


def test_a_grapple_shows_both_sides_and_whose_share_is_whose():
    lines = working("ramming", Script([11, 12, 20]), athletics=2, target_size="large")
    assert "Grapple: 13 against 12: success" in lines
    assert lines[-2:] == ["Runner: The rest: 20 → 18", "Target: A tenth: 20 → 2"]


def test_dead_stands_for_down():
    assert injury_text(BY_ID["phb"].sheet, replay("phb", [40], height=70)["faller"]) == "40 damage, 30 → −10 HP, dead"


def test_temporary_hp_are_shown_until_they_are_gone():
    texts = [injury_text(BY_ID["dnd5e"].sheet, replay("dnd5e", [roll], temp_hp=5)["faller"]) for roll in (3, 8)]
    assert texts == ["3 damage, 30+5 → 30+2 HP, prone", "8 damage, 30+5 → 27 HP, prone"]


def test_nonlethal_damage_is_named():
    injury = replay("dnd35", [7, 4], surface="yielding")["faller"]
    assert injury_text(BY_ID["dnd35"].sheet, injury) == "7 damage and 4 nonlethal, 30 → 23 HP"


def test_a_check_shows_its_bonus_and_its_dc_unless_only_a_natural_decides_it():
    def save(fort):
        inputs = given("dnd35", height=200, hp=200, fort=fort)
        return step_text(BY_ID["dnd35"].roll(inputs, Script([70, 9])).steps[-1])

    assert save(4) == "Massive damage: 1d20+4 [9] = 13, needs 15 or more: failure"
    assert save(20) == "Massive damage: 1d20 [9], needs 2 or more: success"
