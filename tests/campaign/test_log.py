import random
from datetime import date, datetime

import pytest

from fallgui.campaign.log import LogFilter, insert_entry
from fallgui.campaign.records import Setup
from fallgui.storage.word_index import index_words
from tests.campaign.scenes import AWKWARD, entry, hurt, sql, titles


def test_an_entry_reads_back_as_it_was_written(campaign, window):
    written = entry(names=("Zanna", "Éowyn"), setup=Setup("dnd5e", {"height": "9 m"}, (1, 2), 3), note="Two\nlines")
    id = campaign.log.add(written)
    assert (window().log.entry(id), campaign.log.entry(id + 1)) == (written._replace(id=id, party=1), None)


@pytest.mark.parametrize(
    ("only", "found"),
    [
        ({}, ["Well", "Cliff", "Pit"]),
        ({"text": "ÉOWYN"}, ["Cliff"]),
        ({"text": "strasse"}, ["Well"]),
        ({"text": "prone pit"}, ["Pit"]),
        ({"text": "gygax"}, ["Cliff"]),
        ({"text": "prone cliff"}, []),
        ({"text": " ".join(map(str, range(2000)))}, []),
        ({"creature": "Zan"}, ["Well"]),
        ({"creature": "Zanna"}, ["Cliff", "Pit"]),
        ({"system": "D&D 5e"}, ["Well", "Pit"]),
        ({"system": "D&D 5e", "creature": "Zanna", "text": "i"}, ["Pit"]),
    ],
)
def test_search_and_filters(campaign, only, found):
    campaign.log.add(entry("Pit", result="prone", names=("Zanna",)))
    campaign.log.add(entry("Cliff", system="Gygax", working="Éowyn", names=("Zanna", "éowyn", "Zanna")))
    campaign.log.set_note(campaign.log.add(entry("Well", names=("Zan",))), "In the Straße")
    assert (titles(campaign, **only), campaign.database.notices) == (found, [])
    assert (campaign.log.creatures(), campaign.log.systems()) == (["Zan", "Zanna", "éowyn"], ["D&D 5e", "Gygax"])


def test_names_are_never_patterns(campaign):
    for name in (*AWKWARD, "Bob", "100 ax"):
        campaign.log.add(entry(name, names=(name,)))
    for name in AWKWARD:
        assert titles(campaign, text=name) == titles(campaign, creature=name) == [name]
    assert titles(campaign, text="%") == titles(campaign, text="_") == ["100%_x"]


def test_pages_neither_skip_nor_repeat_while_the_log_grows(campaign):
    for number in range(10):
        campaign.log.add(entry(str(number), system="Odd" if number % 2 else "Even"))
    first = campaign.log.page(odd := LogFilter(system="Odd"), 3)
    campaign.log.add(entry("11", system="Odd"))
    assert [each.title for each in first] == ["9", "7", "5"]
    assert [each.title for each in campaign.log.page(odd, 3, first[-1].id)] == ["3", "1"]


def test_a_date_range_includes_both_days_whole(campaign):
    times = ["2026-03-13 23:59:59.999", "2026-03-14 00:00", "2026-03-15 23:59:59.999", "2026-03-16 00:00"]
    for time in times:
        campaign.log.add(entry(time, time=datetime.fromisoformat(time)))
    assert [each.title for each in campaign.log.between(date(2026, 3, 14), date(2026, 3, 15))] == times[1:3]
    assert [each.title for each in campaign.log.between(date.min, date.max)] == times


def test_reworking_keeps_the_note_and_leaves_an_applied_roll_alone(campaign):
    id, applied = campaign.log.add(entry(note="Pushed")), hurt(campaign, Zanna=1)
    for each in (id, applied):
        campaign.log.rework(each, entry(result="0 damage", working="Slow Fall"))
    assert campaign.log.entry(id) == entry(result="0 damage", working="Slow Fall", note="Pushed", id=id, party=1)
    assert campaign.log.entry(applied).result == "result"


def test_the_latest_of_a_date_range(campaign):
    for number in range(5):
        campaign.log.add(entry(str(number)))
    assert [each.title for each in campaign.log.between(date.min, date.max, 2)] == ["3", "4"]


def test_the_index_finds_what_a_plain_search_of_every_roll_does(campaign, tmp_path):
    chance, texts = random.Random(6), {}
    rare = ["Öde", "竜", "wyvern", "Straße", "x"]

    def words():
        return " ".join(chance.choices(["pit", "cliff", *rare], [200, 200, 1, 1, 1, 1, 1], k=2))

    def check():
        for asked in (*rare, "VER", "pit cliff", "ö", "pit 竜", "strasse", "nowhere"):
            parts = asked.casefold().split()
            wanted = [title for title, text in texts.items() if all(part in text.casefold() for part in parts)]
            assert titles(campaign, text=asked) == wanted[::-1]
            assert [each.title for each in campaign.log.oldest_first(LogFilter(asked))] == wanted

    ids = []
    for number in range(330):
        texts[str(number)] = words()
        ids.append(campaign.log.add(entry(str(number), system="", result="", working=texts[str(number)])))
    assert sql(campaign.database.path, "SELECT block FROM log_words WHERE words IS NULL") == [(3,)]
    check()
    campaign.log.set_note(ids[5], "A wyvern, and nowhere to land")
    texts["5"] += " A wyvern, and nowhere to land"
    check()
    campaign.back_up(tmp_path / "backup")
    campaign.restore(tmp_path / "backup")
    assert sql(campaign.database.path, "SELECT count(*) FROM log_words WHERE words IS NULL") == [(0,)]
    check()


@pytest.fixture
def thousand(campaign):
    """Ten indexed blocks of rolls, with a wyvern in each."""
    rolls = [entry(f"{'Wyvern' if n % 100 == 50 else 'Roll'} {n}", names=("Zanna",), party=1) for n in range(1000)]

    def fill(connection):
        for each in rolls:
            insert_entry(connection, each)
        index_words(connection)

    campaign.database.write(fill)
    campaign.close()
    return campaign.database.path


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log_words SET words = replace(words, 'wyvern', 'wxvern') WHERE block = 4",
        "UPDATE log_words SET words = substr(words, 1, 40)",
        "UPDATE log_words SET words = (SELECT words FROM log_words WHERE block = 10)",
        "UPDATE log_words SET words = x'ff00fe'",
        "DELETE FROM log_words WHERE block IN (0, 7)",
        "DELETE FROM log_words",
        "DELETE FROM log_names WHERE entry % 2",
    ],
)
def test_a_damaged_index_misses_no_roll(thousand, window, damage):
    sql(thousand, damage)
    for _ in range(2):  # the first search may mend it
        assert titles(window(), text="wyvern", creature="Zanna") == [f"Wyvern {n}" for n in range(950, 0, -100)]


def test_a_search_mends_an_index_that_is_much_damaged(thousand, window):
    sql(thousand, "UPDATE log_words SET words = 'junk'")
    titles(window(), text="wyvern")
    assert sql(thousand, "SELECT count(*) FROM log_words WHERE instr(words, 'wyvern')") == [(10,)]
