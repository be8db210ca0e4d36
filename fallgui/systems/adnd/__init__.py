"""AD&D, and the rules that the magazines and a wiki have offered in its place."""
