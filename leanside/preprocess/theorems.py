"""What citing a theorem says beyond its formula."""

from leanside.preprocess.clause import Clause
from leanside.preprocess.letters import Letters
from leanside.preprocess.trees import args_of, conjunction, conjuncts, equation_sides, is_said, said
from leanside.proof.expr import BLANK, Expr, Head, Name, Node


def with_implied(clause: Clause, claim: Expr, letters: Letters) -> Expr:
    """ "By the spectral theorem A = UΛUᵀ" also says that U is orthogonal and Λ diagonal."""
    if not any(evidence.name == "spectral_theorem" for evidence in clause.evidence):
        return claim
    equation, conditions = args_of(claim) if is_said(claim, "#where") else (claim, BLANK)
    given = {side for part in conjuncts(conditions) for side in equation_sides(part)[:1]}
    match equation_sides(equation):
        case (_, Node(Head.JUXTAPOSE, (Name() as basis, middle, Node(Head.TRANSPOSE, (last,))))):
            if basis != last or basis in given or not letters.is_new(basis):
                return claim
            implied = [
                said("orthogonal", basis),
                *[said("diagonal", middle)] * (middle not in given),
            ]
            both = conjunction([*implied, conditions])
            return Node(Head.SAID, (equation, both), "#where", claim.span)
    return claim
