"""Put a goal into the form in which instances are sought.

⊢ ∀ x, x > 0 → p     becomes   x > 0 ⊢ p,  so that x is among the values shown
f = (x ↦ 2x) ⊢ p     becomes   ⊢ p with the formula for f, since no table would equal it
"""

from functools import lru_cache

from leanside.proof.goals import Goal, Hypothesis
from leanside.proof.terms import (
    INT,
    App,
    Arrow,
    Lambda,
    SetOf,
    Term,
    Var,
    free_variables,
    fresh,
    instantiate,
    substitute,
    subterms,
)
from leanside.prove.refute.expansion import index_range


def opened(goal: Goal) -> Goal:
    """The same goal, with the claim's "for all" and "if" moved out, and definitions put in."""
    hypotheses, claim = goal.hypotheses, goal.claim
    match claim:
        case App("implies", (premise, conclusion)):
            return opened(Goal((*hypotheses, Hypothesis(premise)), conclusion))
        case App("forall", (Lambda(var, _) as predicate,)):
            if var.type != INT or not index_range(predicate, every=True):
                return opened(Goal(hypotheses, instantiate(predicate, fresh(var, goal.variables))))
    for hypothesis in hypotheses:
        if definition := _definition(hypothesis.term):
            rest = (h for h in hypotheses if h is not hypothesis)
            kept = tuple(Hypothesis(substitute(h.term, definition), h.relevance) for h in rest)
            return opened(Goal(kept, substitute(claim, definition)))
    return goal


def is_well_scoped(goal: Goal) -> bool:
    """False if it binds the size of a matrix that stays free, which no values can make sense of."""
    return not any(map(_binds_a_size, [*(h.term for h in goal.hypotheses), goal.claim]))


@lru_cache(maxsize=1 << 10)
def _binds_a_size(statement: Term) -> bool:
    binders = (part for part in subterms(statement) if isinstance(part, Lambda))
    return any(b.var in free_variables(var) for b in binders for var in free_variables(b))


def _definition(term: Term) -> dict[Var, Term] | None:
    """A set or function that `term` gives outright. Numbers are left to the solver."""
    match term:
        case App("eq", (Var(_, SetOf() | Arrow()) as name, value)):
            pass
        case App("forall", (Lambda(x, App("eq", (App("apply", (Var() as name, y)), body))),)):
            if x != y:
                return None
            value = Lambda(x, body)
        case _:
            return None
    return None if name in free_variables(value) else {name: value}
