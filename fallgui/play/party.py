"""What the GM does to the open party. Each command raises InputError if it is refused."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fallgui.campaign.creature import Creature, read_name
from fallgui.campaign.records import Party
from fallgui.core.creature_sheet import CreatureSheet, Track
from fallgui.core.errors import InputError
from fallgui.core.inputs import Number
from fallgui.core.units import GRID
from fallgui.play.saving import Saving
from fallgui.play.situation import SOMEONE, Situation
from fallgui.play.tabs import Tabs
from fallgui.report import words
from fallgui.report.tracks import tracks_text
from fallgui.systems.games import FIGURES

MOST_HEALING = 10_000
WHOLE_PARTY, SOME = -1, -2  # beside creatures' ids, in the answers to "who falls?"


class PartyCommands:
    def __init__(self, situation: Situation, tabs: Tabs, saving: Saving) -> None:
        self._situation, self._tabs, self._change = situation, tabs, saving.change
        self._campaign = situation.campaign

    @property
    def sheet(self) -> CreatureSheet:
        """That of the game in play, which says what the party shows and what healing mends."""
        return self._tabs.system.sheet

    @property
    def current(self) -> Party:
        return self._campaign.party

    @property
    def names(self) -> dict[int, str]:
        """Of every party, by id."""
        return {id: party.name for id, party in self._campaign.parties.items()}

    @property
    def ids(self) -> list[int]:
        """Of the open party's creatures."""
        return list(self._campaign.creatures)

    def open(self, id: int) -> None:
        with self._change():
            self._campaign.open_party(id)

    def new(self, name: str, creatures: Sequence[Creature] = ()) -> None:
        with self._change():
            self._campaign.new_party(name, creatures)

    def rename(self, name: str) -> None:
        with self._change():
            self._campaign.rename_party(name)

    def delete(self) -> None:
        with self._change():
            self._campaign.delete_party()

    def add(self, creatures: Sequence[Creature]) -> None:
        with self._change():
            self._campaign.add(creatures)

    def add_blank(self) -> None:
        """With the figures of the game in play, and in focus."""
        figures = {name: FIGURES[name].default for name in self.sheet.figures}
        with self._change():
            self._situation.look_at(*self._campaign.add([Creature("New creature", figures)]))

    def remove(self, id: int) -> None:
        with self._change():
            self._campaign.delete(id)

    def set_name(self, id: int, text: str) -> None:
        self._edit(id, lambda creature: replace(creature, name=read_name(text)))

    def set_figure(self, id: int, name: str, text: str) -> None:
        self._edit(id, lambda creature: _typed(creature, name, text))

    def set_track(self, id: int, track: Track, text: str) -> None:
        """It also takes `27/32`, which sets the maximum too."""
        now, slash, most = text.partition("/")

        def edited(creature: Creature) -> Creature:
            if slash and isinstance(track.most, str):
                creature = _typed(creature, track.most, most)
            elif slash and most.strip() != str(track.maximum(creature.all_figures)):
                raise InputError(f"The game sets the limit for {track.noun}. Type just how many it has.")
            return _typed(creature, track.name, now)

        self._edit(id, edited)

    def _edit(self, id: int, edited: Callable[[Creature], Creature]) -> None:
        with self._change():
            self._campaign.edit(f"Edit {self._situation.creature(id).name}", [id], edited)

    @property
    def patients(self) -> list[Creature]:
        """Who is healed: those who are ticked, or else everyone."""
        party = self._situation.party
        return [each for each in party if each.ticked] or party

    def heal(self, text: str) -> None:
        points = Number("Healing", 1, 1, MOST_HEALING, help="How much is regained.").read(text, GRID)
        with self._change():
            self._campaign.heal([each.id for each in self.patients], self.sheet.tracks[0], points)

    def rest(self) -> None:
        with self._change():
            self._campaign.rest(self.sheet)

    def look_at(self, id: int) -> None:
        with self._change():
            self._situation.look_at(id)

    def tick(self, id: int) -> None:
        with self._change():
            self._situation.tick(id)

    def choose(self, who: int) -> None:
        """One creature, Someone, or WHOLE_PARTY."""
        if who != SOME:
            with self._change():
                self._situation.choose(self.ids if who == WHOLE_PARTY else [who])

    def who_falls(self) -> tuple[dict[int, str], int]:
        """What `choose` can be given, in words, and which of those holds now."""
        situation, system = self._situation, self._tabs.system
        party, fallers = situation.party, situation.fallers(system)
        options = {
            each.id: f"{words.isolated(each.name)}  {tracks_text(system.sheet, each.all_figures)}"
            for each in (situation.someone, *party)
        }
        chosen = fallers[0].id if len(fallers) == 1 else WHOLE_PARTY if len(fallers) == len(party) else SOME
        if len(party) > 1 and system.falls:
            some = {SOME: f"{len(fallers)} of the party"} if chosen == SOME else {}
            options = {SOMEONE: options[SOMEONE], WHOLE_PARTY: "The whole party", **some} | options
        return options, chosen


def _typed(creature: Creature, name: str, text: str) -> Creature:
    return creature.with_figure(name, FIGURES[name].read(text, GRID))
