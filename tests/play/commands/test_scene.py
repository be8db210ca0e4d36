"""Nothing follows the party unseen: the scene, the rule in play, and changes of HP."""

import pytest

from fallgui.campaign.log import LogFilter
from fallgui.core.errors import InputError
from fallgui.play.state.tabs import PREP
from fallgui.storage.home import resource
from tests.play.table import answer_on, call_up, fall, figure, party_of, put, throw

PIT = "Poisoned spiked pit (2014)"


def dice(play):
    return answer_on(play, play.tabs.system).summary.headline


def chips(play):
    return [each.text for each in play.scene.chips(play.events.snapshot) if not each.is_detail]


@pytest.fixture
def in_the_pit(play):
    party_of(play, "dnd5e", Vex=90)
    put(play, edition="2014")
    call_up(play, PIT)
    throw(play, 4, 11, 2, 21)
    return play


def test_the_next_fall_is_plain_and_keeps_the_height_and_the_edition(in_the_pit):
    play = in_the_pit
    play.roller.apply()
    assert (dice(play), chips(play), play.situation.scene(play.tabs.system)["edition"]) == ("1d6", [], "2014")
    fall(play, 14, height="40")
    assert (dice(play), figure(play, "hp")) == ("4d6", [90 - 36 - 14])


def test_closing_a_roll_ends_nothing(in_the_pit):
    in_the_pit.roller.dismiss()
    assert chips(in_the_pit) == [PIT]


def test_undo_brings_the_scene_back_and_redo_ends_it(in_the_pit):
    play, seen = in_the_pit, []
    for command in (play.roller.apply, play.undo, play.redo, play.undo, play.roller.apply):
        command()
        seen.append(chips(play))
    assert seen == [[], [PIT], [], [PIT], []]


def test_the_last_scene_comes_back_after_a_plain_fall_and_a_restart(in_the_pit, start):
    in_the_pit.roller.apply()
    fall(in_the_pit, 14, height="40")
    in_the_pit.close()
    again = start()
    again.scene.bring_back()
    assert (dice(again), chips(again)) == ("1d6 + 2d10 + 4d10", [PIT])


def test_with_no_last_scene_there_is_a_message(play):
    with pytest.raises(InputError, match="No scene has ended yet"):
        play.scene.bring_back()


def test_a_scene_that_is_set_up_before_apply_is_for_the_next_fall(in_the_pit):
    call_up(in_the_pit, "Spiked pit")
    in_the_pit.roller.apply()
    assert (figure(in_the_pit, "hp"), chips(in_the_pit)) == ([54], ["Spiked pit"])


def test_each_thing_has_a_chip_that_takes_it_away_and_one_command_takes_all(play):
    _, bo = party_of(play, "dnd5e", Al=30, Bo=30)
    play.party.tick(bo)
    put(play, surface="water", extra="2d6 fire", feather_fall="on", hp="5")
    play.scene.aim(play.tabs.system, bo)
    assert chips(play) == ["2d6 fire", "Surface: Water", "Lands on Bo", "Feather Fall", "What if: Al"]
    play.scene.chips(play.events.snapshot)[1].remove()
    assert "Surface: Water" not in chips(play) and len(chips(play)) == 4
    play.scene.clear()
    assert (dice(play), chips(play), play.events.snapshot.target) == ("3d6", [], None)


def test_a_house_rule_takes_over_the_hazards_only_when_it_is_chosen(play):
    party_of(play, "dnd5e", Al=30)
    play.import_rule(resource("rules/07-injuries.toml"))
    rule = play.tabs.system
    play.tabs.show(PREP)
    call_up(play, "Spiked pit")
    assert play.tabs.rule.id == play.tabs.system.id == "dnd5e"
    play.tabs.play(rule.id)
    call_up(play, "Spiked pit")
    assert play.tabs.rule is rule and play.tabs.system is rule


def test_every_change_of_hp_is_logged_and_none_can_be_applied_again(play):
    al, _ = party_of(play, "dnd5e", Al=30, Bo=30)
    track = play.health.sheet.tracks[0]
    play.health.type_track(al, track, "12")
    play.health.heal(play.situation.party[:1], 5)
    play.health.rest()
    entries = play.log.page(LogFilter())[::-1]
    assert [each.result for each in entries] == ["Al: 30 → 12 HP (−18)", "Al: 12 → 17 HP (+5)", "Al: 17 → 30 HP (+13)"]
    play.undo()
    assert not any(each.awaits_applying for each in play.log.page(LogFilter()))


def test_when_the_only_faller_dies_nobody_takes_its_place(play):
    al, _ = party_of(play, "dnd5e", Al=5, Bo=30)
    play.party.choose(al)
    fall(play, 18)
    assert [each.name for each in play.situation.living if each.ticked] == []
    assert [each.name for each in play.situation.fallers(play.tabs.system)] == ["Someone"]


@pytest.mark.parametrize("restarts", [False, True])
def test_applying_from_the_log_ends_the_scene_and_the_choices_too(in_the_pit, start, restarts):
    play = in_the_pit
    put(play, feather_fall="on")
    play.roller.roll()
    play.roller.dismiss()
    if restarts:
        play.close()
        play = start()
    assert chips(play) == [PIT, "Feather Fall"]
    play.roller.apply_logged(play.log.page(LogFilter())[0])
    assert play.current.applied and chips(play) == []


def test_an_old_roll_from_the_log_leaves_another_scene_alone(in_the_pit):
    play = in_the_pit
    play.roller.dismiss()
    call_up(play, "Spiked pit")
    play.roller.apply_logged(play.log.page(LogFilter())[0])
    assert (figure(play, "hp"), chips(play)) == ([54], ["Spiked pit"])


def test_an_applied_result_gives_way_to_the_scene_that_is_brought_back(in_the_pit):
    in_the_pit.roller.apply()
    assert in_the_pit.current.is_on_show
    in_the_pit.scene.bring_back()
    assert not in_the_pit.current.is_on_show


def test_how_a_pit_is_noticed_has_a_chip_once_the_pit_has_changed(play):
    call_up(play, "Hidden pit")
    assert chips(play) == ["Hidden pit"]
    put(play, height="70")
    assert chips(play) == ["To notice"]


def test_a_saved_scene_takes_its_name_and_a_dungeon_has_one_spelling(play):
    for name, dungeon in (("Well", "Crypt"), ("Lava", " crypt")):
        put(play, extra="2d6 fire")
        play.hazards.save(play.hazards.unsaved()._replace(name=name, dungeon=dungeon))
    assert (chips(play), [each.dungeon for each in play.hazards.saved]) == (["Lava"], ["Crypt", "Crypt"])
