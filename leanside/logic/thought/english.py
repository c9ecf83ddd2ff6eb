"""The built-in extractor: facts, plain conditionals and generalisations.

"Cold things are round."  ->  ∀x (IsCold(x) → IsRound(x))
"""

import re
import unicodedata
from collections.abc import Callable

from leanside.logic.formula import Formula, Op, chain, implies, negation, opposite
from leanside.logic.thought.clauses import Clauses, Unread, Words, for_all
from leanside.logic.thought.extraction import Extraction, Statement

_MAX_WORDS = 120

_SENTENCE_END = re.compile(r"(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bMrs\.)(?<=[.!?;])\s+|\n\s*\n")
_CONTRACTIONS = {
    r"\bcan't|\bcannot": "can not",
    r"\bwon't": "will not",
    r"n't\b": " not",
    r"(?<=\b[Ii]t)'s|(?<=\b[Hh]e)'s|(?<=\b[Ss]he)'s": " is",
    r"'re\b": " are",
    r"\b[Nn]o one\b": "nobody",
}


def _iff(condition: Formula, result: Formula) -> Formula:
    return Formula("↔", (result, condition))


# Each joins the clause that it introduces to the other one. A longer phrase comes before its parts.
_CONNECTIVES: dict[str, Callable[[Formula, Formula], Formula]] = {
    "if and only if": _iff,
    "only if": lambda condition, result: implies(result, condition),
    "only when": lambda condition, result: implies(result, condition),
    "unless": lambda condition, result: implies(opposite(condition), result),
    "provided that": implies,
    "as long as": implies,
    "whenever": implies,
    "when": implies,
    "if": implies,
}


class PlainEnglish:
    def extract(self, passage: str, conclusion: str | None) -> Extraction:
        clauses = Clauses()
        sentences = [" ".join(each.split()) for each in _SENTENCE_END.split(passage)]
        statements = tuple(_statement(each, clauses) for each in sentences if each)
        asked = None if conclusion is None else _statement(conclusion, clauses)
        return Extraction(key=clauses.key, statements=statements, conclusion=asked)


def _statement(text: str, clauses: Clauses) -> Statement:
    plain = unicodedata.normalize("NFC", text).replace("’", "'").strip().rstrip(".!;")
    for contraction, words in _CONTRACTIONS.items():
        plain = re.sub(contraction, words, plain)
    found = re.findall(r"\w+(?:['.-]\w+)*|[^\w\s.]", plain)
    known = clauses.key.copy()
    clauses.start_sentence()
    try:
        if len(found) > _MAX_WORDS or any(not word[0].isalnum() and word != "," for word in found):
            raise Unread
        return Statement(text=text, formula=str(_sentence(found, clauses)))
    except Unread:
        clauses.key = known
        return Statement(text=text, formula=None)


def _sentence(words: Words, clauses: Clauses) -> Formula:
    if not words:
        raise Unread
    if _find(words, "it is not the case that") == 0:
        return negation(_sentence(words[6:], clauses))
    for phrase, join in _CONNECTIVES.items():
        at = _find(words, phrase)
        if at is None or _find(words, f"even {phrase}") is not None:
            continue
        after = words[at + len(phrase.split()) :]
        if at == 0:
            first, second = _halves(after)
            condition = _compound(first, clauses, condition=join is implies)
            claim = join(condition, _compound(second, clauses))
        else:
            result = _compound(words[:at], clauses, condition=True)
            claim = join(_compound(after, clauses), result)
        return for_all(None, claim) if clauses.general else claim
    particular = len(words) == 1 or words[0].lower() in ("either", "neither", "both", "it")
    if not particular and (general := clauses.generalisation(words)):
        restriction, rest, denied = general
        claim = _compound(rest, clauses, subjectless=True)
        return for_all(restriction, negation(claim) if denied else claim)
    return _compound(words, clauses)


def _halves(words: Words) -> tuple[Words, Words]:
    """What follows "if", cut at "then" or at the last comma."""
    commas = [index for index, word in enumerate(words) if word == ","]
    cut = _find(words, "then") or (commas[-1] if commas else None)
    if cut is None:
        raise Unread
    return words[:cut], words[cut + 1 :]


def _compound(
    words: Words, clauses: Clauses, condition: bool = False, subjectless: bool = False
) -> Formula:
    """Clauses joined by one kind of connective. A mixture has two readings, so it is refused."""
    joints = {"and" if word == "but" else word for word in words} & {"and", "or", "nor"}
    if len(joints) > 1 or not words:
        raise Unread
    if words[0].lower() in ("either", "neither", "both") and joints:
        words = words[1:]
    elif "nor" in joints:
        raise Unread
    pieces = [each.strip(" ,").split() for each in re.split(r" (?:and|but|n?or) ", " ".join(words))]
    parts = [
        clauses.about_subject(piece)
        if subjectless and index == 0
        else clauses.clause(piece, condition=condition, continuing=index > 0)
        for index, piece in enumerate(pieces)
    ]
    # In "is not big or red" the negation may cover both.
    if "or" in joints and parts[0].op == "¬" and len(pieces[1]) == 1:
        raise Unread
    op: Op = "∨" if "or" in joints else "∧"
    return chain(op, map(opposite, parts) if "nor" in joints else parts)


def _find(words: Words, phrase: str) -> int | None:
    wanted, lowered = phrase.split(), [word.lower() for word in words]
    places = range(len(words) - len(wanted) + 1)
    return next((at for at in places if lowered[at : at + len(wanted)] == wanted), None)
