"""Say which phrase could not be read, and suggest a wording that can."""

from collections.abc import Sequence

from leanside.preprocess.clause import Clause
from leanside.preprocess.parser import Parser
from leanside.preprocess.tokens import Token, span_of
from leanside.proof.units import Cue, Move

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
# Signs of a sentence that may bring in a letter or an assumption, or set a case aside.
_SUPPOSING = """
    RELATION LETTER : let suppose assume assuming if when unless case cases otherwise wlog take
    taking choose pick define set put write fix consider where say call contradiction contrary
    absurd contrapositive induction symmetric symmetry similar similarly trivial obvious clear easy
    done enough suffices remains only may can rescale scale scaling normalize normalise reorder
    order sort rename replace replacing ignore
""".split()  # noqa: SIM905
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
    cues = frozenset([Cue.REASON] if _is_mere_reason(parser.tokens, start, end) else [])
    return Clause(Move.UNREAD, span, cues=cues, obstacle=span_of(phrase), suggestion=advice)


def _is_mere_reason(sentence: Sequence[Token], start: int, end: int) -> bool:
    """Whether the words support a claim, and so leave the meaning of later ones as it is."""
    tokens, after = sentence[start:end], sentence[end : end + 2]
    leads = tokens[0].is_("since", "because") or (
        start and sentence[start - 1].is_("since", "because")
    )
    concluded = any(token.is_("so", "hence", "thus", "therefore") for token in after)
    return bool(leads or concluded) and not any(token.is_(*_SUPPOSING) for token in tokens)


def _phrase_at(tokens: Sequence[Token]) -> Sequence[Token]:
    """The first token, and the words that run on from it."""
    length = next((n for n, token in enumerate(tokens) if not token.is_("WORD")), len(tokens))
    return tokens[: max(length, 1)]


def too_long(tokens: Sequence[Token]) -> Clause:
    span = span_of(tokens)
    return Clause(Move.UNREAD, span, obstacle=span, suggestion="Split this into shorter sentences.")
