"""Where the GM's data is kept, and the files that ship with fallgui."""

import os
from importlib import import_module
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("FALLGUI_HOME") or user_data_path("fallgui", appauthor=False))


def resource(name: str) -> Path:
    """Returns the path of a file or folder that ships with fallgui."""
    return Path(import_module("fallgui.resources").__path__[0], name)
