"""Which of the party's tabs are open, which one is showing, and so which system is in play."""

from collections.abc import Iterator
from itertools import chain, filterfalse

from fallgui.campaign.campaign import Campaign
from fallgui.core.rules.game import Game
from fallgui.core.rules.system import System
from fallgui.play.state.events import Events
from fallgui.play.state.rules import Rules
from fallgui.storage.settings import PartySettings
from fallgui.systems.games import GAMES, PLAYABLE

COMPARE, PREP = "@compare", "@prep"
TOOLS = {COMPARE: "Compare", PREP: "Prep"}
# A party that plays all games has no room for a tab each.
_OUT_OF_THE_WAY = {system.id for game in GAMES if not game.is_featured for system in game.systems}


class Tabs:
    """The open party's tabs. A tab's key is a system's id, or one of TOOLS."""

    def __init__(self, rules: Rules, campaign: Campaign, events: Events) -> None:
        self._rules, self._campaign, self._events = rules, campaign, events
        events.systems_changed.connect(lambda: self.show(self.current))

    @property
    def _settings(self) -> PartySettings:
        return self._campaign.party_settings

    @property
    def game(self) -> Game | None:
        """Returns the party's game, or None for a party that plays all games."""
        return PLAYABLE.get(self._campaign.party.game)

    @property
    def titles(self) -> dict[str, str]:
        """Returns the title of every tab, open or not, by its key."""
        return {id: system.title for id, system in self._rules.systems.items()} | TOOLS

    @property
    def names(self) -> dict[str, tuple[str, ...]]:
        """Returns each tab's title, followed by the other names that a search finds it by."""
        others = {game.systems[0].id: game.other_names for game in GAMES}
        systems = self._rules.systems.items()
        found = {id: (each.title, each.tab, id, each.game, *others.get(id, ())) for id, each in systems}
        return found | {key: (title,) for key, title in TOOLS.items()}

    def _is_usual(self, key: str) -> bool:
        game = self.game
        return game is None or key in TOOLS or any(system.id == key for system in game.systems)

    def _starts_open(self, key: str) -> bool:
        return self._is_usual(key) and (self.game is not None or key not in _OUT_OF_THE_WAY)

    def is_open(self, key: str) -> bool:
        """Returns whether a tab is open.

        The settings hold only how the tabs differ from the game's own, so that a new system of that game starts open.
        """
        if self._starts_open(key):
            return key not in self._settings.names("closed")
        return key in self._settings.names("opened")

    @property
    def open(self) -> list[str]:
        return list(self._open_in_order()) or [COMPARE]

    def _open_in_order(self) -> Iterator[str]:
        systems = self._rules.systems
        usual, others = filter(self._is_usual, systems), filterfalse(self._is_usual, systems)
        return filter(self.is_open, chain(usual, others, TOOLS))

    @property
    def played(self) -> dict[str, System]:
        """Returns the systems of the party's game, and then any others whose tabs are open."""
        systems = sorted(self._rules.systems.items(), key=lambda each: not self._is_usual(each[0]))
        return {id: system for id, system in systems if self._is_usual(id) or self.is_open(id)}

    @property
    def falling(self) -> dict[str, System]:
        return {id: system for id, system in self.played.items() if system.falls}

    @property
    def current(self) -> str:
        key: str = self._settings.get("tab", "")
        if (key in self._rules.systems or key in TOOLS) and self.is_open(key):
            return key
        return next(self._open_in_order(), COMPARE)

    @property
    def on_a_tool(self) -> bool:
        return self.current in TOOLS

    @property
    def system(self) -> System:
        """Returns the system in play. On a tool's tab, that is the falling system that was last in play."""
        return self._rules.systems.get(self.current) or self.last_fall

    @property
    def last_fall(self) -> System:
        """Returns the falling system that is showing, or else the one that was last in play."""
        falling = self.falling
        return (
            falling.get(self.current) or falling.get(self._settings.get("system", "")) or next(iter(falling.values()))
        )

    @property
    def shown_system(self) -> System:
        """Returns the system whose tracks and defences the party's rows show.

        That is the system in play or, if it deals no damage, the last falling system.
        """
        return system if (system := self.system).deals_damage else self.last_fall

    @property
    def home_system(self) -> System:
        """Returns the falling system that handles plain damage and healing for the tracks that the rows show.

        It is from the party's own game if that game has those tracks.
        """
        shown, game = self.shown_system, self.game
        sheet = game.sheet if game and game.sheet.tracks == shown.sheet.tracks else shown.sheet
        able = [
            each
            for each in (shown, self.last_fall, *self._rules.systems.values())
            if each.falls and each.sheet.tracks == sheet.tracks
        ]
        return next((each for each in able if each.sheet is sheet), able[0])

    def show(self, key: str) -> None:
        """Shows a tab, and opens it first if it was closed."""
        if self.current in self.falling:
            self._settings.set("system", self.current)
        self._set_open(key, is_open=True)
        self._settings.set("tab", key)
        self._announce()

    def _set_open(self, key: str, *, is_open: bool) -> None:
        if self.is_open(key) != is_open:
            for setting, listed in (("opened", is_open), ("closed", not is_open)):
                others = [each for each in self._settings.names(setting) if each != key]
                self._settings.set(setting, [*others, key] if listed else others)

    def play(self, id: str) -> None:
        """Puts another falling system in play, while a tool's tab is showing."""
        self._settings.set("system", id)
        self._announce()

    def step(self, places: int) -> None:
        keys = self.open
        self.show(keys[(keys.index(self.current) + places) % len(keys)])

    def close(self, key: str) -> None:
        """Closes a tab, unless it is the only one that is open."""
        keys = self.open
        if keys == [key]:
            return
        if key == self.current:
            self.step(-1 if key == keys[-1] else 1)
        self._set_open(key, is_open=False)
        self._announce()

    def _announce(self) -> None:
        self._events.save_due.emit()
        self._events.announce(self._events.tabs_changed)
