"""Mends handwritten words that were nearly read: "cantradictim" becomes "contradiction".

Only words are touched, never a formula, and each change is marked as a doubt.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from leanside.intake.engines.spelling import Piece
from leanside.notation import english

_WORDS = """
    assume suppose choose therefore hence thus then since because so that this these there exists
    some every each for all any let with where which have has show need know want prove proof claim
    case cases base step induction inductive hypothesis contradiction definition follows implies
    only also both neither either not and but the are can cannot must write written gives holds
    true false equal equals sides number numbers integer integers natural real rational irrational
    positive negative nonnegative even odd prime divides divisible divided remainder factor common
    multiple congruent square root product solution solutions function injective surjective image
    element subset limit matrix vector symmetric orthogonal eigenvalue eigenvector norm inequality
    """.split()  # noqa: SIM905
_KNOWN = english.SHORT_WORDS | frozenset(_WORDS)
_ALIKE, _CLEAR_LEAD = 0.72, 0.05

# Pairs of letters that run together by hand, and what the network makes of them.
_RUN_TOGETHER = {"H": "th", "m": "in", "u": "or", "w": "iv"}


def mend_words(pieces: list[Piece]) -> Iterator[Piece]:
    for is_word, grouped in groupby(pieces, lambda p: p.text.isascii() and p.text.isalpha()):
        run = list(grouped)
        seen = "".join(piece.text for piece in run)
        unsure = is_word and any(piece.doubt for piece in run) and seen.lower() not in _KNOWN
        if unsure and len(seen) > 2 and (word := _nearest(seen)):
            capital = seen[0].isupper() and seen[0].lower() == word[0]
            yield Piece(word.capitalize() if capital else word, "a guess at a word", (seen,))
        else:
            yield from run


def _nearest(seen: str) -> str | None:
    """The one word that is much like it. Between "rational" and "irrational", neither."""
    forms = {seen.lower(), *(seen.replace(*pair, 1).lower() for pair in _RUN_TOGETHER.items())}
    (second, _), (best, word) = sorted(
        (max(SequenceMatcher(None, form, word).ratio() for form in forms), word) for word in _WORDS
    )[-2:]
    # Three letters may as well be a product, so they must match outright.
    needed = 1 if len(seen) == 3 else _ALIKE
    return word if best >= needed and best - second >= _CLEAR_LEAD else None
