import pytest

from tests.cli.shell import data, output, refusal
from tests.qt.sheets.pdfs import Printed


def test_the_library_is_listed_by_game_and_level():
    listed = {(each["system"], each["id"]) for each in data("hazards")}
    assert {("dnd5e", "rolling-stone"), ("dnd35", "cave-in"), ("pf2e", "drowning-pit")} <= listed
    assert "Spiked pit: 120 ft, 13d8 piercing" in output("hazards dnd5e --level 17")
    assert output("hazards authentic").split()[:2] == ["authentic", "dropped-object"]
    assert "no library" in output("hazards gurps")
    assert "--level" in refusal("hazards --level 61")


def test_any_other_flag_wins_over_the_library():
    assert data("odds dnd5e --height 50 --hazard spiked-pit --extra 1d4")["dice"] == "5d6+1d4"
    assert data("odds dnd5e --hazard Spiked-Pit --extra none")["dice"] == "1d6"
    assert data("odds dnd35 --hazard spiked-pit --no-spikes --avoid none")["victims"]["faller"][
        "mean"
    ] == pytest.approx(7)


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("dnd5e --hazard nowhere", "spiked-pit"),
        ("gurps --hazard pit", "no library"),
        ("dnd5e --hazard", "--hazard"),
        ("dnd5e --extra sharp", "--extra: "),
        ("dnd5e --extra 1d6 --extra-type sharp", "slashing, thunder or other"),
        ("dnd35-object --extra 1d6", "does not take"),
        ("swade --avoid 4", "does not take"),
    ],
)
def test_what_cannot_be_run_is_refused(flags, named):
    assert named in refusal(f"odds {flags}")


def test_the_solver_counts_the_stages_with_each_ones_bonus_and_the_partys_level(tmp_path):
    party = tmp_path / "party.csv"
    party.write_text("Name,HP,Level,Dex\nAl,31,5,30\n")
    solve = f"solve dnd5e --party '{party}' --hazard spiked-pit --at-most 0%"
    assert data(solve) == {"height": 19}  # 3d8 and a d6 reach 30
    assert data(f"{solve} --level 1") == {"height": 29}
    assert data(f"{solve} --avoid 11") == {"height": None}  # +10 cannot fail
    assert data(f"{solve} --avoid 11 --avoid-bonus 0") == {"height": 19}


def test_a_published_hazard_prints_as_a_stat_block(tmp_path, qapp):
    output(f"sheet dnd5e --hazard collapsing-roof --level 5 --output '{tmp_path / 'roof.pdf'}'")
    assert "4d10 DC 15 Dex save for half" in Printed(tmp_path / "roof.pdf").text
