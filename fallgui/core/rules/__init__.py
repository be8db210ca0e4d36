"""What a rule system and a game are made of."""

from fallgui.core.rules.axis import Axis, by_height
from fallgui.core.rules.fall import AnyFall, Fall, NoChoices
from fallgui.core.rules.game import Game, with_extras
from fallgui.core.rules.injury import Injury, Roll
from fallgui.core.rules.named_inputs import C, Ch, S
from fallgui.core.rules.notes import Answer, Cell, Descent, Example, Fact, Lookup, Notes, Span, one
from fallgui.core.rules.plain_damage import set_by_hand, with_plain_damage
from fallgui.core.rules.system import System
from fallgui.core.rules.system_inputs import Asks, Target, ask
