"""An evening in each of the smaller games, with no window."""

import pytest

from fallgui.campaign.log import LogFilter
from fallgui.core.errors import InputError
from fallgui.core.units import Units
from fallgui.play.commands.party import GAME_TITLES
from fallgui.play.rolls.participant import SOMEONE
from fallgui.report.answer import as_text
from fallgui.report.tracks import tracks_text
from tests.play.table import answer_on, badges, fall, figure, party_of, put, throw


def row(play):
    creature, system = play.situation.party[0], play.tabs.system
    return tracks_text(system.sheet, creature.all_figures).partition(",")[0], badges(play, creature)


def one_of(play, game, *figures):
    play.party.start_in(game)
    play.roster.add_character("Ada", *figures)
    return play.situation.party[0].id


@pytest.mark.parametrize(
    ("game", "figures", "height", "totals", "after"),
    [
        ("ose", ["9"], "30", [9], ("0/9", ["Dead"])),
        ("bfrpg", ["9"], "15", [4], ("5/9", [])),
        ("shadowdark", ["9", "2"], "30", [15], ("0/9", ["Down", "Dying"])),
        ("adnd2e", ["70", "9"], "100", [50, 9], ("20/70", [])),
        ("osric", ["9"], "20", [12], ("−3/9", ["Down"])),
        ("dnd4e", ["30", "6"], "30", [10, 25], ("13/30", ["Bloodied", "Prone", "Acrobatics +6"])),
        ("dragonbane", ["12", "14"], "10", [14, 13], ("0/12", ["Down", "Dying", "Acrobatics 14"])),
        ("draw-steel", ["30", "2"], "50", [], ("14/30", ["Winded", "Prone"])),
        ("starfinder", ["20", "8"], "30", [11], ("17/20 · 0/8", ["Prone"])),
        ("coc7", ["12", "60", ""], "10", [7, 61], ("5/12", ["Major wound", "Knocked out", "Prone"])),
        ("daggerheart", ["6", "8", "16"], "30", [9], ("2/6", [])),
        ("swade", ["5"], "8", [5, 4], ("1/3", ["Shaken", "Assumes Vigor die 6"])),
    ],
)
def test_a_fall_is_applied_undone_and_kept(start, game, figures, height, totals, after):
    play = start()
    one_of(play, game, *figures)
    before = row(play)
    fall(play, *totals, height=height)
    assert row(play) == after
    play.undo()
    assert row(play) == before
    play.redo()
    play.close()
    play = start()
    assert row(play) == after
    play.health.revive(play.situation.party[0].id)
    play.health.rest()
    assert row(play) == before


@pytest.mark.parametrize("game", GAME_TITLES)
def test_someone_is_a_new_creature_of_the_partys_game(play, game):
    play.party.start_in(game)
    usual = {"gurps": 10, "dragonbane": 12, "coc7": 12, "daggerheart": 6, "draw-steel": 21, "shadowdark": 12}
    usual = (usual | {"ose": 14, "bfrpg": 14, "old-school": 17, "adnd2e": 17, "osric": 17}).get(game, 30)
    assert [play.situation.someone.all_figures[name] for name in ("hp", "max_hp")] == [usual, usual]


def test_someone_keeps_hp_that_the_gm_sets_and_takes_no_others_to_another_game(start):
    play = start()
    play.party.start_in("coc7")
    put(play, con="70")
    play.party.start_in("dnd5e")
    assert play.situation.someone.all_figures["max_hp"] == 30
    play.party.start_in("coc7")
    put(play, max_hp="30")
    play.close()
    someone = start().situation.creature(SOMEONE)
    assert [someone.all_figures[name] for name in ("hp", "max_hp", "percentile_con")] == [30, 30, 70]


def test_damage_is_refused_as_a_fall_is_while_major_exceeds_severe(play):
    one_of(play, "daggerheart", "6", "12", "4")
    with pytest.raises(InputError, match="Major may not exceed Severe"):
        play.health.damage(play.health.victims(), 5)
    assert row(play) == ("0/6", [])


def test_hit_points_are_marked_and_cleared_in_daggerheart(play):
    id, (track,) = one_of(play, "daggerheart", "1/6"), play.health.sheet.tracks
    for typed, shown in (("+2", "3/6"), ("-1", "2/6"), ("4/7", "4/7"), ("0", "0/7"), ("+9", "7/7")):
        play.health.type_track(id, track, typed)
        assert row(play)[0] == shown
    with pytest.raises(InputError, match="Hit Points marked takes a whole number from 0 to 7"):
        play.health.type_track(id, track, "8")
    play.health.rest()
    play.health.damage(play.health.victims(), 14)
    assert row(play) == ("3/7", ["Assumes Major 7, Severe 14"])


def test_stamina_goes_first_and_is_healed_apart_in_starfinder(play):
    id, (hp, stamina) = one_of(play, "starfinder", "20", "8"), play.health.sheet.tracks
    for track, typed, shown in ((hp, "-10", "18/20 · 0/8"), (stamina, "+30", "18/20 · 8/8"), (hp, "+1", "19/20 · 8/8")):
        play.health.type_track(id, track, typed)
        assert row(play)[0] == shown
    with pytest.raises(InputError, match="Stamina may not exceed Max Stamina"):
        play.health.type_track(id, stamina, "9")


def test_a_monster_that_is_knocked_out_does_not_die_of_standing_up(play):
    play.party.start_in("starfinder")
    play.roster.add_monsters(play.roster.offer("drone", "2"))
    fall(play, 5, height="10", surface="yielding")
    play.health.clear([play.situation.party[0].id], "prone")
    assert row(play) == ("0/2 · 0/0", ["Down"])


def test_draw_steel_speaks_of_stamina(play):
    id = one_of(play, "draw-steel", "21")
    with pytest.raises(InputError, match="Stamina may not exceed Max Stamina"):
        play.health.type_track(id, play.health.sheet.tracks[0], "22")
    fall(play, height="55")
    assert "21 → −1 Stamina" in play.log.page(LogFilter())[0].result


def test_healing_ends_dying(play):
    one_of(play, "dnd4e", "20")
    fall(play, 25, height="30")
    assert row(play) == ("−5/20", ["Down", "Prone", "Dying"])
    play.health.heal(play.health.patients(), 12)
    assert row(play) == ("12/20", ["Prone"])


def test_an_investigator_who_is_knocked_out_makes_no_jump_roll(play):
    one_of(play, "coc7", "12", "50", "99")
    fall(play, 100, 6, 100, height="10")
    fall(play, 6)
    assert row(play) == ("0/12", ["Down", "Major wound", "Knocked out", "Prone", "Dying", "Jump 99"])


def test_a_d20_score_is_never_an_investigators_con(play):
    play.tabs.show("coc7")
    assert (figure(play, "con")[0], play.situation.snapshot(play.tabs.system).values["con"]) == (14, 50)


def test_dragonbane_is_in_metres_and_the_next_party_is_not(play):
    play.party.start_in("dragonbane")
    assert (str(play.situation.height), play.situation.units) == ("9 m", Units.METRES)
    with pytest.raises(InputError, match="Dragonbane measures in metres"):
        play.set_units(Units.FEET)
    play.party.start_in("ose")
    assert (str(play.situation.height), play.situation.units) == ("30 ft", Units.FEET)


def test_a_creature_brings_its_own_save_to_the_falling_block(play):
    id = one_of(play, "ose", "20")
    play.editing.set_figure(id, "petrification_save", 12)
    play.hazards.call_up(*play.hazards.published(play.tabs.system, 1))
    fall(play, 12)
    play.scene.bring_back()
    fall(play, 11, 7)
    assert figure(play, "hp") == [13]


MAGAZINE = ["phb", "gygax", "parker"]


@pytest.mark.parametrize(
    ("game", "rules"),
    [("ose", ["ose", *MAGAZINE]), ("draw-steel", ["draw-steel", *MAGAZINE]), ("swade", ["swade"]),
     ("daggerheart", ["daggerheart"])],
)  # fmt: skip
def test_compare_opens_with_the_game_and_where_it_has_hit_points_the_magazine(play, game, rules):
    play.party.start_in(game)
    assert list(play.compared.contenders(None)) == rules


def test_compare_has_the_games_house_rules_and_any_other_on_request(play, home):
    (home / "rules").mkdir(exist_ok=True)
    for base in ("ose", "dnd5e"):
        (home / "rules" / f"{base}.toml").write_text(f'format = 2\nname = "On {base}"\nbase = "{base}"\ncap = "5d6"\n')
    play.saving.reload_rules()
    play.party.start_in("ose")
    play.pins.add_only(["coc7"])
    assert list(play.compared.contenders(None)) == ["ose", "house:ose", *MAGAZINE, "coc7"]


@pytest.mark.parametrize(
    ("game", "rule", "said"),
    [
        ("ose", "parker", ""),
        ("ose", "swade", "Toughness 5, Vigor die 6 stand in. Its HP are left out."),
        ("ose", "daggerheart", "Its 8 HP stand in for Hit Points to mark. Major 7, Severe 14 stand in."),
        ("ose", "starfinder", "Stamina 0 stands in."),
        ("ose", "coc7", "CON 50 stands in."),
        ("swade", "phb", "HP 30 stands in."),
        ("daggerheart", "phb", "Its 8 Hit Points to mark stand in for HP."),
        ("draw-steel", "parker", "Its 8 Stamina stand in for HP. Dex 10 stands in."),
        ("starfinder", "phb", "Its Stamina is left out."),
    ],
)
def test_compare_says_what_stands_in(play, game, rule, said):
    party_of(play, game, Ada=8)
    play.pins.add_only([rule])
    assert play.compared.contenders(play.situation.focus)[rule].stand_ins == said


@pytest.mark.parametrize(("vigor", "wild", "after"), [(3, 2, (2, True)), (1, 4, (1, True)), (8, 1, (0, False))])
def test_soak_can_be_chosen_after_the_roll(play, vigor, wild, after):
    id = one_of(play, "swade", "5")
    play.editing.set_figure(id, "vigor", 10)
    put(play, height="12")
    throw(play, 4, 4, 3)  # 3d6+3 comes to 14, which is two raises
    play.roller.amend([0], "soak", True)
    for face in (vigor, wild):
        play.roller.give(str(face))
    play.roller.apply()
    assert (figure(play, "wounds")[0], figure(play, "shaken")[0]) == after


@pytest.mark.parametrize(("con", "rounds"), [("2", 3), ("-3", 1)])
def test_a_death_timer_is_rolled_and_counted_down(play, con, rounds):
    def offered():
        figures = play.situation.party[0].all_figures
        return {each.label: each for each in play.health.sheet.rolls_to_live if each.applies(figures)}

    id = one_of(play, "shadowdark", "9", con)
    assert offered() == {}
    fall(play, 15, height="30")
    play.roller.chance = lambda ask: ask.showing(1)
    play.health.record(id, offered()["Roll its death timer"])
    for _ in range(rounds):
        assert figure(play, "dead") == [False] and "Roll its death timer" not in offered()
        play.health.record(id, offered()["Count its timer down a round"])
    assert figure(play, "dead") == [True]


@pytest.mark.parametrize("game", ["old-school", "ose", "bfrpg", "adnd2e", "osric"])
def test_an_old_school_save_needs_a_number_and_has_no_dc(play, game):
    one_of(play, game, "20")
    put(play, avoid="14", extra="1d6 poison", extra_dc="14")
    summary = answer_on(play, play.tabs.system).summary
    play.roller.roll()
    play.roller.dismiss()
    (entry,) = play.log.page(LogFilter())
    assert "d20 ≥ 14" in (answer := as_text(play.tabs.system, summary)) and "DC" not in answer
    for said in (play.hazards.describe(play.hazards.unsaved().setup), entry.title):
        assert "needs 14" in said and "DC" not in said
    assert "DC" not in entry.working
