"""The numbers that guesses are drawn from, in order of how easy they are to check by hand."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from leanside.prove.refute.surds import Number, square_root


@dataclass(frozen=True, slots=True)
class Palette:
    """A number that is listed twice is drawn twice as often."""

    sizes: tuple[int, ...]  # of dimensions and abstract sets
    integers: tuple[int, ...]
    reals: tuple[Number, ...]

    def numbers(self, *, integer: bool) -> tuple[Number, ...]:
        return self.integers if integer else self.reals

    def draw(self, random: Random, *, integer: bool) -> Number:
        return random.choice(self.numbers(integer=integer))

    def with_irrationals(self) -> "Palette":
        root = square_root(2)
        return replace(self, reals=(*self.reals, root, root, -root, 1 - root))


_HALF = Fraction(1, 2)

PALETTES = (
    Palette((1, 1, 2), (1, 1, 0, 2, -1), (1, 1, 0, -1)),
    Palette((2, 2, 1, 3), (2, 1, 3, 0, -1, -2, 4), (1, 0, -1, 2, -2, _HALF, 3)),
    Palette(
        (2, 3, 3),
        (2, 3, 4, 5, 6, 1, 0, -2, -3, 7, 9),
        (1, 0, -1, 2, -2, 3, -3, 4, 5, _HALF, -_HALF, Fraction(1, 4)),
    ),
)


def palette_for(attempt: int) -> Palette:
    """The first attempts are the smallest; later ones take turns."""
    return PALETTES[0 if attempt < 3 else (1, 1, 0, 2, 1, 2)[attempt % 6]]
