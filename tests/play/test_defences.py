"""Defences at the table: monsters, badges, boosts, and what Apply and a rest use up. Figures are from the SRDs."""

import pytest

from fallgui.core.errors import InputError
from fallgui.play.rolls.result import result_of
from tests.play.table import answer_on, badges, call_up, chances, fall, figure, party_of, put, throw, typed_in


def monster(play, name):
    play.roster.add_monsters(play.roster.offers(name)[0])
    return play.situation.focus


def first_row(play):
    return badges(play, play.situation.party[0])


# Monsters


def test_the_monsters_are_those_of_the_partys_edition(play):
    play.party.start_in("dnd5e")
    newer = [monster(play, name) for name in ("goblin", "zombie")]
    put(play, edition="2014")
    older = [monster(play, name) for name in ("goblin", "gargoyle")]
    assert [(each.name, each.figures["hp"]) for each in (*newer, *older)] == [
        *(("Goblin Warrior", 10), ("Zombie", 15)),
        *(("Goblin", 7), ("Gargoyle", 52)),
    ]


def test_a_gargoyle_is_hurt_by_60_ft_unless_the_party_plays_with_fliers(play):
    play.party.start_in("dnd5e")
    monster(play, "gargoyle")
    fall(play, 21, height="60")
    assert (figure(play, "hp"), first_row(play)) == ([46], ["Prone"])
    put(play, fliers="on")
    assert answer_on(play, play.tabs.system).summary.headline == "No damage"
    assert first_row(play) == ["Prone", "Flies 60 ft"]


def test_a_zombie_has_its_saves_its_immunities_and_undead_fortitude(play):
    play.party.start_in("dnd5e")
    zombie = monster(play, "zombie")
    # 3d6 shows 15, 16, 17 or 18 in 10, 6, 3 and 1 ways. At +3, DC 20 to 23 fail on 16 to 19 faces.
    assert chances(play, zombie)["dead"] == pytest.approx((10 * 16 + 6 * 17 + 3 * 18 + 19) / 216 / 20)
    fall(play, 15, 17)
    assert (figure(play, "hp"), figure(play, "dead")) == ([1], [False])
    call_up(play, "Poisoned needle")
    assert not any(chances(play, zombie).get(each) for each in ("down", "poisoned"))
    call_up(play, "Falling net")
    assert chances(play, zombie)["restrained"] == pytest.approx(11 / 20)  # DC 10 at -2


# Badges


@pytest.mark.parametrize(
    ("trap", "shown"),
    [
        ("Hidden pit", [[], ["Slow Fall"], ["Rage"]]),
        ("Fire-casting statue", [["Evasion"], [], ["Rage", "Advantage on Dex saves"]]),
        ("Poisoned darts", [["Resists poison"], [], ["Rage", "Advantage on Dex saves"]]),
        ("Poisoned needle", [["Resists poison", "Advantage against poisoned"], [], ["Rage"]]),
    ],
)
def test_a_row_shows_the_defences_that_matter_in_the_scene(play, trap, shown):
    typed_in(play, "Vex, 45, dwarf rogue 7, 16, 12", "Mei, 40, monk 6, 18, 14", "Korg, 75, barbarian 7, 14, 16")
    call_up(play, trap)
    assert [badges(play, each) for each in play.situation.party] == shown


# Bless and auras


def test_bless_and_an_aura_each_go_on_the_ticked_in_one_step(play):
    *_, wren = typed_in(play, "Ser, 50, paladin 6 cha 16, 10, 14", "Pip, 30, bard 6, 10, 10", "Wren, 30, wizard 6")
    play.party.tick(wren)
    sheet, ser = play.health.sheet, play.situation.party[0]
    assert "Aura +3" in first_row(play)
    for boost in (sheet.boost, sheet.boost_from(ser.all_figures)):
        play.editing.boost(boost)
    assert figure(play, "dnd5e:added_to_saves") == ["1d4+3", "1d4+3", ""]
    call_up(play, "Falling net")
    # DC 12 on d20 + 1d4 + 3 fails on 7, 6, 5 or 4 faces.
    assert chances(play, ser)["restrained"] == pytest.approx(22 / 80)
    play.undo()
    assert figure(play, "dnd5e:added_to_saves") == ["1d4", "1d4", ""]
    play.undo()
    assert figure(play, "dnd5e:added_to_saves") == ["", "", ""]


def test_neither_counts_twice_and_neither_goes_on_nobody(play):
    (ser,) = typed_in(play, "Ser, 50, paladin 6 cha 8")
    sheet = play.health.sheet
    for boost in (sheet.boost_from(play.situation.focus.all_figures), sheet.boost) * 2:
        play.editing.boost(boost)
    assert figure(play, "dnd5e:added_to_saves") == ["1d4+1"]  # an aura is at least +1
    play.party.tick(ser)
    with pytest.raises(InputError, match="Nobody is ticked"):
        play.editing.boost(sheet.boost)


# After the blow


@pytest.mark.parametrize(("damage", "dc"), [(12, 10), (27, 13)])
@pytest.mark.parametrize("keeps_it", [True, False])
def test_the_casters_row_has_the_concentration_save_and_its_dc(play, damage, dc, keeps_it):
    wren, _ = typed_in(play, "Wren, 40, wizard 7, 10, 14", "Korg, 75, fighter 7, 10, 14")
    play.editing.set_figure(wren, "dnd5e:concentrating", True)
    fall(play, damage, dc - (2 if keeps_it else 3), height="60")
    hers, his = result_of(play.current.roll, [0, 1]).lines
    assert ([each.title for each in hers.checks], his.checks) == ([f"Concentration DC {dc}"], ())
    assert ("loses-concentration" not in hers.conditions) == keeps_it == figure(play, "dnd5e:concentrating")[0]


def test_apply_uses_up_death_ward_and_then_relentless_and_a_rest_gives_back_only_that(play):
    (korg,) = typed_in(play, "Korg, 5/75, orc barbarian 7, 14, 16")
    play.editing.set_figure(korg, "dnd5e:death_ward", True)
    play.editing.toggle(korg, "raging")

    def state():
        return [figure(play, name)[0] for name in ("hp", "dnd5e:death_ward", "dnd5e:relentless_used", "raging")]

    for after in ([1, False, False, True], [1, False, True, True], [0, False, True, False]):
        fall(play, 18)
        assert state() == after
    play.undo()
    assert state() == [1, False, True, True]
    play.health.rest()
    assert state() == [75, False, False, False] and "Relentless" in first_row(play)


def test_a_rest_takes_off_one_level_of_exhaustion_and_a_sixth_is_death(play):
    (korg,) = party_of(play, "dnd5e", Korg=75)
    play.editing.set_figure(korg, "dnd5e:exhaustion", 5)
    play.health.rest()
    assert figure(play, "dnd5e:exhaustion") == [4]
    fall(play, height="0", extra_leaves="exhaustion")
    assert (figure(play, "dnd5e:exhaustion"), figure(play, "dead")) == ([5], [False])
    play.scene.bring_back()
    fall(play)
    assert figure(play, "dead") == [True]


@pytest.mark.parametrize(
    ("game", "leaves", "key"),
    [
        ("dnd5e", "poisoned", "dnd5e:poisoned"),
        ("dnd5e", "Prone", "prone"),
        ("dnd5e", "On fire", "Carries: On fire"),
        ("ose", "Poisoned", "Carries: Poisoned"),
    ],
)
def test_an_extras_condition_lands_on_whoever_fails_when_it_is_applied(play, game, leaves, key):
    party_of(play, game, Ada=30, Bob=30)
    put(play, height="0", extra_dc="12", extra_leaves=leaves)
    throw(play, 11, 12)
    assert not any(each.figures.get(key) for each in play.situation.party)
    play.roller.apply()
    assert [each.figures.get(key) for each in play.situation.party] == [True, None]
    assert leaves.capitalize() in first_row(play)
    play.health.rest()
    assert leaves.capitalize() not in first_row(play)


# The edition


def test_the_edition_is_the_partys_on_every_tab_and_in_every_hazard(start):
    play = start()
    party_of(play, "dnd5e", Ada=30)
    play.hazards.save(play.hazards.unsaved()._replace(name="Pit"))
    play.tabs.show("ramming")
    put(play, edition="2014")

    def editions():
        return [play.situation.scene(each)["edition"] for each in play.tabs.played.values()]

    assert editions() == ["2014"] * 3
    play.hazards.call_up(play.hazards.saved[0])
    assert editions() == ["2014"] * 3
    published = play.hazards.published(play.tabs.system, 1)
    assert [each.name.endswith("(2014)") for each in published] == [True] * 5 + [False] * 11
    call_up(play, "Hidden pit")
    play.close()
    play = start()
    assert editions() == ["2014"] * 3
    play.party.start_in("dnd5e")
    assert editions() == ["2024"] * 3
