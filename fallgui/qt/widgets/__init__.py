"""Small widgets and layouts that know nothing of the game."""

from fallgui.qt.widgets.controls import Button, Combo, LineEdit, Link, button, is_for_the_window
from fallgui.qt.widgets.layouts import STRETCH, Part, column, holder, row, scrolling
from fallgui.qt.widgets.text import WrappingLabel, breakable, chars, font, label, literal, shortened, tooltip

__all__ = [
    "STRETCH",
    "Button",
    "Combo",
    "LineEdit",
    "Link",
    "Part",
    "WrappingLabel",
    "breakable",
    "button",
    "chars",
    "column",
    "font",
    "holder",
    "is_for_the_window",
    "label",
    "literal",
    "row",
    "scrolling",
    "shortened",
    "tooltip",
]
