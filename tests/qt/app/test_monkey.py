"""The short run of the monkey, and the checks that it makes."""

import os

import pytest

from tests.monkey.checks import UNSET, check_hp
from tests.monkey.desktop import Failure, missing_programs
from tests.monkey.playing import play


@pytest.mark.skipif(bool(missing_programs()) and not os.environ.get("FALLGUI_NEEDS_X"), reason="needs an X server")
def test_the_real_window_survives_every_game_and_dialog(tmp_path):
    assert play(tmp_path / "desktop", seed=1, actions=1500) >= 1500


@pytest.mark.parametrize(
    ("track", "right", "wrong"),
    [("hp", "−3/1,200 +4", "3/1,200 +4"), ("hp", "−3", "40"), ("marked", "1,200/1,200", "3/1,200")],
)
def test_the_monkey_notices_hp_that_are_not_the_stored_ones(track, right, wrong):
    stored = {7: UNSET | {"hp": -3, "max_hp": 1200, "temp_hp": 4}}
    check_hp([(7, track, right)], stored)
    with pytest.raises(Failure, match="Creature 7 shows"):
        check_hp([(7, track, wrong)], stored)
