"""What a creature is left with, and how that counts in the next fall. The figures are worked out by hand."""

import pytest

from fallgui.core.errors import InputError
from fallgui.play.commands.party import WHOLE_PARTY
from fallgui.play.prep import prepared
from tests.campaign.scenes import named, titles
from tests.play.table import badges, chances, fall, figure, party_of, throw


def sheet(play, name, *figures):
    return tuple(named(play.campaign, name).all_figures[each] for each in figures)


def type_hp(play, id, text):
    play.health.type_track(id, play.health.sheet.tracks[0], text)


def test_three_failed_death_saves_kill_and_healing_forgets_them(play):
    pip, _ = party_of(play, "dnd5e", Pip="4/30", Korg=75)
    fall(play, 5, height="10")
    assert sheet(play, "Pip", "hp", "failed_saves", "prone") == (0, 0, True)
    fall(play, 1)
    type_hp(play, pip, "-2")
    assert sheet(play, "Pip", "failed_saves", "dead") == (2, False)
    assert chances(play, named(play.campaign, "Pip"))["dead"] == 1
    type_hp(play, pip, "+3")
    assert sheet(play, "Pip", "hp", "failed_saves") == (3, 0)
    play.undo()
    fall(play, 1)
    assert sheet(play, "Pip", "dead") == (True,)
    play.undo()
    assert sheet(play, "Pip", "failed_saves", "dead") == (2, False)


def test_the_dead_are_left_out_until_they_are_revived(play):
    pip, korg = party_of(play, "dnd5e", Pip=4, Korg=75)
    fall(play, 9)
    play.party.choose(WHOLE_PARTY)
    play.health.rest()
    assert figure(play, "hp") == [0, 75] and play.situation.focus.id == korg
    assert [each.name for each in (*play.situation.fallers(play.tabs.system), *play.health.patients())] == ["Korg"] * 2
    assert [name for name, _ in prepared(play.situation, play.tabs.system, unhurt=True)] == ["Korg"]
    assert "Dead" not in play.party.who_falls(play.events.snapshot)[0].get(pip, "")
    for refused in (lambda: play.party.tick(pip), lambda: type_hp(play, pip, "+5")):
        with pytest.raises(InputError, match="Pip is dead"):
            refused()
    play.health.revive(pip)
    assert sheet(play, "Pip", "hp", "dead", "prone") == (1, False, False)


def test_plain_damage_takes_temporary_hp_first_and_leaves_nobody_prone(play):
    (mei,) = party_of(play, "dnd5e", Mei=20)
    play.editing.set_figure(mei, "temp_hp", 5)
    type_hp(play, mei, "-8")
    assert sheet(play, "Mei", "hp", "temp_hp", "prone") == (17, 0, False)
    assert titles(play.campaign) == ["Mei · 8 damage", "Edit Mei"] and play.current.roll is None
    type_hp(play, mei, "+50")
    assert figure(play, "hp") == [20]
    type_hp(play, mei, "-40")
    assert sheet(play, "Mei", "hp", "dead") == (0, True)


def test_plain_damage_asks_for_a_roll_against_death(play):
    (dai,) = party_of(play, "gurps", Dai=10)
    type_hp(play, dai, "-21")
    assert play.current.asking.label == "HT roll at −1×HP" and figure(play, "hp") == [10]
    play.roller.give("10")
    play.roller.apply()
    assert sheet(play, "Dai", "hp", "dead", "major-wound") == (-11, False, True)


def test_a_rage_ends_at_0_hp_and_with_a_rest(play):
    (korg,) = party_of(play, "dnd5e", Korg="5/75")
    play.editing.toggle(korg, "raging")
    fall(play, 12)
    throw(play, 12)
    assert play.current.roll.named_injuries(0)[0][1].damage == 12
    assert figure(play, "raging") == [False]
    play.health.heal(play.situation.party, 75)
    play.editing.toggle(korg, "raging")
    fall(play, 12)
    assert figure(play, "hp") == [69]
    play.health.rest()
    fall(play, 12)
    assert (figure(play, "hp"), badges(play, play.situation.focus)) == ([63], ["Prone", "Rage"])


def test_dying_and_wounded_in_pathfinder_2e(play):
    (amiri,) = party_of(play, "pf2e", Amiri="10/40")
    fall(play, height="20")
    fall(play)
    assert sheet(play, "Amiri", "hp", "dying", "wounded") == (0, 2, 0)
    type_hp(play, amiri, "+4")
    assert sheet(play, "Amiri", "dying", "wounded") == (0, 1)
    fall(play)
    assert sheet(play, "Amiri", "dying", "wounded") == (2, 1)
    fails, makes = play.health.sheet.rolls_to_live
    for roll in (makes, makes):
        play.health.record(amiri, roll)
    assert sheet(play, "Amiri", "hp", "dying", "wounded") == (0, 0, 2)
    fall(play)
    play.health.record(amiri, fails)
    assert sheet(play, "Amiri", "dead") == (True,)


def test_nonlethal_damage_adds_up_and_heals_with_hp(play):
    def standing():
        return badges(play, play.situation.focus)

    (lidda,) = party_of(play, "dnd35", Lidda=10)
    play.editing.set_figure(lidda, "con", 10)
    fall(play, 6, height="10", surface="yielding")
    fall(play, 4, surface="yielding")
    assert standing() == ["Staggered", "Nonlethal 10"]
    fall(play, 1, surface="yielding")
    assert standing() == ["Unconscious", "Nonlethal 11"] and figure(play, "hp") == [10]
    type_hp(play, lidda, "+8")
    assert standing() == ["Nonlethal 3"]
    play.health.clear([lidda], "nonlethal")
    type_hp(play, lidda, "-10")
    assert standing() == ["Disabled"]


def test_a_5e_party_keeps_to_5e_for_plain_damage_and_rest_on_another_games_tab(play):
    (pip,) = party_of(play, "dnd5e", Pip=20)
    play.tabs.show("huish")
    play.editing.set_figure(pip, "stunned", True)
    type_hp(play, pip, "-35")
    assert sheet(play, "Pip", "hp", "dead") == (0, False)
    play.health.rest()
    assert sheet(play, "Pip", "hp", "stunned") == (20, False)


@pytest.mark.parametrize(("game", "healed"), [("dnd5e", 5), ("pf2e", 5), ("dnd35", -1)])
def test_healing_counts_from_0_where_hp_stop_there(play, game, healed):
    (pip,) = party_of(play, game, Pip=20)
    type_hp(play, pip, "=-6")
    type_hp(play, pip, "+5")
    assert figure(play, "hp") == [healed]
