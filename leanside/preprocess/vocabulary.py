"""The words that a course adds to the built-in English."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from leanside.notation.pieces import Piece, Word


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """`words` maps a course's phrase to one that is known. An adjective is read like "even"."""

    words: Mapping[str, str] = field(default_factory=dict)
    adjectives: frozenset[str] = frozenset()

    def translated(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        """The pieces with each of the course's phrases replaced, longest first."""
        phrases = {tuple(old.lower().split()): new.lower() for old, new in self.words.items()}
        longest = max(map(len, phrases), default=0)
        at = 0
        while at < len(pieces):
            run = [p.text if isinstance(p, Word) else "" for p in pieces[at : at + longest]]
            length = next((n for n in range(len(run), 0, -1) if tuple(run[:n]) in phrases), 0)
            if length and isinstance(first := pieces[at], Word):
                span = first.span.joined(pieces[at + length - 1].span)
                for number, word in enumerate(phrases[tuple(run[:length])].split()):
                    yield Word(word, span, first.capitalised and not number)
            else:
                yield pieces[at]
            at += length or 1


BUILT_IN = Vocabulary()
