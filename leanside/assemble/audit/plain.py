"""Steps that the prover's costs would take for leaps, and that a reader takes for plain work."""

from __future__ import annotations

from leanside.assemble.audit.steps import (
    cost,
    has_role,
    is_given,
    is_small,
)
from leanside.assemble.facts import Fact
from leanside.notation.shapes import (
    among,
    arguments,
)
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    App,
    Lambda,
    Matrix,
    Num,
    Term,
    Var,
    integer,
    subterms,
)
from leanside.proof.tree import Assume, Define, Role


def needs_no_argument(fact: Fact) -> bool:
    """Some proofs are all in their set-up: "let x ∈ A ∩ B; then x ∈ A", or "take n = 4"."""
    assert fact.lemma
    lines = [source.line for source in fact.ancestry()]
    if fact.line and any(isinstance(line, Define) and line.serves for line in lines):
        return True
    supposes = any(isinstance(line, Assume) and line.unit is not None for line in lines)
    return supposes and fact.line is not None and cost(fact.lemma) <= (Effort.IMMEDIATE, 1)


def is_substitution(fact: Fact, *, of: int | None = None) -> bool:
    """Whether it only puts in the number or residue that its case supposes."""
    supposed = (premise.claim for premise in fact.premises if isinstance(premise.line, Assume))
    values = (value for claim in supposed for value in arguments(claim, "eq", "congruent")[1:2])
    others = (premise for premise in fact.premises if not isinstance(premise.line, Assume))
    pinned = any(isinstance(value, Num) and of in (None, value.value) for value in values)
    return pinned and not any(map(is_given, others))


def shows_its_algebra(goal: Fact) -> bool:
    """Whether a chain works out an identity, though each link is the goal in other words."""
    return _is_multiplied_out(goal) or _is_matrix_algebra(goal)


def _is_multiplied_out(chain: Fact) -> bool:
    """Whether it is an identity whose middle writes out the terms that its ends collect."""
    if not (has_role(chain, Role.CHAIN) and all(_is_identity(link) for link in chain.joins)):
        return False
    ends = arguments(chain.claim, "eq")
    sides = {side for link in chain.joins for side in arguments(link.claim, "eq")}
    sizes = {
        side: sum(isinstance(part, Var) for part in subterms(side)) for side in {*sides, *ends}
    }
    return bool(ends) and max(sizes.values()) > max(sizes[end] for end in ends)


def _is_identity(fact: Fact) -> bool:
    free = fact.lemma is not None and cost(fact.lemma) == (Effort.IMMEDIATE, 0)
    return free and not fact.premises


def _is_matrix_algebra(goal: Fact) -> bool:
    """Whether a chain takes a product of matrices through the laws, one small step at a time."""
    chain = next((f for f in (goal, *goal.premises) if has_role(f, Role.CHAIN)), None)
    ends = arguments(chain.claim, "eq") if chain else ()
    if not (chain and ends and isinstance(ends[0].type, Matrix)):
        return False
    sides = {side for link in chain.joins for side in arguments(link.claim, "eq")}
    return all(map(is_small, chain.joins)) and any(not among(side, ends) for side in sides)


def is_sum_of_squares(claim: Term) -> bool:
    """Whether it says 0 ≤ (a − b)²: to find the square is the work, and the student did that."""
    match arguments(claim, "le") or arguments(claim, "ge")[::-1]:
        case (Num(0), larger):
            return _is_square(larger)
    return False


def _is_square(term: Term) -> bool:
    match term:
        case App("add" | "sum", parts):
            return all(map(_is_square, parts if term.op == "add" else parts[-1:]))
        case Lambda(_, inner) | App("cast", (inner,)) | App("div", (inner, Num())):
            return _is_square(inner)
    return arguments(term, "pow")[1:] == (integer(2),)
