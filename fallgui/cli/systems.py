"""`fallgui systems`"""

from argparse import ArgumentParser, Namespace

from fallgui.cli.flags import Output, refuse_flags
from fallgui.systems.games import SYSTEMS


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace, flags: list[str]) -> Output:
    refuse_flags(flags)
    return Output(
        "\n".join(f"{system.id:17}{system.title}" for system in SYSTEMS.values()),
        [{"id": system.id, "title": system.title, "game": system.family} for system in SYSTEMS.values()],
    )
