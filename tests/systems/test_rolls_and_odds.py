"""A roll and the odds cannot disagree, in any system that is registered or that ships as a house rule."""

import random
from contextlib import suppress

import pytest

from fallgui.campaign.rule_files.starters import starters
from fallgui.core.errors import InputError
from fallgui.systems.games import SYSTEMS
from fallgui.systems.house.system import as_system
from tests.systems.agreement import check_rolls_against_odds
from tests.systems.support import everyday

EVERY = [
    each
    for each in (*SYSTEMS.values(), *(as_system(rule, rule.name) for rule in starters("dnd5e")))
    if each.deals_damage
]


def some_inputs(system, chance):
    while True:
        wanted = [each for each in system.declared.values() if each.is_height or chance.random() < 0.5]
        with suppress(InputError):
            return system.given(**{each.name: everyday(each, chance) for each in wanted})


@pytest.mark.parametrize("system", EVERY, ids=lambda system: system.id)
def test_rolls_come_out_as_often_as_the_odds_say(system):
    chance = random.Random(system.id)
    for _ in range(8):
        check_rolls_against_odds(system, some_inputs(system, chance), rolls=300)
