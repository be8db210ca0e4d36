"""Five characters, typed in at one line each, against the oracle. Their flags and the traps are from the SRDs."""

import pytest

from tests.play.table import call_up, chances, put, typed_in
from tests.systems.defence_oracles import ends

LINES = (
    "Korg, 75, half-orc barbarian 7, 14, 16",
    "Mei, 52, human monk 7, 18, 14",
    "Dain, 40/67, dwarf fighter 7, 8, 16",
    "Pip, 21/45, halfling rogue 7, 18, 12",
    "Wren, 18/37, elf wizard 7, 14, 13",
)
# At level 7, proficiency is +3.
FLAGS = (
    "hp=75 dex_save=2 con_save=6 advantage=dex relentless=on",
    "hp=52 dex_save=7 con_save=2 monk_level=7 evasion=on",
    "hp=40 max_hp=67 dex_save=-1 con_save=6 poison_resistant=on advantage=poisoned",
    "hp=21 max_hp=45 dex_save=7 con_save=1 evasion=on",
    "hp=18 max_hp=37 dex_save=2 con_save=1",
)
SPIKES = "height=10 extra=2d10 extra_type=piercing"
VENOM = "extra2_type=poison extra2_save=con"
TRAPS = {
    "Hidden pit": "height=30",
    "Spiked pit": "height=30 extra=3d8 extra_type=piercing",
    "Collapsing roof": "extra=4d10 extra_type=bludgeoning extra_dc=15",
    "Rolling stone": "avoid=15 extra=10d10 extra_type=bludgeoning",
    "Falling net": "extra_dc=12 extra_leaves=restrained",
    "Fire-casting statue": "extra=4d10 extra_type=fire extra_dc=15",
    "Poisoned darts": "extra=2d6 extra_type=poison extra_dc=13 extra_saved=none extra_times=1d3",
    "Poisoned needle": "extra=2d10 extra_type=poison extra_save=con extra_dc=13 extra_leaves=poisoned",
    "Spiked pit (2014)": SPIKES,
    "Poisoned spiked pit (2014)": f"{SPIKES} {VENOM} extra2=4d10 extra2_dc=13 extra2_follows=on",
    "Collapsing roof (2014)": "extra=4d10 extra_type=bludgeoning extra_dc=15",
    "Fire-breathing statue (2014)": "extra=4d10 extra_type=fire extra_dc=13",
    "Poison needle (2014)": f"extra=1 {VENOM} extra2=2d10 extra2_dc=15 extra2_saved=full extra2_leaves=poisoned",
    "Something dropped (setback)": "extra=2d10 extra_type=bludgeoning extra_dc=10",
    "Something dropped (dangerous)": "extra=4d10 extra_type=bludgeoning extra_dc=12",
    "Something dropped (deadly)": "extra=10d10 extra_type=bludgeoning extra_dc=16",
}


def flags_in(text):
    return dict(each.split("=") for each in text.split())


def test_every_trap_of_the_library_is_here(play):
    assert {each.name for each in play.hazards.published(play.tabs.system, 7)} == TRAPS.keys()


@pytest.mark.parametrize("edition", ["2024", "2014"])
@pytest.mark.parametrize("trap", TRAPS)
def test_each_has_the_oracles_odds(play, trap, edition):
    korg, *_ = typed_in(play, *LINES)
    put(play, edition=edition)
    theirs = [flags_in(each) for each in FLAGS]
    if edition == "2014":
        theirs[2]["advantage"] = "poisoned,poison"
        play.editing.toggle(korg, "raging")  # so that he is tried both ways
        theirs[0]["raging"] = "on"
    call_up(play, trap)
    now, system = play.events.snapshot, play.tabs.system
    for creature, own in zip(play.situation.party, theirs, strict=True):
        wanted = ends("dnd5e", {"height": "0", "edition": edition} | flags_in(TRAPS[trap]) | own)["faller"]
        mean = system.odds(creature.inputs(system, now.scene))["faller"].damage.mean
        assert mean == pytest.approx(float(sum(each.damage * each.chance for each in wanted))), creature.name
        shown = chances(play, creature)
        for result in ("down", "dead", "poisoned", "restrained"):
            chance = sum(each.chance for each in wanted if result in each.conditions)
            assert shown.get(result, 0) == pytest.approx(float(chance), abs=1e-9), (creature.name, result)
