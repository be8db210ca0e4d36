"""All that the GM can see of the state, as values that can be compared."""

from fallgui.campaign.log import LogFilter
from fallgui.core.errors import InputError
from tests.play import table


def or_refusal(ask, *arguments):
    try:
        return ask(*arguments)
    except InputError as error:
        return str(error)


def lasting(play):
    """What is stored for the open party."""
    situation, tabs, system, played = play.situation, play.tabs, play.tabs.system, play.tabs.played
    return {
        "parties": (play.campaign.party, dict(play.campaign.parties)),
        "creatures": situation.party,
        "someone": situation.someone,
        "who falls": (situation.focus.id, situation.fallers(system)),
        "targets": {id: situation.aimed_at(each) for id, each in played.items()},
        "hazards": [(each, play.hazards.describe(each.setup)) for each in play.hazards.saved],
        "log": play.log.page(LogFilter()),
        "tabs": (tabs.open, tabs.current, system.id, tabs.falling_system.id),
        "scenes": {id: situation.scene(each) for id, each in played.items()},
        "height": situation.height,
        "units": (situation.units, situation.chosen_units),
        "one roll for all": play.events.snapshot.shared,
    }


def everything(play):
    """With what ends when the window closes."""
    current, history = play.current, play.history
    return lasting(play) | {
        "form": play.events.snapshot.values,
        "hazard's name": play.events.snapshot.hazard,
        "roll": (current.roll, current.asking, current.applied, current.can_apply),
        "undo": ([each.label for each in history.done], [each.label for each in history.undone]),
    }


def odds(play):
    """Less the caption, since the name of a hazard that was called up is not kept."""
    system = play.tabs.system
    return {
        "who can fall": play.party.who_falls(play.events.snapshot),
        "answer": or_refusal(lambda: table.answer_on(play, system)[:2]),
        "rows": [or_refusal(table.chances, play, each) for each in play.situation.party],
    }


def apart_from_the_roll(play):
    """Closing a roll can log it, and ends its choices, which are kept with the creatures and the scenes."""
    kept = {name: lasting(play)[name] for name in ("parties", "hazards", "tabs", "height", "units")}
    return kept | {"creatures": [each.without_choices() for each in play.situation.party]}


def of_every_party(play):
    """It ends in the party that it began in."""
    first, found = play.campaign.party.id, {}
    for id in (first, *(id for id in play.party.names if id != first)):
        play.party.open(id)
        found |= {f"{name} of party {id}": value for name, value in (lasting(play) | odds(play)).items()}
    play.party.open(first)
    return found


def assert_same(before, after, what):
    changes = [f"{key}:\n  {before.get(key)}\n  {after.get(key)}" for key in before if before[key] != after.get(key)]
    assert before == after, f"{what} changed " + "\n".join(changes)
