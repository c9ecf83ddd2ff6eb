"""Tells an edit that undoes a slip from one that makes a claim true by accident.

ab ≥ 0 is false and (ab)² ≥ 0 is true, yet no square was lost
"""

from collections.abc import Sequence

from leanside.assemble.diagnosis.slips import FALSE_LAWS, Slip
from leanside.assemble.places import Offer
from leanside.assemble.reasoner import goal_from
from leanside.assemble.triviality import has_same_sides
from leanside.notation.shapes import arguments, is_app, peeled
from leanside.proof.terms import App, Num, Term, for_all, implies, prop, subterms
from leanside.prove.refute import easily_broken

# These take two things to be the same, so undoing one may leave equal sides. For any other slip,
# an edit that only copies a side says nothing about what happened.
CONFLATIONS = FALSE_LAWS | {Slip.COMMUTED_MATRICES}
_OF_ORDER = frozenset({Slip.REVERSED_INEQUALITY, Slip.NEGATIVE_FACTOR, Slip.SQUARED_INEQUALITY})
_OF_SIZE = frozenset({Slip.DROPPED_SQUARE, Slip.DROPPED_ABSOLUTE_VALUE, Slip.CONSTANT})
_FOUR_OPERATIONS = ("add", "sub", "neg", "mul", "div", "cast", "le", "ge")


def is_telling(slip: Slip, edited: Term, offers: Sequence[Offer]) -> bool:
    """Whether it would say something about the slip if the edited claim were true."""
    if has_same_sides(edited):
        return slip in CONFLATIONS
    core = peeled(edited)[2]
    if slip is Slip.AND_FOR_OR:  # "or" also holds where just one part is amiss
        return all(easily_broken(goal_from(part, offers)) for part in arguments(core, "or"))
    if slip in _OF_SIZE and not _compares_quantities(core):
        return False
    if slip is Slip.ONLY_AN_INEQUALITY and (is_app(core, "and") or _is_plain_arithmetic(core)):
        return False
    return slip in _OF_ORDER or _is_sharp(edited, offers)


def _compares_quantities(claim: Term) -> bool:
    """A bound by a mere number, or a divisibility, is mended by too many changes of size."""
    sides = arguments(claim, "le", "lt", "ge", "gt")
    return not any(isinstance(s, Num) for s in sides) if sides else is_app(claim, "eq", "exists")


def _is_plain_arithmetic(claim: Term) -> bool:
    return all(part.op in _FOUR_OPERATIONS for part in subterms(claim) if isinstance(part, App))


def _is_sharp(claim: Term, offers: Sequence[Offer]) -> bool:
    """A large enough side mends any ≤ or ≥, so the sides must be able to meet."""
    letters, premises, core = peeled(claim)
    sides = arguments(core, "le") or arguments(core, "ge")[::-1]
    if not sides:
        return True
    strict = for_all(letters, implies(premises, prop("lt", *sides)))
    return easily_broken(goal_from(strict, offers))
