"""An extra's row: what is typed in it, and taking it away."""

import pytest

from fallgui.core.errors import InputError
from tests.play.table import chances, put


def extras(play):
    system = play.tabs.system
    found = system.hazards.extras(play.situation.scene(system))
    return {name: (str(each.dice), each.type, each.dc and f"{each.save} {each.dc}") for name, each in found.items()}


def type_in(play, **texts):
    for extra, text in texts.items():
        play.hazards.type_extra(play.tabs.system, extra, text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("4d10", ("4d10", "piercing", None)),
        ("4d10 poison", ("4d10", "poison", None)),
        ("4d10 poison Con 13", ("4d10", "poison", "Con 13")),
        ("2d6 + 3 Fire, dex save DC 15", ("2d6+3", "fire", "Dex 15")),
        ("1d6 athletics 12", ("1d6", "piercing", "Athletics 12")),
    ],
)
def test_what_is_typed(play, text, meant):
    type_in(play, extra=text)
    assert extras(play) == {"extra": meant}


def test_new_dice_keep_the_type_and_the_save_and_a_new_type_replaces_the_old(play):
    type_in(play, extra="4d10 poison Con 13")
    type_in(play, extra="2d6")
    assert extras(play) == {"extra": ("2d6", "poison", "Con 13")}
    type_in(play, extra="2d6 fire")
    assert extras(play) == {"extra": ("2d6", "fire", "Con 13")}


@pytest.mark.parametrize("text", ["sharp", "4d10 custard", "4d10 poison Luck 13", "4d10 poison Con 9999", "poison"])
def test_bad_text_is_refused_and_changes_nothing(play, text):
    type_in(play, extra="2d8 fire")
    with pytest.raises(InputError):
        type_in(play, extra=text)
    assert extras(play) == {"extra": ("2d8", "fire", None)}


def test_a_save_that_is_typed_replaces_an_attack(play):
    type_in(play, extra="2d8")
    put(play, extra_attack="5")
    type_in(play, extra="2d8 poison Con 13")
    assert extras(play) == {"extra": ("2d8", "poison", "Con 13")}
    assert chances(play, play.situation.focus)


def test_removing_one_moves_the_rest_up_and_what_followed_it_stands_alone(play):
    type_in(play, extra="2d8", extra2="4d10 poison Con 13", extra3="1d6 fire")
    put(play, extra2_follows="on", extra3_follows="on")
    play.hazards.remove_extra(play.tabs.system, "extra")
    assert extras(play) == {"extra": ("4d10", "poison", "Con 13"), "extra2": ("1d6", "fire", None)}
    assert play.situation.scene(play.tabs.system)["extra2_follows"]
    type_in(play, extra3="1d4 cold")
    put(play, extra3_follows="on")
    play.hazards.remove_extra(play.tabs.system, "extra2")
    assert extras(play) == {"extra": ("4d10", "poison", "Con 13"), "extra2": ("1d4", "cold", None)}
    assert not play.situation.scene(play.tabs.system)["extra2_follows"]
