"""The Roll buttons, the result and the roll log."""
