"""Writing a file so that a failure leaves the old one as it was."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from fallgui.core.errors import InputError


class Signature(NamedTuple):
    """What changes when a file is written or replaced."""

    inode: int
    size: int
    times: tuple[int, int]


def signature(path: Path) -> Signature | None:
    """Returns None if there is no such file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return Signature(found.st_ino or -1, found.st_size, (found.st_mtime_ns, found.st_ctime_ns))


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Gives an empty draft beside `path` to write, which takes its place only if all goes well."""
    draft = path.parent / f".fallgui-{os.urandom(6).hex()}{path.suffix}"
    try:
        draft.touch(exist_ok=False)
        yield draft
        _flush(draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There fsync stops at the drive's cache. A network share has no such call.
            with suppress(OSError):
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)


@contextmanager
def replacing(path: Path, *, make_folder: bool = False) -> Iterator[Path]:
    """Works like `draft_of`, for a file that the GM has asked for, so a failure is raised as an InputError."""
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(0, "The file is read-only")
        with draft_of(path) as draft:
            yield draft
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.", "output") from error


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    write_pieces(path, [text], encoding)


def write_pieces(path: Path, pieces: Iterable[str], encoding: str) -> None:
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        file.writelines(pieces)


def unused_name(path: Path, why: str) -> Path:
    """Returns an unused name beside `path` that says why the file was made, and when."""
    stem = f"{path.stem}-{why}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    names = (path.with_stem(f"{stem}-{n}" if n else stem) for n in range(1_000_000))
    return next(name for name in names if not name.exists())
