"""One roll for the party: its dice, its result and its entry in the log."""
