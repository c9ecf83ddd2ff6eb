"""Where a proof sets out to show the converse of what is asked, or its inverse."""

from collections.abc import Iterator

from leanside.assemble.fallacies.argument import Accusation, Argument
from leanside.assemble.findings import Fault, Flaw
from leanside.notation.shapes import (
    among,
    arguments,
    at,
    halves,
    is_bound,
    negation,
    peeled,
    same,
    without_premises,
)
from leanside.proof.terms import Term, conjunction, conjuncts, free_variables
from leanside.proof.tree import Assume, Have, Line, Note, Rule, Scope, Theorem

_NOT_CASES = (Rule.SUPPOSITION, Rule.CONTRADICTION)
_CONVERSE = Fault(Flaw.WRONG_GOAL, detail="converse")
_INVERSE = Fault(Flaw.WRONG_GOAL, detail="inverse")


def wrong_goals(argument: Argument) -> Iterator[Accusation]:
    """Only the first line is accused: what follows it merely carries out the plan."""
    found = dict([*_announced(argument), *_supposed(argument), *_read_backwards(argument)])
    first = next((line for line in argument.proof.root.lines() if line in found), None)
    if first:
        yield first, found[first]


def _announced(argument: Argument) -> Iterator[Accusation]:
    theorem = argument.proof.theorem
    given, wanted = _givens(theorem), theorem.conclusion
    for line in argument.proof.root.lines():
        if not (isinstance(line, Note) and line.term):
            continue
        match arguments(line.term, "implies"):
            case (premise, result) if same(premise, wanted) and among(result, given):
                yield line, _CONVERSE
            case (premise, result) if same(negation(result), wanted):
                if among(negation(premise), given):
                    yield line, _INVERSE
        if _reverses_definition(line.term, theorem):
            yield line, _CONVERSE


def _reverses_definition(stated: Term, theorem: Theorem) -> bool:
    """As "if a = b, then f(a) = f(b)" does for "f is injective"."""
    _, premises, result = peeled(stated)
    letters = [v for v in free_variables(conjunction(premises)) if v not in theorem.variables]
    wanted = theorem.conclusion
    body = at(wanted, "forall", letters) if letters and not halves(wanted) else None
    if body is None:
        return False
    asked, shown = without_premises(body)
    return bool(asked) and among(shown, premises) and not same(result, shown)


def _supposed(argument: Argument) -> Iterator[Accusation]:
    """A proof that opens by denying a hypothesis, or that goes from the conclusion to one."""
    root, theorem = argument.proof.root, argument.proof.theorem
    content = [hypothesis for hypothesis in theorem.hypotheses if not is_bound(hypothesis)]
    first = next((item for item in root.items if isinstance(item, Scope)), None)
    line = first.items[0] if first and first.items else None
    if not (first and isinstance(line, Assume) and argument.concludes_after(line)):
        return
    if among(negation(line.term), content):
        yield line, _INVERSE
    elif first.rule in _NOT_CASES and among(theorem.conclusion, conjuncts(line.term)):
        claims = [each.term for each in argument.lines_after(line) if isinstance(each, Have)]
        if any(among(hypothesis, claims) for hypothesis in theorem.antecedents):
            yield line, _CONVERSE


def _read_backwards(argument: Argument) -> Iterator[Accusation]:
    """Where the goal comes down to "if A, then B", and B is supposed and A is not."""
    root = argument.proof.root
    supposed = [part for line in root.lines() for part in _supposition(line)]
    for scope in root.scopes():
        asked, shown = without_premises(scope.goal)
        parts = [part for premise in asked for part in conjuncts(premise)]
        if scope.rule not in (Rule.ARBITRARY, Rule.SUPPOSITION) or not parts:
            continue
        if among(parts[-1], supposed) or among(negation(shown), supposed):
            continue
        for line in (item for item in scope.items if isinstance(item, Assume)):
            if among(shown, conjuncts(line.term)) and argument.concludes_after(line):
                yield line, _CONVERSE


def _supposition(line: Line) -> list[Term]:
    return conjuncts(line.term) if isinstance(line, Assume) else []


def _givens(theorem: Theorem) -> list[Term]:
    return [conjunction(theorem.antecedents), *theorem.hypotheses]
