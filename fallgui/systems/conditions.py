"""Conditions that more than one game may have. A game lists those that its rules give."""

from fallgui.core.harm import DEAD, DOWN, HALF_HP, Condition

PRONE = Condition("prone", "falls prone")
STUNNED = Condition("stunned", "is stunned")
BROKEN_BONES = Condition("broken-bones", "breaks a bone")
STAGGERED = Condition("staggered", "is staggered")
INACTIVE = Condition("inactive", "is left inactive")

# A script can ask any system for the chance of these, which is 0 where its game has no such thing.
ALWAYS_REPORTED = (DOWN, DEAD, PRONE, STUNNED, BROKEN_BONES, STAGGERED, INACTIVE, HALF_HP)
