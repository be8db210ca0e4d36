"""A scene lasts until it is changed, a choice for one fall, and a what-if until it is kept or dropped."""

import pytest

from fallgui.campaign.log import LogFilter
from fallgui.core.errors import InputError
from fallgui.play.prep import prepared
from tests.campaign.scenes import named
from tests.play.table import figure, put, throw


def feathered(play):
    return [each.name for each in play.situation.party if each.values(play.tabs.system)["feather_fall"]]


def cast(play, name):
    play.roller.choose(play.tabs.system, [named(play.campaign, name)], "feather_fall", True)


@pytest.mark.parametrize(("ending", "left"), [("apply", ([], "hard")), ("dismiss", (["Zanna"], "water"))])
def test_a_choice_and_the_scene_end_only_with_a_roll_that_is_applied(play, ending, left):
    put(play, surface="water")
    cast(play, "Zanna")
    play.roller.roll()
    play.roller.roll()
    assert feathered(play) == ["Zanna"]
    getattr(play.roller, ending)()
    assert (feathered(play), play.situation.scene(play.tabs.system)["surface"]) == left


def test_a_choice_waits_for_a_roll_and_one_made_for_another_height_is_for_the_next(play):
    cast(play, "Zanna")
    play.roller.ask_for_dice()
    play.roller.dismiss()
    assert feathered(play) == ["Zanna"]
    play.roller.roll()
    put(play, height="80")
    cast(play, "Merric")
    play.roller.apply()
    assert feathered(play) == ["Merric"]


def test_a_choice_made_once_the_dice_are_down_counts_in_that_roll_and_comes_back_with_an_undo(play):
    throw(play, 10)
    cast(play, "Zanna")
    play.roller.apply()
    assert (figure(play, "hp")[:2], feathered(play)) == ([32, 33], [])
    play.undo()
    assert feathered(play) == ["Zanna"]


@pytest.mark.parametrize("leave", [lambda play: play.party.start_in("pf2e"), lambda play: play.close()])
def test_leaving_the_party_or_quitting_closes_the_roll_and_ends_nothing(play, start, leave):
    cast(play, "Zanna")
    play.roller.roll()
    leave(play)
    again = start()
    again.party.open(1)
    assert feathered(again) == ["Zanna"] and again.log.page(LogFilter())[0].awaits_applying


def test_landing_on_a_listed_creature_lasts_one_fall_and_any_faller_can_be_the_one(play):
    play.scene.aim(play.tabs.system, 1)
    play.party.let_land(3)
    throw(play, 12, 1)
    play.roller.apply()
    assert figure(play, "hp") == [26, 31, 38, 38]
    assert (play.situation.snapshot(play.tabs.system).target, len(play.situation.fallers(play.tabs.system))) == (
        None,
        4,
    )


def test_one_can_jump_while_the_others_are_pushed(play):
    def jumpers():
        parts = [play.events.snapshot.part_of(each, explored=False) for each in play.situation.party]
        return [part.values["jump"] for part in parts]

    play.tabs.show("dnd35")
    play.roller.choose(play.tabs.system, play.situation.party[:1], "jump", True)
    assert jumpers() == [True, False, False, False]
    put(play, jump="on")
    play.roller.choose(play.tabs.system, play.situation.party[1:2], "jump", False)
    assert jumpers() == [True, False, True, True]
    play.roller.roll()
    play.roller.apply()
    assert jumpers() == [False] * 4


def test_a_jump_by_everyone_ends_too_and_a_hazard_brings_it_back(play):
    play.tabs.show("dnd35")
    put(play, jump="on")
    play.hazards.save(play.hazards.unsaved()._replace(name="Leap"))
    play.roller.roll()
    play.roller.apply()
    assert not play.situation.scene(play.tabs.system)["jump"]
    play.hazards.set_up(play.hazards.saved[0].setup)
    assert play.situation.scene(play.tabs.system)["jump"]


def test_prep_leaves_choices_out(play):
    cast(play, "Zanna")
    assert not any(
        inputs.choices.feather_fall for _, inputs in prepared(play.situation, play.tabs.system, unhurt=False)
    )


def test_a_choice_that_the_rule_forbids_changes_nothing(play):
    with pytest.raises(InputError, match="Zanna: Slow Fall takes a monk level"):
        put(play, reaction="slow-fall")
    assert not any(each.choices for each in play.situation.party)


def test_a_choice_does_not_stand_in_the_way_of_an_undo(play):
    play.roster.add_character("Pip", "9")
    cast(play, "Pip")
    play.undo()
    assert len(play.situation.party) == 4


def test_a_what_if_can_be_rolled_and_hurts_nobody_as_it_is(play):
    put(play, hp="2", vulnerable="on")
    throw(play, 10)
    assert "Zanna (what if): 20 damage" in play.log.page(LogFilter())[0].result
    play.roller.apply()
    assert "what-if" in play.current.problem and figure(play, "hp")[0] == 32
    play.roller.apply()
    assert figure(play, "hp")[0] == 22 and "what if" not in play.log.page(LogFilter())[0].result


def test_a_what_if_that_is_kept_after_its_roll_is_applied_at_once(play):
    put(play, resistant="on")
    throw(play, 10)
    play.editing.keep_what_if(1)
    play.roller.apply()
    assert figure(play, "hp")[0] == 27


def test_a_rage_that_is_remembered_after_the_roll_counts_with_the_same_dice(play):
    throw(play, 10)
    play.editing.toggle(1, "raging")
    play.editing.set_figure(2, "athletics", 9)
    play.roller.apply()
    assert "Zanna has changed" in play.current.problem
    play.roller.apply()
    assert figure(play, "hp")[:2] == [27, 33]
