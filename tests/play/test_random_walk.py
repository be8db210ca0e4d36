"""Seeded random evenings in every game. FALLGUI_WALKS=500 runs that many seeds, in place of one for each game."""

import os
from contextlib import suppress

import pytest

from fallgui.play.commands.party import GAME_TITLES
from tests.play.same_odds import check_odds
from tests.play.walk import Refused, Walk
from tests.play.walk_actions import ACTIONS, start_a_party

GAMES = list(GAME_TITLES)
SEEDS = int(os.environ.get("FALLGUI_WALKS") or len(GAMES))
SHORT, LONG = 85, 200  # actions in each game's first walk, and in any later one


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_walk(seed, start, tmp_path, record_property):
    walk, steps = Walk(seed, start, tmp_path), SHORT if seed < len(GAMES) else LONG
    actions = [*ACTIONS, *walk.random.choices(list(ACTIONS), list(ACTIONS.values()), k=steps - len(ACTIONS))]
    walk.random.shuffle(actions)
    try:
        start_a_party(walk, GAMES[seed % len(GAMES)])
        for act in actions:
            sent = len(walk.commands)
            with suppress(Refused):
                act(walk)
            if len(walk.commands) > sent:
                walk.counts["odds"] += check_odds(walk.play)
        walk.restart()
    except Exception as error:
        again = f'FALLGUI_WALKS={seed + 1} pytest "tests/play/test_random_walk.py::test_a_walk[{seed}]"'
        error.add_note("\n".join((f"Seed {seed}, after:", *walk.commands, f"To replay it: {again}")))
        raise
    record_property("counts", dict(walk.counts))
    assert walk.counts["odds"]
