"""To "cancel" a matrix has a side condition, as dividing does, though no formula shows it.

Mu = Mv. Cancelling M, u = v.      owes: for every y, if My = 0, then y = 0
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from leanside.notation.notions import ConditionKind, bound, build
from leanside.notation.shapes import arguments
from leanside.proof.terms import Matrix, Term, for_all, implies, integer, prop
from leanside.proof.tree import Assume, Have, Line, Obtain, Scope, SideCondition
from leanside.scaffold.meanings import Claim

_LINES_BACK = 3  # enough to reach the links of a chain that has just ended


def with_cancellation(claim: Claim, before: Sequence[Line | Scope]) -> Claim:
    said = [item.term for item in before if isinstance(item, Assume | Have | Obtain)]
    sides = [side for term in said[-_LINES_BACK:] for side in arguments(term, "eq")]
    factors = (
        m for side in sides for kept in arguments(claim.term, "eq") for m in _off(side, kept)
    )
    factor = next(factors, None)
    if factor is None:
        return claim
    condition = SideCondition(ConditionKind.CANCELLABLE, _is_one_to_one(factor))
    return replace(claim, conditions=(*claim.conditions, condition))


def _off(product: Term, kept: Term) -> Iterator[Term]:
    """The factor that is taken off to leave `kept`, as one that acts from the left."""
    match arguments(product, "matmul"):
        case (left, right) if right == kept:
            yield left
        case (left, right) if left == kept:
            yield build("transpose", right)
        case (left, right) if arguments(left, "matmul"):
            first, second = arguments(left, "matmul")
            yield from _off(build("matmul", first, build("matmul", second, right)), kept)


def _is_one_to_one(matrix: Term) -> Term:
    assert isinstance(matrix.type, Matrix)
    y = bound("y", Matrix(matrix.type.columns, integer(1)))
    image = build("matmul", matrix, y)
    zero, origin = (build("zero_matrix", type=vector.type) for vector in (image, y))
    return for_all([y], implies([prop("eq", image, zero)], prop("eq", y, origin)))
