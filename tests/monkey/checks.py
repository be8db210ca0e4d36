"""What must hold whenever the monkey looks."""

import re

from tests.monkey.desktop import Failure

UNSET = {"hp": 30, "max_hp": 30, "temp_hp": 0, "stamina": 0, "max_stamina": 0, "wounds": 0}  # these need not be stored


def check(desktop, seen):
    if desktop.errors:
        raise Failure("There is something in errors.log.")
    if seen["stale"]:
        raise Failure(f"Python holds what Qt may delete at any time: {', '.join(seen['stale'])}.")
    if "shown" in seen:
        check_hp(seen["shown"], {id: UNSET | figures for id, figures in seen["stored"]})


def check_hp(shown, stored):
    if {id for id, _, _ in shown} - stored.keys():
        raise Failure("A creature is shown that is not stored.")
    for id, track, text in shown:
        figures = stored[id]
        numbers = [int(each) for each in re.findall(r"-?\d+", text.replace(",", "").replace("−", "-"))]
        expected = {
            "hp": [figures["hp"], figures["max_hp"], figures["temp_hp"]][: len(numbers)],
            "marked": [figures["max_hp"] - max(figures["hp"], 0), figures["max_hp"]],
            "stamina": [figures["stamina"], figures["max_stamina"]],
            "wounds": [figures["wounds"], *numbers[1:]],
        }[track]
        if numbers != expected:
            raise Failure(f"Creature {id} shows {text} for its {track}, and has {expected} stored.")
