"""What a class and a species bring to a typed-in character, and the marks on figures that nobody gave."""

import pytest

from fallgui.core.errors import InputError
from tests.play.table import badges, call_up, figure, party_of, put, typed_in

VEX = "Vex, 45, dwarf rogue 6, 16, 12"


def has(play, *names):
    return tuple(figure(play, name)[0] for name in names)


def test_a_new_level_brings_its_features_and_one_undo_takes_them_back(play):
    (vex,) = typed_in(play, VEX)
    names = "dex_save", "dnd5e:int_save", "con_save", "dnd5e:evasion"
    assert has(play, *names) == (6, 3, 1, False)
    play.editing.set_figure(vex, "level", 9)
    assert has(play, *names) == (7, 4, 1, True)
    play.undo()
    assert has(play, *names) == (6, 3, 1, False)


def test_a_save_follows_its_score_until_the_gm_sets_it_and_again_when_asked(play):
    (vex,) = typed_in(play, VEX)
    play.editing.set_figure(vex, "dex", 18)
    assert has(play, "dex_save") == (7,)
    play.editing.set_figure(vex, "dex_save", 10)
    play.editing.set_figure(vex, "dex", 20)
    play.editing.set_figure(vex, "level", 13)
    assert has(play, "dex_save", "dnd5e:int_save") == (10, 5)
    play.editing.follow_again(vex, "dex_save")
    play.editing.set_figure(vex, "dex", 14)
    assert has(play, "dex_save") == (7,)


def test_a_feature_that_the_gm_took_away_stays_away_at_the_next_level(play):
    (vex,) = typed_in(play, "Vex, 45, dwarf rogue 7, 16, 12")
    play.editing.set_figure(vex, "dnd5e:evasion", False)
    play.editing.set_figure(vex, "dnd5e:poison", "immune")
    play.editing.set_figure(vex, "level", 9)
    assert has(play, "dnd5e:evasion", "dnd5e:poison") == (False, "immune")


def test_another_class_and_species_replace_what_the_last_brought(play):
    (vex,) = typed_in(play, VEX)
    play.editing.set_figure(vex, "dnd5e:advantage", "poisoned,wis")
    play.editing.set_background(vex, "gnome barbarian 2")
    assert has(play, "dex_save", "con_save", "size", "dnd5e:poison") == (3, 3, "small", "normal")
    assert has(play, "dnd5e:advantage", "raging", "level") == ("dex,wis", False, 2)


def test_the_edition_changes_a_dwarfs_advantage_and_not_the_gms(play):
    (vex,) = typed_in(play, VEX)
    play.editing.set_figure(vex, "dnd5e:advantage", "poisoned,wis")
    put(play, edition="2014")
    assert has(play, "dnd5e:advantage") == ("poison,poisoned,wis",)
    put(play, edition="2024")
    assert has(play, "dnd5e:advantage") == ("poisoned,wis",)


def test_undo_never_leaves_a_dwarf_in_another_edition_than_the_party(play):
    typed_in(play, VEX)
    put(play, edition="2014")
    play.undo()
    edition = play.situation.scene(play.tabs.system)["edition"]
    assert figure(play, "dnd5e:advantage") in ([], [{"2014": "poison,poisoned", "2024": "poisoned"}[edition]])


@pytest.mark.parametrize(("words", "why"), [("rouge 7", "Is it a rogue"), ("rogue 3 monk", "unclear")])
def test_words_that_are_not_understood_add_nobody(play, words, why):
    with pytest.raises(InputError, match=why):
        typed_in(play, f"Vex, 45, {words}")
    assert play.situation.party == []


def test_a_score_that_counts_here_is_marked_until_it_is_given(play):
    (wren,) = typed_in(play, "Wren, 30, sorcerer 5")

    def marks():
        return badges(play, play.situation.focus)

    assert marks() == []
    call_up(play, "Fire-casting statue")
    assert marks() == ["Assumes Dex 10"]
    call_up(play, "Poisoned needle")
    assert marks() == ["Assumes Con 10"]
    play.editing.set_figure(wren, "con", 10)
    assert marks() == []


def test_the_librarys_level_goes_by_those_whose_level_is_known(play):
    party_of(play, "dnd5e", Korg=68, Mei=68)
    assert (play.hazards.level, play.hazards.is_level_assumed) == (1, True)
    play.roster.add_character("Vex", "45", background="rogue 7")
    assert (play.hazards.level, play.hazards.is_level_assumed) == (7, False)
    play.roster.add_character("Kit", "9", background="rogue 1")
    assert play.hazards.level == 4


def test_a_gurps_character_is_asked_for_ht(play):
    play.party.start_in("gurps")
    sheet = play.roster.sheet
    asked = [sheet.figures[name].label for name in sheet.essentials]
    play.roster.add_character("Dai", "12", *("13" if label == "HT" else "" for label in asked))
    play.roster.add_character("Guard", "11")
    dai, guard = (" ".join(badges(play, each)) for each in play.situation.party)
    assert "HT" in asked and "HT" not in dai and "HT 10" in guard
    assert play.situation.party[0].values(play.tabs.system)["ht"] == 13
