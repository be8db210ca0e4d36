import pytest

from fallgui.core.dice.notation import read_dice
from fallgui.core.dice.pools import D20, Pool, d
from fallgui.core.dice.sources import Ask, Script, ThrowNeeded, Tray, by_chance, throw
from fallgui.core.errors import InputError

SAVE = Ask("Save", D20)
DAMAGE = Ask("Damage", Pool(3, 6), d(3))


@pytest.mark.parametrize(("pool", "faces"), [(Pool(500, 6), range(1, 7)), (Pool(500, 5, lowest=0), range(5))])
def test_chance_shows_every_face_and_no_other(pool, faces):
    throw = by_chance(1)(Ask("Damage", pool))
    assert (set(throw.faces), len(throw.faces), throw.total) == (set(faces), 500, sum(throw.faces))


def test_a_script_gives_its_totals_in_order_and_then_asks():
    script = Script([20, 3])
    assert (script(SAVE).total, script(DAMAGE).total) == (20, 3)
    with pytest.raises(ThrowNeeded) as needed:
        script(DAMAGE)
    assert needed.value.ask == DAMAGE


@pytest.mark.parametrize("total", [2, 19])
def test_an_impossible_total_is_refused(total):
    with pytest.raises(InputError, match="from 3 to 18"):
        Script([total])(DAMAGE)


def test_a_tray_does_not_reroll():
    tray = Tray(Script([1, 2]))
    runs = [[source(SAVE).total, source(SAVE).total] for source in (tray.dice_of("Zanna"), tray.dice_of("Zanna"))]
    assert runs == [[1, 2], [1, 2]]


@pytest.mark.parametrize(("shared", "second"), [(True, [2, 10]), (False, [2, 11])])
def test_a_tray_may_share_damage_but_never_checks(shared, second):
    tray = Tray(Script([1, 10, 2, 11]), shared=shared)
    runs = [[source(SAVE).total, source(DAMAGE).total] for source in (tray.dice_of("Zanna"), tray.dice_of("Merric"))]
    assert runs == [[1, 10], second]


@pytest.mark.parametrize(
    ("text", "rolls", "worth"),
    [
        ("2d20kh1", [5, 17], 17), ("2d20kl1", [5, 17], 5), ("4d6kh3", [1, 4, 2, 6], 12), ("8d6/2", [27], 13),
        ("2d6xkh1", [6, 1, 5], 7), ("2(1d6/2)", [3, 5], 3), ("-1d6/2", [5], -2), ("1d2x", [2] * 11, 22),
    ],
)  # fmt: skip
def test_what_a_pool_is_worth(text, rolls, worth):
    script = Script(rolls)
    assert (throw(script, Ask("Damage", read_dice(text).pools[0])), script.unused) == ((worth, tuple(rolls)), [])
