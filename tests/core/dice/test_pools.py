import pytest
from hypothesis import given
from hypothesis import strategies as st

from fallgui.core.dice.notation import read_dice
from fallgui.core.errors import InputError
from tests.systems.strategies import seeded


@pytest.mark.parametrize(
    ("text", "echo"),
    [
        ("3d6", "3d6"), ("3D6", "3d6"), ("d20", "1d20"), ("d%", "1d100"), ("3d6 + 1d4 - 2", "3d6+1d4-2"),
        ("3d6+1d4-2", "3d6+1d4-2"), ("3d6 − 2", "3d6-2"), ("2d-1", "2d6-1"), ("4d", "4d6"), ("3dx2", "3d6*2"),
        ("3d×2", "3d6*2"), ("3d6*2", "3d6*2"), ("1d6!", "1d6!"), ("3d6 + 1-5", "3d6+1d5"), ("3d6 + 1–5", "3d6+1d5"),
        ("3d6+1-2d4", "3d6-2d4+1"), ("3d6+5-2", "3d6+3"), ("2d6+1d6", "3d6"), (" 7 ", "7"), ("0", "0"),
        ("d20+1-2", "1d20-1"), ("d20 + 1 - 2", "1d20-1"), ("d20 +1-2", "1d20-1"), ("3d6+2-8", "3d6-6"),
        ("8d6/2", "8d6/2"), ("8d6 / 2 + 1", "8d6/2+1"), ("2d20kh1", "2d20kh1"), ("2D20KL1", "2d20kl1"),
        ("2d20kh", "2d20kh1"), ("4d6k3", "4d6kh3"), ("2d6kh2", "2d6"), ("1d6x", "1d6!"), ("1d6x+2", "1d6!+2"),
        ("1d6x2", "1d6*2"), ("1d6/2+1d6/2", "2(1d6/2)"), ("3(2d20kh1)", "3(2d20kh1)"), ("2(1d6)", "2d6"),
        ("2d20kh1+1d20", "2d20kh1+1d20"), ("1d6/2+1d6", "1d6/2+1d6"), ("1d6+1d6/2", "1d6+1d6/2"),
        ("1000d6", "1000d6"), ("1d1000", "1d1000"), ("100d1000+1d100", "100d1000+1d100"),
    ],
)  # fmt: skip
def test_spellings(text, echo):
    assert str(read_dice(text)) == echo


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "d",
        "fire",
        "3d6+",
        "3d6 2",
        "3d6++2",
        "0d6",
        "1d0",
        "1d1!",
        "3d6*0",
        "3d6/0",
        "3d6+4/2",
        "2d20kh3",
        "2d20kh0",
        "2(1d6",
        "1d6)",
        "1.5d6",
        "1-5",
        "3d6 + 2-8",
        "3d6+1–5",
    ],
)
def test_unreadable_dice_are_refused_with_an_example(text):
    with pytest.raises(InputError, match="such as"):
        read_dice(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1001d6", "1,000 dice"), ("600d6+401d4", "1,000 dice"), ("999999999d6", "1,000 dice"),
        ("1d1001", "1,000 sides"), ("100d1000+1d101", "100,000 possible totals"),
        ("10d1000!", "100,000 possible totals"), ("501(2d6kh1)", "1,000 dice"), ("9d1000kh3", "total is 2,000"),
    ],
)  # fmt: skip
def test_limits_are_named(text, limit):
    with pytest.raises(InputError, match=limit):
        read_dice(text)


def test_dice_are_spaced_for_reading():
    assert read_dice("3d6*2+1d4-2").spaced() == "3d6×2 + 1d4 − 2"


@seeded(400)
@given(st.text() | st.lists(st.sampled_from([*"d%!x*+-− ", "1", "2", "6", "0", "1d6", "+2d4", "999"])).map("".join))
def test_any_text_is_read_or_refused_in_one_line(text):
    try:
        dice = read_dice(text)
    except InputError as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert read_dice(str(dice)) == dice
