import numpy as np
import pytest

from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.units import Units
from fallgui.report.prep import height_text, party_chart, reaching_sentence, suffers, within_sentence
from tests.systems.support import BY_ID, given

PHB = BY_ID["phb"]


@pytest.mark.parametrize(
    ("sentence", "limit", "height", "expected"),
    [
        (within_sentence, 0.1, 79, "Up to 79 ft, the chance that anyone goes down stays under 10%."),
        (within_sentence, 0, 59, "Up to 59 ft, the chance that anyone goes down is 0%."),
        (within_sentence, 0.07, None, "The chance that anyone goes down never passes 7%, up to 10,000 ft."),
        (within_sentence, 0.005, -1, "Even with no fall, the chance that anyone goes down is over 0.5%."),
        (reaching_sentence, 0.5, 90, "At 90 ft, the chance that anyone goes down first reaches 50%."),
        (reaching_sentence, 1, None, "The chance that anyone goes down never reaches 100%, up to 10,000 ft."),
    ],
)
def test_sentences(sentence, limit, height, expected):
    assert sentence(PHB, "down", limit, height) == expected


def test_a_result_that_the_game_lacks_still_has_words():
    assert [suffers(PHB, result) for result in ("stunned", "prone")] == ["is stunned", "falls prone"]


def test_a_height_is_in_each_games_own_conversion():
    shown = [height_text(BY_ID[id], 79, units) for id in ("phb", "gurps") for units in Units]
    assert (shown, height_text(PHB, None)) == (["79 ft", "23.7 m", "79 yd", "79 m"], "never")


@pytest.mark.parametrize(("units", "ten_feet"), [(Units.FEET, 10), (Units.METRES, 3)])
def test_anyone_is_at_least_one_of_them_on_separate_rolls(units, ten_feet):
    chart = party_chart(PHB, [("Four", given("phb", hp=4)), ("Six", given("phb", hp=6))], "down", units, PlanCache())
    found = {each.name: each.y[np.isclose(each.x, ten_feet)][0] for each in chart.series}
    assert found == pytest.approx({"Anyone": 100 * 7 / 12, "Four": 50, "Six": 100 / 6})
    assert not np.signbit(chart.series[0].y).any()  # or a CSV shows -0


def test_a_crowd_shows_only_anyone():
    chart = party_chart(PHB, [("Orc", given("phb"))] * 9, "dead", Units.FEET, PlanCache())
    assert [each.name for each in chart.series] == ["Anyone"]
