"""The line above an answer."""

from typing import Any

from fallgui.core.system import System
from fallgui.play.situation import Situation
from fallgui.report import words


def caption(system: System[Any], situation: Situation) -> str:
    """Whose odds these are, and how that stands to who a roll would be for."""
    if not system.falls:
        return system.title
    focus, fallers = situation.focus, situation.fallers(system)
    name, title = words.isolated(focus.name), words.isolated(system.title)
    if focus not in fallers:
        return f"If {name} fell {situation.height} · {title}"
    others = f", with {len(fallers) - 1:,} more" if len(fallers) > 1 else ""
    return f"{name} falls {situation.height}{others} · {title}"
