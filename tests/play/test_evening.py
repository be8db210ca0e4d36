"""Whole evenings, played on the state alone."""

import subprocess
import sys

import pytest

from fallgui.campaign.log import LogFilter
from fallgui.core.errors import InputError
from fallgui.core.units import Quantity
from fallgui.play.state.tabs import COMPARE, PREP
from tests.campaign.scenes import FIXTURES, SAMPLE, creature_of, hps, named, titles
from tests.play.table import chances, figure, keep, put, throw


def test_an_evening_of_5e(play, start, tmp_path):
    party, roller, current = play.party, play.roller, play.current
    party.new("Thursday", [creature_of("Korg", 75, 75), creature_of("Mei", 40, 52), creature_of("Pip", 9, 38)])
    korg, mei, pip = play.campaign.creatures
    keep(play, resistant="on", height="40")
    play.hazards.save(play.hazards.unsaved()._replace(name="Crypt pit"))

    # All three fall. Mei remembers Slow Fall once the dice are down.
    play.editing.set_figure(mei, "monk_level", 4)
    play.roller.choose(play.tabs.system, [named(play.campaign, "Mei")], "reaction", "none")
    assert chances(play, named(play.campaign, "Pip"))["down"] == pytest.approx(1 - 70 / 1296)
    throw(play, 15)
    roller.amend([1], "reaction", "slow-fall")
    roller.apply()
    assert hps(play.campaign) == {"Korg": 68, "Mei": 40, "Pip": 0}

    # The GM takes that back, has Pip stay at the top, and rolls again.
    assert current.can_undo
    play.undo()
    assert (hps(play.campaign)["Korg"], current.can_apply) == (75, True)
    party.tick(pip)
    put(play, reaction="none")
    throw(play, 10)
    roller.apply()
    assert hps(play.campaign) == {"Korg": 70, "Mei": 30, "Pip": 9}

    # Korg rams Mei, who is the same size. Each takes half of the 6, and he resists his half.
    play.tabs.show("ramming")
    party.choose(korg)
    play.scene.aim(play.tabs.system, mei)
    put(play, speed="150", grapple="won")
    throw(play, 6)
    roller.apply()
    assert hps(play.campaign) == {"Korg": 69, "Mei": 27, "Pip": 9}

    # Later, from Prep, the pit again. Pip drinks a potion between the roll and Apply.
    play.tabs.show(PREP)
    play.set_height(Quantity(200, "ft"))
    play.hazards.set_up(play.hazards.saved[0].setup)
    party.choose(pip)
    throw(play, 12)
    play.health.heal(play.health.patients(), 7)
    roller.apply()
    assert "Press Apply again" in current.problem and hps(play.campaign)["Pip"] == 16
    roller.apply()
    assert (hps(play.campaign)["Pip"], current.problem) == (4, "")

    play.back_up(tmp_path / "evening.fallgui")
    play.health.rest()
    play.close()
    again = start()
    assert hps(again.campaign) == {"Korg": 75, "Mei": 52, "Pip": 38}
    assert (again.tabs.system.id, again.situation.height, again.situation.focus.name) == ("dnd5e", (40, "ft"), "Pip")
    again.restore(tmp_path / "evening.fallgui")
    assert hps(again.campaign) == {"Korg": 69, "Mei": 27, "Pip": 4}
    rolls = [each for each in again.log.page(LogFilter()) if each.system != "By hand"]
    assert [each.applied for each in rolls] == [True, True, True, False]


def test_an_evening_of_savage_worlds_leaves_hit_points_alone(play, start):
    play.tabs.show("swade")
    keep(play, height="4", toughness="7")
    throw(play, 6, 2)  # 9 damage
    play.roller.apply()
    assert (figure(play, "wounds"), figure(play, "shaken")) == ([0, 1, 1, 1], [True] * 4)
    throw(play, 6, 1)  # 8, and they are Shaken already
    play.roller.apply()
    assert figure(play, "wounds") == [1, 2, 2, 2]
    assert play.party.who_falls(play.events.snapshot)[0][1] == "Zanna  1/3, shaken"
    play.undo()
    play.undo()
    assert (figure(play, "wounds"), figure(play, "shaken")) == ([0] * 4, [False] * 4)
    play.redo()
    play.redo()
    play.health.heal(play.health.patients(), 1)
    play.close()

    again = start()
    assert (again.tabs.system.id, figure(again, "toughness")) == ("swade", [7, 5, 5, 5])
    assert figure(again, "wounds") == [0, 1, 1, 1]
    assert hps(again.campaign) == SAMPLE
    again.tabs.show("dnd5e")
    again.health.rest()
    assert (figure(again, "wounds"), hps(again.campaign)["Merric"]) == ([0, 1, 1, 1], 50)
    again.tabs.show("swade")
    again.health.rest()
    assert (figure(again, "wounds"), figure(again, "shaken")) == ([0] * 4, [False] * 4)


def test_a_creature_that_is_shaken_after_the_roll_is_worked_out_again(play):
    play.tabs.show("swade")
    play.party.choose(1)
    put(play, height="4")
    throw(play, 4)
    play.editing.set_figure(1, "shaken", True)
    play.roller.apply()
    assert "Press Apply again" in play.current.problem
    play.roller.apply()
    assert figure(play, "wounds") == [1, 0, 0, 0]


def test_a_toughness_that_is_corrected_after_the_roll_counts_with_the_same_dice(play):
    play.tabs.show("swade")
    play.party.choose(1)
    put(play, height="4")
    throw(play, 6, 6, 3)
    keep(play, toughness="15")
    play.roller.apply()
    assert "Zanna has changed since the roll" in play.current.problem
    play.roller.apply()
    assert (figure(play, "wounds")[0], figure(play, "shaken")[0]) == (0, True)


def test_an_extra_can_bear_no_wound(play):
    play.tabs.show("swade")
    keep(play, monster="on")
    assert play.party.who_falls(play.events.snapshot)[0][1] == "Zanna  0/0"
    play.health.type_track(1, play.health.sheet.tracks[0], "+1")
    assert not play.situation.creature(1).alive


def test_each_exploding_die_is_asked_for_by_its_place(play):
    play.tabs.show("swade")
    put(play, height="8")
    play.roller.ask_for_dice()
    asked = []
    for face in "612":
        asked.append(play.current.asking.label)
        play.roller.give(face)
    assert asked == ["Damage, die 1 of 2", "Damage, die 1 of 2, again for its 6", "Damage, die 2 of 2"]


def test_one_fallers_choice_can_be_changed_after_the_roll(play):
    play.tabs.show("swade")
    put(play, height="4", surface="water", water="failure")
    throw(play, 6, 2)
    assert [each.name for each in play.current.roll.changeable(2)] == ["water", "soak"]
    play.roller.amend([2], "water", "raise")
    play.roller.apply()
    assert figure(play, "wounds") == [1, 1, 0, 1]


def test_bad_dice_and_bad_figures_are_refused_and_change_nothing(play):
    play.roller.ask_for_dice()
    for text, why in (("19", "from 3 to 18"), ("many", "many")):
        play.roller.give(text)
        assert why in play.current.problem and play.current.asking
    with pytest.raises(InputError, match="may not exceed"):
        play.health.type_track(1, play.health.sheet.tracks[0], "40/33")
    play.tabs.show("swade")
    with pytest.raises(InputError, match="sets the maximum"):
        play.health.type_track(1, play.health.sheet.tracks[0], "1/4")
    assert (hps(play.campaign), titles(play.campaign), play.history.done) == (SAMPLE, [], [])


def test_the_rule_in_play_is_chosen_and_does_not_follow_the_tabs(play):
    tabs = play.tabs
    for key in ("gurps", "firearms", COMPARE):
        tabs.show(key)
    assert play.tabs.system.id == "dnd5e"
    tabs.play("parker")
    play.roller.roll()
    assert (tabs.current, play.current.roll.system.id) == ("parker", "parker")
    tabs.close("parker")
    assert (play.tabs.system.id, "parker" in tabs.open) == ("huish", False)
    play.import_rule(FIXTURES / "house-rule-format-1.toml")
    assert play.tabs.system.game == "House rules"
    play.remove_rule(play.tabs.system.id)
    assert play.tabs.system.id == "dnd5e"


def test_a_roll_is_played_without_loading_qt(home):
    code = (
        "import sys, pathlib; from fallgui.play.play import Play; play = Play(pathlib.Path(sys.argv[1]));"
        "play.roller.roll(); play.roller.apply(); print(play.current.applied, 'PySide6' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, home], text=True).split() == ["True", "False"]
