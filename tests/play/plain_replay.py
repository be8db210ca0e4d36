"""Every creature's tracks, by the manual's arithmetic alone. It must import nothing from fallgui."""

from copy import deepcopy
from typing import NamedTuple

KEPT = (
    *("hp", "max_hp", "temp_hp", "nonlethal", "stamina", "max_stamina"),
    *("wounds", "toughness", "shaken", "monster", "major_threshold", "severe_threshold"),
)
MAXIMA = {"max_hp": "hp", "max_stamina": "stamina"}
STOP_AT_ZERO = ("dnd5e", "pf2e", "ose", "shadowdark", "adnd2e", "dragonbane", "starfinder", "coc7")
HEAL_FROM_ZERO = (*STOP_AT_ZERO, "dnd4e")


class Blow(NamedTuple):
    game: str
    damage: int
    nonlethal: int = 0
    stops_at_zero: bool = False  # by an optional rule or a house rule, where the game itself does not
    drops_to_zero: bool = False  # by a house rule's effect
    armor_slot: bool = False  # these two are Daggerheart's
    massive: bool = False
    holds_on: bool = False  # by Death Ward, or by a save for Undead Fortitude
    relentless: bool = False
    wound_cap: bool = False
    soaked: int = 0


class PlainReplay:
    def __init__(self):
        self.creatures = {}  # by id, in every party
        self._done, self._undone, self._last = [], [], {}

    def add(self, id, figures):
        self.creatures[id] = {name: figures[name] for name in KEPT}

    def type(self, id, name, value):
        creature = self.creatures[id]
        if track := MAXIMA.get(name):
            creature[track] = value if creature[track] == creature[name] else min(creature[track], value)
        if name in KEPT:
            creature[name] = value

    def hit(self, id, blow):
        {"swade": _wound, "daggerheart": _mark}.get(blow.game, _drain)(self.creatures[id], blow)

    def heal(self, id, game, points, track="", from_zero=False):
        creature = self.creatures[id]
        if game == "swade":
            creature["wounds"] = max(creature["wounds"] - points, 0)
        elif track == "stamina":
            creature["stamina"] = min(creature["stamina"] + points, creature["max_stamina"])
        elif points:
            start = max(creature["hp"], 0) if from_zero else creature["hp"]
            creature["hp"] = min(start + points, creature["max_hp"])
            if game == "dnd35":
                creature["nonlethal"] = max(creature["nonlethal"] - points, 0)

    def count_up(self, id, game, points):
        """As `+1` does in the cell of wounds or of marked Hit Points."""
        creature = self.creatures[id]
        if game == "swade":
            creature["wounds"] += points
        else:
            creature["hp"] = max(creature["hp"] - points, 0)

    def rest(self, id, game):
        creature = self.creatures[id]
        _end_conditions(creature, game)
        if game == "swade":
            creature["wounds"] = 0
            return
        creature["hp"] = creature["max_hp"]
        if game != "daggerheart":
            creature["temp_hp"] = 0
        if game == "starfinder":
            creature["stamina"] = creature["max_stamina"]

    def revive(self, id, game):
        creature = self.creatures[id]
        _end_conditions(creature, game)
        if game not in ("swade", "daggerheart"):  # whatever any game keeps against plain HP ends too
            _end_conditions(creature, "dnd35")
        if game == "swade":
            creature["wounds"] = min(creature["wounds"], 0 if creature["monster"] else 3)
        else:
            creature["hp"] = max(creature["hp"], 1)

    def end_step(self):
        """What has happened since the last call is one step to undo."""
        self._done.append(self._last)
        self._undone, self._last = [], deepcopy(self.creatures)

    @property
    def is_mid_step(self):
        return self.creatures != self._last

    def undo(self):
        self._move(self._done, self._undone)

    def redo(self):
        self._move(self._undone, self._done)

    def _move(self, source, other):
        if source:
            other.append(self._last)
            self._last = source.pop()
            self.creatures = deepcopy(self._last)

    def forget_steps(self):
        self._done, self._undone, self._last = [], [], deepcopy(self.creatures)


def _end_conditions(creature, game):
    creature.update({"dnd35": {"nonlethal": 0}, "swade": {"shaken": False}}.get(game, {}))


def _drain(creature, blow):
    points, buffers = blow.damage, ["temp_hp"]
    if blow.game == "starfinder":
        points, buffers = points + blow.nonlethal, ["temp_hp", "stamina"]
    elif blow.game == "dnd35":
        creature["nonlethal"] += blow.nonlethal
    for name in buffers:
        taken = min(points, creature[name])
        creature[name] -= taken
        points -= taken
    left = creature["hp"] - points
    if left <= 0 < creature["hp"] and (blow.holds_on or (blow.relentless and -left < creature["max_hp"])):
        left = 1
    if blow.stops_at_zero or blow.game in STOP_AT_ZERO:
        left = max(left, min(creature["hp"], 0))  # one that another game left below 0 stays there
    creature["hp"] = min(left, 0) if blow.drops_to_zero else left


def _wound(creature, blow):
    if (over := blow.damage - creature["toughness"]) >= 0:
        wounds = max(over // 4, 1 if creature["shaken"] else 0)
        wounds = min(wounds, 4) if blow.wound_cap else wounds
        creature["wounds"] += max(wounds - blow.soaked, 0)
        creature["shaken"] = not 0 < wounds <= blow.soaked


def _mark(creature, blow):
    major, severe = creature["major_threshold"], creature["severe_threshold"]
    marks = 3 if blow.damage >= severe else 2 if blow.damage >= major else 1 if blow.damage else 0
    if blow.massive and blow.damage >= 2 * severe:
        marks = 4
    if blow.armor_slot:
        marks = max(marks - 1, 0)
    creature["hp"] -= min(marks, max(creature["hp"], 0))
