from dataclasses import replace

import pytest

from fallgui.core.dice.sources import Script, ThrowNeeded, Tray, by_chance
from fallgui.core.errors import InputError
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.log_entry import log_entry
from fallgui.play.rolls.participant import SOMEONE
from fallgui.report.log import as_text
from tests.campaign.scenes import SAMPLE, body, creature_of, edit, hps, named
from tests.systems.support import BY_ID

FIFTH = BY_ID["dnd5e"]


def roll_of(situation, system, source, *, shared):
    parts = list(map(situation.snapshot(system).part_of, situation.fallers(system)))
    return GroupRoll(system, parts, Tray(source, shared=shared), situation.units)


def rolled(situation, totals, system=FIFTH, shared=True):
    fall = roll_of(situation, system, script := Script(totals), shared=shared)
    fall.run()
    assert script.unused == []
    return fall


def damages(fall):
    return [each.damage for roll in fall.rolls for each in roll.injuries.values()]


def apply(campaign, fall):
    campaign.apply(id := campaign.log.add(log_entry(fall)), fall.injuries(campaign.creatures))
    return id


def change(situation, name, input, value):
    ids = [named(situation.campaign, name).id]
    situation.campaign.edit("Edit", ids, lambda each: each.with_input(FIFTH, FIFTH.declared[input], value))


def test_a_shared_eleven_meets_each_ones_own_defences(situation, campaign):
    fall = rolled(situation, [11])
    assert damages(fall) == [11, 11, 5, 0]
    assert [roll.injuries["faller"].conditions for roll in fall.rolls] == [{"prone"}] * 3 + [set()]
    assert hps(campaign) == SAMPLE
    apply(campaign, fall)
    assert hps(campaign) == {"Zanna": 21, "Riswynn": 32, "Merric": 36, "Shava": 38}


@pytest.mark.parametrize(
    ("shared", "totals", "before"), [(True, [11], [11, 11, 5, 11]), (False, [3, 18, 9, 12], [3, 18, 4, 12])]
)
def test_slow_fall_after_the_roll_rerolls_nothing(situation, shared, totals, before):
    change(situation, "Shava", "reaction", "none")
    fall = rolled(situation, totals, shared=shared)
    assert damages(fall) == before
    fall.amend(3, "reaction", "slow-fall")
    fall.run()
    assert damages(fall) == [*before[:3], 0]
    fall.amend(3, "reaction", "none")
    fall.run()
    assert damages(fall) == before


def test_an_afterthought_that_needs_a_check_asks_only_for_that(play, situation):
    play.set_input(FIFTH, "surface", "water")
    for name in ("Zanna", "Riswynn", "Merric"):
        change(situation, name, "reaction", "none")
    fall = rolled(situation, [11])
    fall.amend(1, "reaction", "liquid")
    with pytest.raises(ThrowNeeded, match="d20"):
        fall.run()
    assert fall.turn == 1
    fall.tray.source = Script([15])
    fall.run()
    assert damages(fall) == [11, 5, 5, 0]


def test_an_afterthought_that_the_rule_forbids_changes_nothing(situation, campaign):
    edit(campaign, "Zanna", "level", 3)
    fall = rolled(situation, [11])
    with pytest.raises(InputError, match=r"Zanna.*level"):
        fall.amend(0, "reaction", "slow-fall")
    fall.run()
    assert damages(fall) == [11, 11, 5, 0]


def test_only_like_dice_are_shared_and_checks_never_are(play, situation):
    play.set_input(FIFTH, "surface", "water")
    play.set_input(FIFTH, "fliers", True)
    change(situation, "Merric", "reaction", "none")
    change(situation, "Merric", "reduce", FIFTH.read({"reduce": "20"})["reduce"])
    assert damages(rolled(situation, [11, 13, 11, 6])) == [5, 11, 3, 0]


def test_own_dice_are_asked_for_in_turn_and_must_be_possible(situation):
    fall = roll_of(situation, FIFTH, Script(), shared=False)
    for turn, total in enumerate([3, 18, 9, 12]):
        with pytest.raises(ThrowNeeded):
            fall.run()
        assert fall.turn == turn
        fall.tray.source = Script([19])
        with pytest.raises(InputError, match="3 to 18"):
            fall.run()
        fall.tray.source = Script([total])
    fall.run()
    assert damages(fall) == [3, 18, 4, 0]


def test_a_target_in_the_party_is_hit_by_the_first_faller_only(situation, campaign):
    situation.aim_at(FIFTH, named(campaign, "Riswynn").id)
    apply(campaign, rolled(situation, [11, 8]))  # with her +6, one short
    assert hps(campaign) == {"Zanna": 27, "Riswynn": 38, "Merric": 36, "Shava": 38}


def test_nobody_outside_the_party_is_wounded(play, situation):
    situation.look_at(SOMEONE)
    play.set_input(FIFTH, "onto", "large")
    fall = rolled(situation, [11, 14])
    assert (damages(fall), fall.injuries(situation.campaign.creatures)) == ([5, 5], {})


def test_temporary_hp_go_first_and_a_floor_at_zero_heals_nobody(situation, campaign):
    campaign.new_party("Hurt", [creature_of("Warded", temp_hp=4), creature_of("Dying", -3), creature_of("Frail", 2)])
    apply(campaign, rolled(situation, [11]))
    assert [body(each) for each in campaign.creatures.values()] == [(23, 30, 0), (-3, 30, 0), (0, 30, 0)]


def test_the_same_dice_apply_to_hp_that_have_changed(situation, campaign, window):
    fall = rolled(situation, [11])
    edit(other := window(), "Zanna", "hp", 20)
    with pytest.raises(InputError, match="Zanna has changed"):
        apply(campaign, fall)
    assert fall.catch_up(campaign.creatures, defences=False) == ["Zanna"]
    fall.run()
    apply(campaign, fall)
    other.refresh()
    assert hps(other) == {"Zanna": 9, "Riswynn": 32, "Merric": 36, "Shava": 38}


def test_an_entry_reads_the_same_after_its_creatures_change(situation, campaign):
    id = apply(campaign, rolled(situation, [11]))
    text = as_text(campaign.log.entry(id))
    assert "Merric: 5 damage, 41 → 36 HP, prone" in text and "Shava: 0 damage, 38 → 38 HP" in text
    change(situation, "Merric", "raging", False)
    campaign.edit("Rename", [3], lambda each: replace(each, name="Other"))
    campaign.delete_party()
    assert as_text(campaign.log.entry(id)) == text


def test_setting_a_roll_up_again_gives_a_lost_fallers_figures_to_someone(play, situation, campaign):
    situation.choose([named(campaign, "Merric").id])
    setup = rolled(situation, [11]).setup
    campaign.delete("Delete", [named(campaign, "Merric").id])
    play.hazards.set_up(setup, with_faller=True)
    assert (situation.focus.id, body(situation.focus)) == (SOMEONE, (41, 50, 0))
    assert damages(rolled(situation, [11])) == [5]


@pytest.mark.parametrize("id", [id for id, system in BY_ID.items() if system.axis and system.sheet.pool])
def test_every_system_with_hit_points_applies_what_it_shows(situation, campaign, id):
    situation.aim_at(BY_ID[id], named(campaign, "Shava").id if "target_hp" in BY_ID[id].declared else SOMEONE)
    fall = roll_of(situation, BY_ID[id], by_chance(3), shared=False)
    fall.run()
    shown = dict(each for index in range(len(fall.parts)) for each in fall.named_injuries(index))
    assert shown and {name: injury.before["hp"] for name, injury in shown.items()}.items() <= SAMPLE.items()
    apply(campaign, fall)
    assert hps(campaign) == SAMPLE | {name: injury.after["hp"] for name, injury in shown.items()}
