"""A mapping whose values are worked out when they are asked for."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TypeVar

Value = TypeVar("Value")


class OnDemand(Mapping[str, Value]):
    """`look_up` gives one key's value, or raises KeyError. `listed` is called only to go through them all."""

    def __init__(self, look_up: Callable[[str], Value], listed: Callable[[], Collection[str]]) -> None:
        self._look_up, self._listed = look_up, listed

    def __getitem__(self, key: str) -> Value:
        return self._look_up(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed())

    def __len__(self) -> int:
        return len(self._listed())
