"""Say which phrase could not be read, and suggest a wording that can."""

from collections.abc import Sequence

from leanside.preprocess.clause import Clause
from leanside.preprocess.parser import Parser
from leanside.preprocess.tokens import Token, span_of
from leanside.proof.units import Move

_BY_OPENING = {
    ("let", "define", "take", "choose", "pick", "fix", "set", "write", "consider"): (
        "Name one thing at a time, as in “Let k be an integer” or “Let m = 2k + 1”."
    ),
    ("suppose", "assume", "if", "case"): (
        "State the assumption as a formula, as in “Suppose x > 0”."
    ),
    ("by", "using", "from", "since", "because"): (
        "Give the reason and the claim as formulas, as in “Since x > 1, x² > x”, "
        "or name a theorem, as in “By the triangle inequality, …”."
    ),
}
AS_A_FORMULA = "State the claim as a formula, as in “So n² = 2(2k²)”, or as in “So n² is even”."
SPELL_IT_OUT = "Write out what this refers to, as in “So n² is even” for “so it is even”."


def unread(parser: Parser, start: int, end: int) -> Clause:
    tokens = parser.tokens[start:end]
    span = span_of(tokens)
    if fault := next((token.fault for token in tokens if token.fault), None):
        advice = f"Check the formula: {fault.reason}."
        return Clause(Move.UNREAD, span, obstacle=fault.obstacle, suggestion=advice)
    unknown = [at for at in range(start, end) if parser.tokens[at].is_("UNKNOWN")]
    stuck = unknown or [at for at in range(start, end) if at not in parser.matched]
    phrase = _phrase_at(parser.tokens[stuck[0] : end]) if stuck else tokens
    advice = next((a for words, a in _BY_OPENING.items() if tokens[0].is_(*words)), AS_A_FORMULA)
    return Clause(Move.UNREAD, span, obstacle=span_of(phrase), suggestion=advice)


def _phrase_at(tokens: Sequence[Token]) -> Sequence[Token]:
    """The first token, and the words that run on from it."""
    length = next((n for n, token in enumerate(tokens) if not token.is_("WORD")), len(tokens))
    return tokens[: max(length, 1)]


def too_long(tokens: Sequence[Token]) -> Clause:
    span = span_of(tokens)
    return Clause(Move.UNREAD, span, obstacle=span, suggestion="Split this into shorter sentences.")
