"""The command line: a thin layer over the model. With no command, it opens the window."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from fallgui.core.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows would have no "−" or "→"
    try:
        # Each way loads only what it needs: start-up time is most of a command's time.
        if not arguments:
            from fallgui.qt.app.launch import launch

            return launch()
        from fallgui.cli.commands import run

        _print(run(arguments))
    except InputError as error:
        name = f"--{error.name.replace('_', '-')}: " if error.name not in ("", "system") else ""
        print(f"fallgui: {name}{' '.join(str(error).split())}", file=sys.stderr)
        return 2
    return 0


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python flushes again as it exits
        # A reader such as `head` has had all that it wants. Windows calls that EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise InputError(f"Cannot write the output: {error.strerror or error}.") from error
