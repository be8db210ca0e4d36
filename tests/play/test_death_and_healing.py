"""Typed HP end as damage does, and healing is the same on every tab."""

import pytest

from fallgui.systems.games import GAMES, played_game
from tests.play.table import fall, party_of, put

WITH_HP = [id for id, game in GAMES.items() if played_game(id) and game.sheet.pool]


def type_hp(play, id, text):
    play.health.type_track(id, play.health.sheet.tracks[0], text)


def has(play, id, *names):
    return tuple(play.situation.creature(id).all_figures[name] for name in names)


@pytest.mark.parametrize(
    ("game", "scene", "last_alive"),
    [
        ("ose", {}, 1), ("adnd2e", {}, 1), ("bfrpg", {}, 1), ("bfrpg", {"death": "minus-10"}, -9),
        ("old-school", {}, -9), ("osric", {}, -9), ("dnd35", {}, -9), ("dnd4e", {}, -9), ("draw-steel", {}, -9),
        ("dnd5e", {}, -19), ("dragonbane", {}, -19), ("starfinder", {}, -19), ("gurps", {}, -99),
    ],
)  # fmt: skip
def test_typed_hp_kill_where_the_game_says(play, game, scene, last_alive):
    lives, dies = party_of(play, game, Lives=20, Dies=20)
    put(play, **scene)
    type_hp(play, lives, f"={last_alive}")
    type_hp(play, dies, f"={last_alive - 1}")
    play.health.rest()
    assert has(play, lives, "hp", "dead") == (20, False)
    assert has(play, dies, "dead") == (True,) and has(play, dies, "hp") <= (0,)


@pytest.mark.parametrize("monster", [False, True])
@pytest.mark.parametrize("game", WITH_HP)
def test_typing_0_leaves_what_losing_the_last_point_does(play, game, monster):
    typed, hit = party_of(play, game, Typed="1/20", Hit="1/20")
    for id in (typed, hit):
        play.editing.set_figure(id, "monster", monster)
    type_hp(play, typed, "0")
    type_hp(play, hit, "-1")
    names = ("hp", *play.health.sheet.lasting)
    assert has(play, typed, *names) == has(play, hit, *names)


def test_bleeding_that_is_typed_is_no_new_blow(play):
    (id,) = party_of(play, "osric", Pip=20)
    for hp in range(0, -10, -1):
        type_hp(play, id, f"={hp}")
    assert has(play, id, "hp", "dead") == (-9, False)


@pytest.mark.parametrize("game", ["", "dnd5e", "pf2e"])
@pytest.mark.parametrize("tab", ["dnd5e", "phb", "gurps", "pf2e"])
def test_healing_or_a_rest_ends_dying_on_any_tab(play, game, tab):
    (id,) = party_of(play, game, Pip=10)
    play.tabs.show("pf2e")
    fall(play, height="20")
    assert has(play, id, "hp", "dying") == (0, 1)
    play.tabs.show(tab)
    type_hp(play, id, "+10")
    assert has(play, id, "hp", "dying", "wounded") == (10, 0, 1)
    play.undo()
    play.health.rest()
    assert has(play, id, "hp", "dying", "wounded") == (10, 0, 0)


@pytest.mark.parametrize("tab", ["dnd5e", "phb", "dnd35", "dnd4e"])
@pytest.mark.parametrize(
    ("hurt", "healed"),
    [
        ({"hp": -5}, {"hp": -2}),
        ({"hp": -5, "is_dying": True}, {"hp": 3, "is_dying": False}),
        ({"hp": 0, "failed_saves": 2}, {"hp": 3, "failed_saves": 0}),
        ({"hp": 9, "nonlethal": 5}, {"hp": 12, "nonlethal": 2}),
    ],
)
def test_a_party_of_all_games_heals_by_what_the_creature_carries(play, tab, hurt, healed):
    (id,) = party_of(play, "", Pip=20)
    play.campaign.edit("Hurt", [id], lambda creature: creature.with_figures(hurt))
    play.tabs.show(tab)
    type_hp(play, id, "+3")
    assert has(play, id, *healed) == tuple(healed.values())
