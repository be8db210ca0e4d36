"""The games of the old-school revival, and AD&D 2nd edition."""
