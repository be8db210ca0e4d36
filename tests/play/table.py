"""Short ways to play on the state alone."""

from collections import namedtuple

from fallgui.play.odds import caption, names
from fallgui.report.badges import badges_of, threats_of


def put(play, **texts):
    for name, value in play.tabs.system.read(texts).items():
        play.set_input(play.tabs.system, name, value)
        play.settle()


def ask_one_by_one(play):
    """Starts a roll that asks for each die as the rule comes to it, and not for the saves first."""
    play.roller.ask_for_dice()
    if play.current.wants_saves:
        play.current.wants_saves = []
        play.roller.go_on(play.current.roll)


def throw(play, *totals):
    ask_one_by_one(play)
    for total in totals:
        play.roller.give(str(total))
    assert (play.current.asking, play.current.problem) == (None, "")


def figure(play, name):
    return [each.all_figures[name] for each in play.situation.party]


def keep(play, **texts):
    """Changes the highlighted creature's sheet, through the tab."""
    put(play, **texts)
    play.editing.keep_what_if(play.situation.focus.id)


def party_of(play, game, **creatures):
    play.party.start_in(game)
    for name, figure in creatures.items():
        play.roster.add_character(name, str(figure))
    return [each.id for each in play.situation.party]


def typed_in(play, *lines, game="dnd5e"):
    """Starts a party from lines such as "Vex, 45, dwarf rogue 7, 18, 12", and returns the ids."""
    play.party.start_in(game)
    for name, figure, background, *essentials in (line.split(", ") for line in lines):
        play.roster.add_character(name, figure, *essentials, background=background)
    return [each.id for each in play.situation.party]


def call_up(play, name):
    """Calls up a published hazard, at the party's level."""
    hazards = play.hazards
    published = hazards.published(hazards.libraries()[0], hazards.level)
    hazards.call_up(next(each for each in published if each.name == name))


def fall(play, *totals, **scene):
    put(play, **scene)
    throw(play, *totals)
    play.roller.apply()
    assert play.current.applied


Shown = namedtuple("Shown", "summary names caption")


def answer_on(play, system):
    """The whole answer that a tab shows."""
    now = play.situation.snapshot(system)
    return Shown(play.odds.summary(now.crowd), names(now), caption(now))


def chances(play, creature):
    """Those on a creature's row."""
    odds = play.odds.of(play.events.snapshot, play.situation.creature(creature.id))
    return odds.chances if odds else {}


def badges(play, creature):
    """The words on a creature's row, in the present scene."""
    system = play.tabs.row_system
    threats = threats_of(system, play.situation.scene(system))
    return [each.text for each in badges_of(creature, system, play.health.sheet, threats)]
