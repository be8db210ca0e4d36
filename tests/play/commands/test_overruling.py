"""The GM's last word on a result. Every figure is worked by hand from the dice that are given."""

import pytest

from fallgui.campaign.log import LogFilter
from fallgui.core.errors import InputError
from fallgui.play.rolls.result import result_of
from tests.play.table import call_up, figure, party_of, put, throw, typed_in

FAILED, SAVED = 0, 1


def lines(play):
    roll = play.current.roll
    return result_of(roll, list(range(len(roll.parts)))).lines


def damages(play):
    return [each.damage for each in lines(play)]


def set_check(play, part, place, which=0):
    play.overruling.set_check(part, lines(play)[part].checks[which].key, place)


def newest(play):
    return play.log.page(LogFilter())[0]


@pytest.fixture
def pit(play):
    """The fall is 4, the spikes are 11 and the poison is 21. Both fail the save, and the dwarf resists poison."""
    typed_in(play, "Al, 30, wizard 7, 10, 10", "Dain, 50, dwarf cleric 7, 10, 10")
    call_up(play, "Poisoned spiked pit (2014)")
    throw(play, 4, 11, 2, 21, 3)
    assert damages(play) == [36, 25]
    return play


def test_a_save_is_changed_with_the_dice_already_thrown_and_the_log_says_so(pit):
    thrown = dict(pit.current.roll.tray.thrown)
    set_check(pit, 0, SAVED)
    set_check(pit, 1, SAVED)
    assert (damages(pit), pit.current.roll.tray.thrown) == ([25, 20], thrown)
    assert "down" not in lines(pit)[0].conditions
    pit.roller.apply()
    assert figure(pit, "hp") == [5, 30] and len(pit.log.page(LogFilter())) == 1
    assert "For Al, the GM set Con save against poison to success." in newest(pit).result


def test_a_save_that_is_changed_back_is_no_ruling(pit):
    set_check(pit, 0, SAVED)
    set_check(pit, 0, FAILED)
    assert damages(pit) == [36, 25] and "the GM" not in newest(pit).result


@pytest.mark.parametrize(
    ("text", "damage", "conditions"),
    [("none", 0, set()), ("half", 18, set()), ("Double", 72, {"down", "dead"}), (" 30 ", 30, {"down"})],
)
def test_what_follows_from_the_damage_follows_from_the_gms(pit, text, damage, conditions):
    pit.overruling.set_damage(0, "faller", text)
    assert damages(pit) == [damage, 25]
    pit.roller.apply()
    al = pit.situation.party[0]
    assert (al.all_figures["hp"], not al.alive) == (max(30 - damage, 0), "dead" in conditions)


@pytest.mark.parametrize("text", ["-3", "lots", "2.5", "100001"])
def test_damage_that_cannot_be_read_changes_nothing(pit, text):
    pit.overruling.set_damage(0, "faller", text)
    assert "none, half or double" in pit.current.problem and damages(pit) == [36, 25]


def test_half_follows_a_save_that_is_changed_afterwards_and_all_can_be_taken_back(pit):
    pit.overruling.set_damage(0, "faller", "half")
    set_check(pit, 0, SAVED)
    assert damages(pit) == [12, 25]
    pit.overruling.put_back(0)
    assert damages(pit) == [36, 25]


def test_a_condition_is_taken_off_and_added(pit):
    pit.overruling.remove_condition(1, "faller", "prone")
    pit.overruling.add_condition(1, "faller", "Poisoned")
    pit.overruling.add_condition(1, "faller", "Covered in slime")
    with pytest.raises(InputError, match="Change the damage"):
        pit.overruling.add_condition(1, "faller", "down")
    pit.roller.apply()
    dain = pit.situation.party[1].figures
    assert [dain.get(key) for key in ("prone", "dnd5e:poisoned", "Carries: Covered in slime")] == [None, True, True]


def test_the_dead_are_not_prone(pit):
    pit.overruling.set_damage(0, "faller", "60")
    assert list(lines(pit)[0].conditions) == ["dead"]


def test_a_ruling_is_kept_with_its_roll_when_the_window_closes(pit, start):
    set_check(pit, 0, SAVED)
    pit.overruling.set_damage(1, "faller", "7")
    pit.close()
    again = start()
    again.roller.apply_logged(newest(again))
    assert figure(again, "hp") == [5, 43]


def test_a_roll_that_is_applied_is_not_changed(pit):
    pit.roller.apply()
    set_check(pit, 0, SAVED)
    assert (damages(pit), figure(pit, "hp")) == ([36, 25], [0, 25])


def test_someone_who_did_not_avoid_it_after_all_shares_the_dice_of_the_rest(play):
    party_of(play, "dnd5e", Al=30, Bo=30)
    put(play, avoid="15")
    throw(play, 20, 1, 13)
    assert damages(play) == [0, 13]
    set_check(play, 0, FAILED)
    assert damages(play) == [13, 13]


def test_each_of_pathfinders_degrees_can_be_set(play):
    party_of(play, "pf2e", Amiri=80)
    put(play, height="0", extra="4d6 fire", extra_dc="20")
    throw(play, 15, 13)
    seen = []
    for place in range(4):
        set_check(play, 0, place)
        seen += damages(play)
    assert seen == [26, 13, 6, 0]


def test_the_saves_come_first_in_any_form_and_a_blank_is_rolled(play):
    party_of(play, "dnd5e", Al=90, Bo=90, Cy=90, Di=90, Ed=90)
    play.editing.set_figure(play.situation.party[2].id, "dex_save", 5)
    put(play, height="0", extra="4d6 fire", extra_dc="14")
    play.roller.ask_for_dice()
    (label,) = play.current.wants_saves[0]
    play.roller.give_saves({(0, label): "perhaps"})
    assert "Al" in play.current.problem and "s or f" in play.current.problem
    play.roller.give_saves({(3, label): "Saved", (0, label): "f", (2, label): "13", (1, label): "14"})
    play.roller.give("20")
    assert damages(play)[:4] == [20, 10, 20, 10] and damages(play)[4] in (10, 20)


def test_undo_takes_back_each_ruling_before_anything_earlier(pit):
    set_check(pit, 0, SAVED)
    pit.overruling.set_damage(1, "faller", "7")
    pit.roller.apply()
    seen = []
    for command in (pit.undo, pit.undo, pit.undo, pit.redo):
        command()
        seen.append(damages(pit))
    assert (seen, figure(pit, "hp")) == ([[25, 7], [25, 25], [36, 25], [25, 25]], [30, 50])


def test_redo_never_applies_a_result_that_has_since_been_changed(pit):
    pit.roller.apply()
    pit.undo()
    set_check(pit, 0, SAVED)
    pit.redo()
    assert (figure(pit, "hp"), pit.current.can_apply) == ([30, 50], True)


@pytest.mark.parametrize(("total", "damage"), [("-2", 26), ("17", 13), ("24", 6), ("33", 0)])
def test_a_called_total_may_be_beyond_what_the_sheet_allows(play, total, damage):
    (amiri,) = party_of(play, "pf2e", Amiri=80)
    play.editing.set_figure(amiri, "reflex", 6)
    put(play, height="0", extra="4d6 fire", extra_dc="20")
    play.roller.ask_for_dice()
    play.roller.give_saves({(0, label): total for label in play.current.wants_saves[0]})
    play.roller.give("13")
    assert damages(play) == [damage]
