"""The roll that is under way or on show."""

from fallgui.core.dice import AnyCheck, Ask
from fallgui.core.rules import Injury
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.state.situation import Situation
from fallgui.play.state.tabs import Tabs


class CurrentRoll:
    def __init__(self, situation: Situation, tabs: Tabs) -> None:
        self._situation, self._tabs, self._campaign = situation, tabs, situation.campaign
        self.problem = ""  # why the last step was refused
        self.begin(None)

    def begin(self, roll: GroupRoll | None, entry: int = 0) -> None:
        self.roll = roll
        self.entry = entry  # in the log, once all the dice are thrown
        self.is_from_the_log = bool(entry)
        self.asking: Ask | None = None  # the dice that the GM is to throw next
        self.applied = False
        self.note = ""
        self.wants_saves: list[dict[str, AnyCheck]] = []  # each creature's checks, while the GM is to give them
        self.typed_saves: dict[tuple[int, str], str] = {}  # what the GM has typed of those so far
        self._party = self._campaign.era, self._campaign.party.id
        self._rolled_in = self._left_as = self._fall()
        self._is_left = False  # the GM has moved on from it

    def _fall(self) -> object:
        """Returns what is set up. The choices are left out, since a roll that is waiting follows them."""
        system = self._tabs.system
        scene = {
            name: value for name, value in self._situation.scene(system).items() if not system.declared[name].is_choice
        }
        return system, self._situation.height, scene

    def note_the_ending(self) -> None:
        """Notes what applying the roll has left of its scene. The result stays on show until that changes."""
        self._left_as = self._fall()

    @property
    def injuries(self) -> dict[int, Injury]:
        """Returns what Apply would do to each creature, by its id."""
        return self.roll.injuries(self._campaign.creatures) if self.roll else {}

    @property
    def can_apply(self) -> bool:
        return not (self.asking or self.wants_saves or self.applied) and bool(self.injuries)

    @property
    def can_undo(self) -> bool:
        """Returns whether Undo would take back this roll, and not something done since."""
        done = self._campaign.history.done
        return self.applied and bool(done) and done[-1].edits[-1][:2] == ("log", self.entry)

    @property
    def is_for_this_party(self) -> bool:
        return self._party == (self._campaign.era, self._campaign.party.id)

    @property
    def is_for_this_fall(self) -> bool:
        """Returns whether the result is for the system, the height and the scene that are now set."""
        return self._fall() == (self._left_as if self.applied else self._rolled_in)

    @property
    def is_on_show(self) -> bool:
        """Returns whether to show the result. One that is not waiting for the GM goes when they move on."""
        if self.problem or self.asking or self.wants_saves or self.can_apply:
            return True
        self._is_left = self._is_left or self._situation.dragging or not self.is_for_this_fall
        return self.roll is not None and not self._is_left
