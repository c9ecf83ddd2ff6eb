"""Says in words what each line was taken to mean."""

from collections.abc import Sequence

from leanside.informalize.catalogue import Phrase, listed, sentences
from leanside.notation.to_text import declaration_text, text
from leanside.proof.terms import FALSE, TRUE, Var
from leanside.proof.tree import Assume, Define, Fix, Have, Line, Note, Obtain, Theorem, Unread


def reading(line: Line) -> str:
    match line:
        case Fix(variables):
            return Phrase.TAKE(letters=_declared(variables))
        case Assume(term):
            return Phrase.SUPPOSE(claim=text(term))
        case Obtain(variables, term):
            return Phrase.CHOOSE(letters=_declared(variables), claim=text(term))
        case Define(var, value):
            return Phrase.DEFINE(letter=text(var), value=text(value))
        case Have(term) if term == TRUE:
            return Phrase.ONLY_KINDS()
        case Have(term) if term == FALSE:
            return Phrase.CONTRADICTION()
        case Have(term):
            return text(term)
        case Note(term) if term is not None:
            return Phrase.TO_SHOW(goal=text(term))
        case Note() | Unread():
            return ""


def theorem_reading(theorem: Theorem) -> str:
    return sentences(
        Phrase.TAKE(letters=_declared(theorem.variables)) if theorem.variables else "",
        Phrase.GIVENS(claims="; ".join(map(text, theorem.hypotheses)))
        if theorem.hypotheses
        else "",
        Phrase.TO_SHOW(goal=text(theorem.conclusion)),
    )


def _declared(variables: Sequence[Var]) -> str:
    return listed([*map(declaration_text, variables)])
