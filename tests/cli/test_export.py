import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from fallgui.campaign.campaign import Campaign
from tests.campaign.scenes import FILE, FIXTURES, hurt, sql
from tests.cli.shell import data, output, refusal

BACKUP = FIXTURES / "backup-format-1.fallgui"


def files(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def test_a_backup_of_format_1():
    found = data(f"export '{BACKUP}'")
    assert [party["name"] for party in found["parties"]] == ["Sample party", "Thursday"]
    mei, korg = found["parties"][1]["creatures"]
    assert (mei["name"], mei["monk_level"], korg["hp"], korg["max_hp"]) == ("Mei", 7, 85, 100)
    assert "monk_level" not in korg
    assert [(each["name"], each["note"], each["system"]) for each in found["hazards"]] == [
        ("Chasm", "No bottom in sight", "dnd35"), ("Sea cliff", "", "dnd35"), ("Well", "", "dnd35"),
        ("Moat", "", "house:ours"),
    ]  # fmt: skip
    assert [(each["title"], each["applied"]) for each in found["log"]] == [
        ("Mei, Korg · 60 ft", True),
        ("Mei, Korg · 200 ft", False),
    ]
    assert found["rules"] == ["ours.toml"]
    assert "Korg, 85/100 HP" in output(f"export '{BACKUP}'")


def test_a_data_folder_of_format_1_is_left_as_it_is(home):
    (home / "rules").mkdir(parents=True)
    shutil.copyfile(FIXTURES / "campaign-format-1.sqlite3", home / FILE)
    shutil.copyfile(FIXTURES / "house-rule-format-1.toml", home / "rules" / "ours.toml")
    before, found = files(home), data(f"export '{home}'")
    assert [each["name"] for each in found["parties"][1]["creatures"]] == ["Éowyn O'Brien", "<b>Bob</b>"]
    assert (found["log"][0]["working"], found["rules"]) == ("Damage: 3d6 [4 2 5] = 11", ["ours.toml"])
    assert files(home) == before


def test_an_open_campaign_has_its_latest_roll(home):
    with closing(Campaign(home)) as campaign:
        hurt(campaign, "Just now", Zanna=5)
        found = data(f"export '{home}'")
    assert (found["log"][0]["title"], found["parties"][0]["creatures"][0]["hp"]) == ("Just now", 27)


def test_creatures_are_as_party_gives_them(tmp_path):
    (tmp_path / "p.csv").write_text(
        "Name,HP,Max HP,Dex,Con,Level,Size,dnd5e.reaction\nMei,52,52,18,10,7,medium,slow-fall"
    )
    (listed,), stored = data(f"party '{tmp_path / 'p.csv'}'"), data(f"export '{BACKUP}'")["parties"][1]["creatures"][0]
    assert listed | {"own": None} == stored | {"own": None}


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda file: file.unlink(), "not a data folder"),
        (lambda file: file.write_bytes(b""), "empty"),
        (lambda file: file.write_text("Name,HP\n" * 100), "not a database"),
        (lambda file: sql(file, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_what_cannot_be_read_is_refused_and_left_alone(home, spoil, says):
    Campaign(home).close()
    spoil(home / FILE)
    before = files(home)
    assert says in refusal(f"export '{home}'")
    assert files(home) == before


def test_piped_output_is_utf_8_whatever_the_system_would_use():
    command = [sys.executable, "-m", "fallgui", "roll", "phb", "--hp", "3", "--rolls", "10"]
    ran = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert "3 → −7 HP" in ran.stdout.decode()


def test_a_reader_that_has_left_is_no_error():
    command = [sys.executable, "-m", "fallgui", "export", BACKUP, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_wounded_creature_is_exported_with_both_its_tracks(campaign, home):
    campaign.edit("Hurt", [1], lambda zanna: zanna.with_figures({"wounds": 2, "shaken": True}))
    assert "  Zanna, 32/32 HP, 2/3 wounds\n" in output(f"export '{home}'")
    zanna = data(f"export '{home}'")["parties"][0]["creatures"][0]
    assert (zanna["hp"], zanna["wounds"], zanna["shaken"]) == (32, 2, True)
