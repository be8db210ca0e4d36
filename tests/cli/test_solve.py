import pytest

from tests.cli.shell import data, output, refusal

PARTY = """Name,HP,Max HP,Dex,Con,Level,Size
Zanna,32,32,14,14,5,Small
Riswynn,43,43,17,14,5,Medium
Merric,41,50,14,15,5,Small
Éowyn Müller,38,38,18,14,5,Medium
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text(PARTY, encoding="utf-8")
    (tmp_path / "down.csv").write_text("Name,HP,Max HP\nDown,0,10\n")
    (tmp_path / "novice.csv").write_text("Name,HP,Level\nNovice,10,3\n")
    (tmp_path / "ours.toml").write_text('format = 1\nname = "Ours"\nstep = "5 ft"\ndice = "1d8"\n')


@pytest.mark.parametrize(
    ("question", "height"),
    [
        ("dnd5e --chance down --at-most 10%", 79),
        ("pf2e --chance down --at-most 0%", 63),
        ("gygax --chance dead --at-most 1%", 39),
        ("dnd5e --at-most 0.1", 79),
        ("dnd5e --at-most 100%", None),
        ("dnd5e --at-most 0% --resistant", 109),  # 11d6 is the first that can make 64
        ("dnd5e --chance dead --at-most 0% --resistant", None),
        ("pf2e --at-least 100%", 64),
        ("pf2e --at-least 0%", 0),
        ("ours.toml --at-most 0%", 19),
    ],
)
def test_heights(question, height, home):
    assert data(f"solve {question} --party party.csv") == {"height": height}
    assert not home.exists()


def test_a_limit_that_is_passed_at_0_is_minus_one():
    assert data("solve phb --party down.csv --chance down --at-most 10%") == {"height": -1}


def test_the_answer_is_a_sentence():
    sentence = "Up to 79 ft, the chance that anyone goes down stays under 10%.\n"
    assert output("solve dnd5e --party party.csv --chance down --at-most 10%") == sentence


@pytest.mark.parametrize(
    ("question", "named"),
    [
        *(
            (f"{id} --party party.csv --at-most 10%", "no damage by height")
            for id in ("ramming", "physics", "firearms")
        ),
        *((f"phb --party party.csv --at-most={limit}", "--at-most") for limit in ("101%", "-1%", "10", "nan", "%", "")),
        ("phb --party party.csv", "--at-most"),
        ("phb --party party.csv --at-most 1% --at-least 2%", "--at-least"),
        ("phb --party party.csv --at-most 1% --chance sad", "--chance"),
        ("phb --party party.csv --at-most 1% --resistant", "--resistant"),
        ("phb --party missing.csv --at-most 1%", "missing.csv"),
        ("phb --at-most 1%", "--party"),
        ("dnd5e --party novice.csv --at-most 1% --reaction slow-fall", "Novice: Slow Fall"),
    ],
)
def test_bad_input_is_named(question, named):
    assert named in refusal(f"solve {question}")


def test_a_flag_stands_in_only_for_a_figure_that_the_file_leaves_out(tmp_path):
    (tmp_path / "monk.csv").write_text("Name,HP\nMonk,5\n")
    slow = "solve dnd5e --at-most 0% --reaction slow-fall --level 20 --party"
    assert data(f"{slow} monk.csv") == {"height": 179}  # 18d6 is the first that can make 105
    assert data(f"{slow} party.csv") == {"height": 99}  # at her own level 5, Zanna needs 57, from 10d6


def test_the_solver_takes_a_games_own_figures_and_conditions(tmp_path):
    party = tmp_path / "posse.csv"
    # Each 4 yd deals at least 2, so 20 yd must shake Toughness 9, and 16 yd must shake Toughness 8.
    command = f"solve swade --party '{party}' --chance shaken --at-least 100%"
    party.write_text("Name,Toughness,Wounds\nRed,9,0\nGabe,,0\n")
    assert [data(f"{command} --toughness {toughness}")["height"] for toughness in (12, 8)] == [20, 16]
    assert "wounded" in refusal(f"solve swade --party '{party}' --chance bored --at-least 100%")


@pytest.mark.parametrize("command", ["solve dnd5e --at-most 10%", "sheet swade dnd5e --output never.pdf"])
def test_a_party_without_hit_points_is_refused_by_a_game_that_needs_them(tmp_path, command):
    (party := tmp_path / "posse.csv").write_text("Name,Toughness\nRed,9\n")
    assert '"Red" has no HP, which dnd5e needs' in refusal(f"{command} --party '{party}'")


def test_a_files_columns_set_a_monk_a_choice_and_who_is_left_out(tmp_path):
    def first_hurt(columns, *rows):
        (file := tmp_path / "party.csv").write_text("\n".join((f"Name,HP,Level,{columns}", *rows)))
        return data(f"solve dnd5e --party '{file}' --chance prone --at-least 100%")["height"]

    assert first_hurt("dnd5e.reaction", "Mei,99,4,slow-fall") is None  # 20d6 can be 20
    assert first_hurt("dnd5e.reaction,dnd5e.monk_level", "Mei,99,4,none,4") == 10
    assert first_hurt("dnd5e.feather_fall", "Pip,99,1,on") == 610
    assert first_hurt("dnd5e.feather_fall,dnd5e.dead", "Pip,99,1,on,", "Aldous,99,1,,on") == 610
    assert first_hurt("dnd5e.resistant", "Korg,99,1,on") == 20
