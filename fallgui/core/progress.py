"""How far a long piece of work has got, and the way to stop it.

A long loop goes through `counted`. That does nothing unless someone is following the work, as the window does.
"""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

Item = TypeVar("Item")


# Does some work and gives its result. The window's shows the progress meanwhile, and `operator.call` just does it.
Waiter = Callable[[Callable[[], Item]], Item]


class Cancelled(Exception):
    pass


class Progress:
    """One thread does the work, and another reads `share` and may hold it up or cancel it."""

    def __init__(self) -> None:
        self.share: float | None = None  # of the outermost loop, where its length is known
        self.is_cancelled = False
        self.may_run = Event()
        self.may_run.set()
        self.loops = 0

    def follow(self, work: Callable[[], Item]) -> Item:
        """Does the work while tracking its progress, and returns its result. Raises Cancelled if it is stopped."""
        token = _following.set(self)
        try:
            return work()
        finally:
            _following.reset(token)


_following: ContextVar[Progress | None] = ContextVar("following", default=None)


def stop_if_cancelled() -> None:
    if progress := _following.get():
        progress.may_run.wait(1)  # not for ever, in case whoever held it up has gone
        if progress.is_cancelled:
            raise Cancelled


def counted(items: Iterable[Item], total: int = 0) -> Iterator[Item]:
    progress = _following.get()
    if progress is None:
        yield from items
        return
    total, is_outermost = len(items) if isinstance(items, Sized) else total, not progress.loops
    progress.loops += 1
    try:
        for done, item in enumerate(items):
            stop_if_cancelled()
            if is_outermost:
                progress.share = done / total if total else None
            yield item
    finally:
        progress.loops -= 1
