"""Picking a party's game."""

from PySide6.QtWidgets import QWidget

from fallgui.play.commands.party import game_names
from fallgui.qt.widgets.finder import Finder, find


def game_finder(chosen: str | None = None) -> Finder:
    return Finder(game_names(), "a game", "Type any of its names, such as B/X", chosen)


def ask_for_a_game(parent: QWidget, title: str, chosen: str | None = None) -> str | None:
    """Asks the GM for a game, and returns its id, "" for all games, or None if the GM cancels."""
    return find(parent, title, game_finder(chosen))
