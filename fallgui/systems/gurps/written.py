"""Sums as text. A formula that is given these in place of numbers writes itself out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Written:
    text: str

    @classmethod
    def number(cls, value: int) -> "Written":
        return cls(f"(−{-value})" if value < 0 else str(value))

    def __str__(self) -> str:
        return self.text

    def __add__(self, other: object) -> "Written":
        return Written(f"{self} + {other}")

    def __sub__(self, other: object) -> "Written":
        return Written(f"{self} − {other}")

    def __rmul__(self, factor: int) -> "Written":
        return Written(f"{factor} × {self}")

    def __truediv__(self, divisor: int) -> "Written":
        return Written(f"({self}) ÷ {divisor}")
