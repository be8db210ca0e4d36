"""Adding characters and monsters to the open party, and taking them out. A refused command raises InputError."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import call
from typing import TYPE_CHECKING, NamedTuple

from fallgui.campaign.background import with_background
from fallgui.campaign.creature import MOST_CREATURES, Creature, read_name
from fallgui.campaign.monsters import listed_monsters, matching_monsters, numbered, read_order
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.errors import InputError
from fallgui.core.inputs import Values
from fallgui.core.progress import Waiter
from fallgui.core.units import GRID
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.play.state.tabs import Tabs
from fallgui.systems.games import played_game

if TYPE_CHECKING:
    from fallgui.play.importing import ImportPreview

BACKGROUND = "background"  # names the words for what a creature is, in a refusal


class Offer(NamedTuple):
    """The monsters that pressing Enter could add for what the GM has typed."""

    number: int
    monster: Creature


def waiting_monsters(creatures: Sequence[Creature], characters: Sequence[Creature] = ()) -> list[Creature]:
    """Returns the creatures with the new monsters unticked, so that they do not fall with the characters.

    Nothing changes if there are no characters, or if the file says who is ticked.
    """
    if not any(each.in_party for each in (*characters, *creatures)) or not all(each.ticked for each in creatures):
        return list(creatures)
    return [each if each.in_party or each.id else replace(each, ticked=False) for each in creatures]


class Roster:
    def __init__(self, situation: Situation, tabs: Tabs, saving: Saving) -> None:
        self._situation, self._tabs, self._change = situation, tabs, saving.change
        self._campaign = situation.campaign

    @property
    def sheet(self) -> CreatureSheet:
        """Returns the creature sheet of the game in which a new creature is made."""
        return self._tabs.health_system.sheet

    @property
    def _rules(self) -> Values:
        return self._situation.scene(self._tabs.health_system)

    @property
    def edition(self) -> str:
        """Returns the party's edition of the game in which a new creature is made, or "" if it has none."""
        return self._situation.scenes.party_rules(self._tabs.health_system).get("edition", "")

    @property
    def _listed(self) -> list[Creature]:
        """Returns the monsters on the game's list, in the party's edition."""
        return listed_monsters(self.sheet.monsters, self._rules["edition"]) if self.sheet.monsters else []

    def take_in(self, preview: "ImportPreview", wait: Waiter[list[int]] = call) -> None:
        """Stores an import, and highlights its first creature on a tab where its defences count."""
        creatures = waiting_monsters(preview.wanted, self._situation.characters)
        previewed = {row.same.id: row.same for row in preview.rows if row.same}
        with self._change():
            ids = wait(partial(self._campaign.take_in, creatures, previewed))
            self._situation.look_at(creatures[0].id or ids[0])
            played = played_game(preview.game)
            if played and not self._tabs.game and self._tabs.system.game != played.title:
                self._tabs.show(played.systems[0].id)

    def add_character(self, name: str, figure: str, *essentials: str, background: str = "") -> None:
        """Adds a character to the party.

        `figure` is its HP, as `75` or `27/32`, or whatever its game has in their place. `essentials` are the other
        figures that its game asks for, and one that is blank stays at its default. `background` is what it is,
        such as "dwarf rogue 7".
        """
        sheet, blank = self.sheet, Creature(read_name(name))
        try:
            stated = sheet.background.read(background) if sheet.background else {}
        except InputError as error:
            raise InputError(str(error), BACKGROUND) from error
        character = self._made(
            blank.stating({key: each for key, each in stated.items() if each != ""}), figure, essentials
        )
        character = with_background(blank, character, sheet, self._rules, self._rules)
        with self._change():
            (id,) = self._campaign.add([character])
            if self._situation.focus.id == SOMEONE:
                self._situation.look_at(id)

    def _made(self, creature: Creature, text: str, essentials: Sequence[str]) -> Creature:
        sheet, (now, slash, most) = self.sheet, text.rpartition("/")
        main, track = sheet.main_figure, sheet.hit_points
        if track:
            maximum = replace(main, label=sheet.main_label).read(most, GRID)
            creature = replace(creature, figures={**creature.figures, main.name: maximum, track.name: maximum})
            if slash:
                creature = creature.with_figure(
                    track.name, sheet.read_track(track, now, creature.all_figures), sheet.figures
                )
        else:
            creature = replace(creature, figures={**creature.figures, main.name: main.read(text, GRID)})
        for name, typed in zip(sheet.essentials, essentials, strict=False):
            if typed.strip() and (value := sheet.figures[name].read(typed, GRID)) is not None:
                creature = creature.with_figure(name, value, sheet.figures).stating({name: value})
        return creature

    def offers(self, text: str, figure: str = "", *essentials: str) -> list[Offer]:
        """Returns the monsters on the game's list that match a text such as "3 goblin".

        If a figure such as HP is given, the only offer is a monster of exactly that name.
        """
        order = read_order(text)
        if figure.strip() or order.figure:
            return [self.offer(text, figure, *essentials)]
        return [Offer(order.number, each) for each in matching_monsters(order.name, self._listed)]

    def offer(self, text: str, figure: str, *essentials: str) -> Offer:
        """Returns a monster made from what was typed. If the game lists that name, the list fills in its sheet."""
        order = read_order(text)
        name = read_name(f"{order.name} {order.figure}" if figure.strip() else order.name)
        listed = (each for each in self._listed if each.name.casefold() == name.casefold())
        monster = next(listed, Creature(name[0].upper() + name[1:]))
        return Offer(order.number, self._made(monster, figure.strip() or order.figure, essentials))

    def add_monsters(self, offer: Offer) -> None:
        """Adds the monsters and unticks the characters. Any monsters that were already ticked still fall too."""
        if not 1 <= offer.number <= MOST_CREATURES:
            raise InputError(f"The number of monsters takes 1 to {MOST_CREATURES:,}, not {offer.number:,}.")
        listed = self._situation.party
        monster = replace(offer.monster, in_party=False).with_figures({"monster": True})
        monsters = numbered(monster, offer.number, {each.name for each in listed})
        with self._change():
            ids = self._campaign.add(monsters, {each.id: False for each in listed if each.in_party})
            self._situation.look_at(ids[0])

    def remove(self, id: int) -> None:
        self._delete(f"Delete {self._situation.creature(id).name}", [id])

    def clear_monsters(self) -> None:
        self._delete("Clear the monsters", [each.id for each in self._situation.party if not each.in_party])

    def _delete(self, label: str, ids: list[int]) -> None:
        """Deletes the creatures. If that removes the last monster and nobody is ticked, the party is ticked again."""
        situation = self._situation
        left = [each for each in situation.party if each.id not in ids]
        last = all(each.in_party for each in left)
        nobody = not any(each.ticked and each.alive for each in left)
        was_monster = any(not situation.creature(id).in_party for id in ids)
        with self._change():
            self._campaign.delete(
                label, ids, {each.id: True for each in left} if last and nobody and was_monster else {}
            )
