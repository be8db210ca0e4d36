"""Short ways to play on a campaign, and to look at its file without the code under test."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from fallgui.campaign.creature import Creature
from fallgui.campaign.log import LogFilter
from fallgui.campaign.records import LogEntry
from fallgui.core.rules.injury import Injury
from fallgui.systems.games import GAMES

FILE = "campaign.sqlite3"
FIXTURES = Path(__file__).parents[1] / "storage" / "fixtures"
SAMPLE = {"Zanna": 32, "Riswynn": 43, "Merric": 41, "Shava": 38}
SHEET = GAMES["dnd5e"].sheet
AWKWARD = ["<b>Bob</b>", "=1+1", "O'Brien", "100%_x"]


def entry(title="A roll", **more):
    return LogEntry(datetime(2026, 3, 14, 20, 15), "D&D 5e", title, "result", "working")._replace(**more)


def named(campaign, name):
    return next(each for each in campaign.creatures.values() if each.name == name)


def hps(campaign):
    return {each.name: each.all_figures["hp"] for each in campaign.creatures.values()}


def titles(campaign, **only):
    return [each.title for each in campaign.log.page(LogFilter(**only))]


def injuries(campaign, **damage):
    hurt = [(named(campaign, name), points) for name, points in damage.items()]
    return {
        each.id: Injury(points, 0, {"hp": hp}, {"hp": hp - points}, frozenset())
        for each, points in hurt
        for hp in [each.all_figures["hp"]]
    }


def hurt(campaign, title="A roll", **damage):
    """Logs a roll and applies it."""
    id = campaign.log.add(entry(title, names=tuple(damage)))
    campaign.apply(id, injuries(campaign, **damage))
    return id


def edit(campaign, name, stat, value):
    campaign.edit(f"Edit {name}", [named(campaign, name).id], lambda each: each.with_figure(stat, value))


def sql(path, statement, *terms):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, terms).fetchall()


@contextmanager
def locked(folder):
    """Another program holds the write lock."""
    with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def creature_of(
    name, hp=30, max_hp=30, temp_hp=0, dex=10, con=10, level=1, size="medium", own=None, ticked=True, id=0, **more
):
    """One with the figures of a d20 game."""
    figures = {"hp": hp, "max_hp": max_hp, "temp_hp": temp_hp, "dex": dex, "con": con, "level": level, "size": size}
    return Creature(name, figures | more, own or {}, ticked, id)


def body(creature):
    return tuple(creature.all_figures[name] for name in ("hp", "max_hp", "temp_hp"))


def delete(campaign, name):
    campaign.delete(f"Delete {name}", [named(campaign, name).id])


def rest(campaign):
    campaign.edit("Full rest", campaign.creatures, lambda each: each.with_figures(SHEET.rested(each.all_figures)))
