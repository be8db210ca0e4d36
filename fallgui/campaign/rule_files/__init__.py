"""The GM's house rules as files: a small TOML file each."""
