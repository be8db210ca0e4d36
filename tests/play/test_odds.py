"""The answer is for everyone who falls, however many."""

import pytest

from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from tests.play.crowds import CROWDS, anyone_down, bring, monsters, percent
from tests.play.table import answer_on, put


def down(play):
    return dict(answer_on(play, play.tabs.system).summary.odds["faller"].chances)["down"]


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("hps", [*CROWDS.values(), range(1028, 28, -1)], ids=[*CROWDS, "a thousand different"])
def test_the_chance_for_anyone_counts_everyone(play, hps, shared):
    bring(play, monsters("Orc", hps))
    play.roller.share(shared)
    put(play, height="60")
    assert down(play) == percent(anyone_down(hps, 6, shared=shared))
    assert answer_on(play, play.tabs.system).summary.remarks == ()


def test_the_averages_and_the_needs_count_everyone(play):
    bring(play, [*monsters("Ogre", [59] * 30), *monsters("Skeleton", [13], bludgeoning="vulnerable", dex=18)])
    put(play, height="20")
    ogre, *_, skeleton = play.situation.fallers(play.tabs.system)
    assert [play.odds.of(play.events.snapshot, each).damage.mean for each in (ogre, skeleton)] == pytest.approx([7, 14])
    assert answer_on(play, play.tabs.system).summary.odds["faller"].damage == ""  # no one average is true of all
    put(play, avoid="12")
    assert [need.roll for need in answer_on(play, play.tabs.system).summary.needs] == ["DC 12"]


def test_a_what_if_is_for_one_of_a_horde_and_not_for_its_like(play):
    bring(play, monsters("Orc", [17] * 40))
    play.roller.share(False)
    play.party.look_at(play.situation.party[30].id)
    put(play, height="30", hp="12")
    assert down(play) == percent(anyone_down([17] * 39 + [12], 3, shared=False))


def test_only_the_first_of_a_horde_splits_its_damage_with_whoever_is_below(play):
    bring(play, [*monsters("Orc", [15] * 30), Creature("Guard", ticked=False)])
    play.scene.aim(play.tabs.system, play.situation.party[-1].id)
    play.roller.share(False)
    put(play, height="20")
    first, *others = play.events.snapshot.crowd.kinds
    assert [len(each.creatures) for each in (first, *others)] == [1, 29]
    one, other = (play.odds.of(play.events.snapshot, each.creatures[0]).damage.mean for each in (first, *others))
    assert one < other == pytest.approx(7)


def test_creatures_that_differ_only_in_what_the_rule_ignores_are_one_kind(play):
    bring(play, [Creature(f"Orc {n}", {"toughness": 2 + n % 9}) for n in range(100)])
    assert [len(kind.creatures) for kind in play.events.snapshot.crowd.kinds] == [1, 99]


def test_a_refusal_names_the_faller_wherever_it_stands(play):
    bring(play, [*monsters("Ogre", [59] * 30), Creature("Odd", {"hp": 9, "max_hp": 5})])
    with pytest.raises(InputError, match=r"^Odd: "):
        answer_on(play, play.tabs.system)
