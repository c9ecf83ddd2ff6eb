"""Cut a proof in mathematical English into units: one move of the argument each.

    "Since n is odd, n = 2k + 1 for some integer k."
    ->  ASSERT n is odd (a reason);  ASSERT ∃ k ∈ ℤ, n = 2k + 1 (following from the first)

Afterwards every sentence lies in a unit, and whatever asserts something is a claim or `UNREAD`.
The wordings are data, in `english/`. See docs/writing.md.
"""

from leanside.notation.reader import read_pieces
from leanside.preprocess.assembly import assemble
from leanside.preprocess.moduli import with_moduli
from leanside.preprocess.sentences import sentences_of
from leanside.preprocess.steps import read_steps
from leanside.preprocess.tokens import tokens_of
from leanside.preprocess.vocabulary import BUILT_IN, Vocabulary
from leanside.proof.units import Unit

__all__ = ["Vocabulary", "read_units"]


def read_units(
    text: str, letters: frozenset[str] = frozenset(), vocabulary: Vocabulary = BUILT_IN
) -> tuple[Unit, ...]:
    """The units of a proof or a problem. `letters` are the names that its problem declares."""
    pieces = list(vocabulary.translated(read_pieces(text, letters)))
    sentences = sentences_of(with_moduli(tokens_of(text, pieces, vocabulary.adjectives)))
    return assemble(text, [read_steps(sentence) for sentence in sentences], letters)
