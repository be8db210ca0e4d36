"""One creature's part in a fall."""

from typing import Any, NamedTuple

from fallgui.campaign.creature import Creature

SOMEONE = 0  # the id of a faller who is in no party


class Participant(NamedTuple):
    creature: Creature
    values: dict[str, Any]
    target: Creature | None = None
    what_if: bool = False  # the values are not those of its sheet, or of its target's
