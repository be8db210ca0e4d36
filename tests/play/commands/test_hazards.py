from datetime import date

import pytest

from fallgui.campaign.records import Setup
from fallgui.core.units import Quantity, Units
from fallgui.play.odds import caption
from tests.play.table import answer_on, chances, fall, figure, party_of, put, throw


def published(play, name):
    (hazard,) = [
        each for each in play.hazards.published(play.hazards.libraries()[0], play.hazards.level) if each.name == name
    ]
    play.hazards.call_up(hazard)


def test_each_creature_brings_its_own_save_and_defences(play):
    barbarian, rogue, dwarf = party_of(play, "dnd5e", Korg=60, Vex=60, Dain=60)
    play.editing.set_figure(barbarian, "raging", True)
    play.editing.set_figure(rogue, "dex_save", 7)
    play.editing.set_figure(dwarf, "con", 20)
    published(play, "Poisoned spiked pit (2014)")
    # Korg fails both saves, and the dice are 5, 11 and 21. Vex avoids it. Dain falls, and makes his Con save.
    fall(play, 8, 5, 11, 8, 21, 8, 8, 8, avoid="15")
    assert figure(play, "hp") == [60 - 2 - 5 - 21, 60, 60 - 5 - 11 - 10]
    assert figure(play, "prone") == [True, False, True]


def test_a_defence_changed_after_the_roll_keeps_the_dice_and_the_log_applies_it(play):
    party_of(play, "dnd5e", Korg=60)
    published(play, "Spiked pit")
    throw(play, 4, 9)
    play.roller.amend([0], "defences", play.tabs.system.read({"defences": "piercing resistant"})["defences"])
    play.roller.dismiss()
    play.scene.clear_stages(play.tabs.system)
    (entry,) = play.log.between(date.today(), date.today())
    assert "10 ft, 2d8 piercing" in entry.title
    play.roller.apply_logged(entry)
    assert figure(play, "hp") == [52]


def test_plain_damage_has_no_spikes_and_no_save(play):
    party_of(play, "dnd5e", Korg=60)
    put(play, avoid="2", extra="2d8", knocks_prone="on")
    play.health.damage(play.situation.party, 6)
    assert (figure(play, "hp"), figure(play, "prone")) == ([54], [False])


def test_a_published_hazard_is_for_the_partys_level_and_is_saved_as_adjusted(start):
    play = start()
    for id, level in zip(party_of(play, "dnd5e", Al=9, Bo=9), (4, 5), strict=True):
        play.editing.set_figure(id, "level", level)
    published(play, "Spiked pit")
    put(play, extra2="1d4")
    play.hazards.save(play.hazards.unsaved())
    published(play, "Hidden pit")
    assert answer_on(play, play.tabs.system).summary.headline == "3d6"
    play.close()
    play = start()
    (saved,) = play.hazards.saved
    play.hazards.call_up(saved)
    assert (saved.name, answer_on(play, play.tabs.system).summary.headline) == ("Spiked pit", "3d6 + 3d8 + 1d4")


def test_a_published_hazard_keeps_the_edition_and_not_the_river(play):
    party_of(play, "dnd35", Al=9)
    put(play, edition="pf1", surface="water")
    published(play, "Pit")
    scene = play.situation.scene(play.tabs.system)
    assert [scene[name] for name in ("edition", "massive", "surface", "height")] == [
        "pf1",
        False,
        "hard",
        Quantity(20, "ft"),
    ]


def test_in_gurps_a_hazards_number_is_for_a_score_of_10(play):
    (id,) = party_of(play, "gurps", Al=10)
    play.editing.set_figure(id, "dex", 12)
    put(play, height="0", avoid="8", extra="20")
    assert chances(play, play.situation.focus)["down"] == pytest.approx(0.5)


def test_an_object_hits_the_one_who_is_picked_and_is_no_rival_in_compare(play):
    _, second = party_of(play, "dnd35", Al=30, Bo=30)
    play.tabs.show("dnd35-object")
    play.party.choose(second)
    fall(play, 14, weight="400")
    assert figure(play, "hp") == [30, 16]
    assert list(play.compared.contenders(None)) == ["dnd35", "phb", "gygax", "parker"]


def test_the_answer_gives_a_range_where_one_faller_floats(play):
    party_of(play, "dnd5e", Al=30, Bo=30)
    put(play, height="1200")
    play.roller.choose(play.tabs.system, play.situation.party[:1], "feather_fall", True)
    assert ("Falls for", "between 3 and 12 rounds", "") in answer_on(play, play.tabs.system).summary.facts


def test_the_object_tab_follows_the_partys_edition_until_it_is_set(play):
    party_of(play, "dnd35", Al=9)
    dropped = play.rules.systems["dnd35-object"]

    def rules():
        return [play.situation.scene(dropped)[name] for name in ("edition", "massive")]

    play.hazards.set_up(Setup(dropped.id, {}))
    play.tabs.show("dnd35")
    put(play, edition="pf1")
    assert rules() == ["pf1", False]
    play.hazards.set_up(Setup(dropped.id, {}))
    assert rules() == ["pf1", False]
    put(play, edition="3.5")
    assert rules() == ["3.5", True] and play.situation.scene(play.rules.systems["dnd35"])["edition"] == "pf1"


def test_a_hazard_is_named_in_the_answer_and_the_log_until_it_is_changed(play):
    party_of(play, "dnd5e", Al=30)
    play.set_units(Units.METRES)
    published(play, "Spiked pit")
    assert play.scene.chips(play.events.snapshot)[0].text == "Spiked pit"
    play.roller.roll()
    assert play.log.between(date.today(), date.today())[0].note == "Spiked pit"
    put(play, height="6 m")
    assert caption(play.events.snapshot) == "Al falls 6 m"
    assert [each.text for each in play.scene.chips(play.events.snapshot)] == ["2d8 piercing", "To notice"]


def test_an_unconscious_creature_leaves_the_groups_dc_as_it_is_and_is_told_why_it_fails(play):
    first, _ = party_of(play, "dnd5e", Al=30, Bo=30)
    play.editing.set_figure(first, "hp", 0)
    put(play, avoid="12")
    assert answer_on(play, play.tabs.system).summary.needs[0].roll == "DC 12"
    play.roller.roll()
    assert play.current.roll.rolls[0].steps[0].result == "unconscious: failure"
