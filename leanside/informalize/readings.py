"""Says in words what each line was taken to mean."""

from collections.abc import Sequence

from leanside.notation.to_text import declaration_text, text
from leanside.proof.terms import FALSE, TRUE, Var
from leanside.proof.tree import Assume, Define, Fix, Have, Line, Note, Obtain, Theorem, Unread


def reading(line: Line) -> str:
    match line:
        case Fix(variables):
            return f"Take any {_declared(variables)}."
        case Assume(term):
            return f"Suppose that {text(term)}."
        case Obtain(variables, term):
            return f"Choose {_declared(variables)} such that {text(term)}."
        case Define(var, value):
            return f"Let {text(var)} stand for {text(value)}."
        case Have(term) if term == TRUE:
            return "This only restates what kind of thing each letter is."
        case Have(term) if term == FALSE:
            return "This is a contradiction."
        case Have(term):
            return text(term)
        case Note(term) if term is not None:
            return f"To show: {text(term)}."
        case Note() | Unread():
            return ""


def theorem_reading(theorem: Theorem) -> str:
    sentences = [f"Take any {_declared(theorem.variables)}."] if theorem.variables else []
    if theorem.hypotheses:
        sentences.append(f"Given: {'; '.join(map(text, theorem.hypotheses))}.")
    return " ".join([*sentences, f"To show: {text(theorem.conclusion)}."])


def _declared(variables: Sequence[Var]) -> str:
    return ", ".join(map(declaration_text, variables))
