"""The slips that LeanSide can name."""

from dataclasses import dataclass
from enum import StrEnum, auto

from leanside.proof.terms import Term


class Slip(StrEnum):
    """In the order in which they are tried: those that say the most come first."""

    REUSED_LETTER = auto()

    # False laws, and definitions remembered amiss
    DE_MORGAN = auto()
    UNION_FOR_INTERSECTION = auto()
    IMAGE_AS_ONE_TO_ONE = auto()
    REVERSED_DIVIDES = auto()
    DIVISOR_OF_PARTS = auto()
    PRODUCT_OF_DIVISORS = auto()
    COPRIME_AS_ODD = auto()
    ROOT_OF_SUM = auto()
    POWER_OF_SUM = auto()
    ABSOLUTE_VALUE_OF_SUM = auto()
    PRODUCT_OF_SUMS = auto()
    BRACKET = auto()
    LAST_TERM = auto()
    POWER_OF_PRODUCT = auto()
    LAW_OF_EXPONENTS = auto()
    SUM_OF_FRACTIONS = auto()
    CANCELLED_TERM = auto()
    NEGATIVE_FACTOR = auto()
    SQUARED_INEQUALITY = auto()
    CANCELLED_FACTOR = auto()
    SINGULAR_MATRIX = auto()
    TRACE_OF_PRODUCT = auto()
    TRANSPOSE_OF_PRODUCT = auto()
    INVERSE_OF_SUM = auto()
    NORM_OF_SUM = auto()
    ONE_SIDED_INVERSE = auto()
    SYMMETRIC_FOR_ORTHOGONAL = auto()
    SEMIDEFINITE_FOR_DEFINITE = auto()

    # One symbol amiss
    TIE = auto()
    STRICT_INEQUALITY = auto()
    REVERSED_INEQUALITY = auto()
    REVERSED_RELATION = auto()
    CONVERSE = auto()
    COMMUTED_MATRICES = auto()
    DROPPED_TRANSPOSE = auto()
    SIGN = auto()
    EXPANSION = auto()
    DROPPED_SQUARE = auto()
    DROPPED_ABSOLUTE_VALUE = auto()
    AND_FOR_OR = auto()
    TERMS_NOT_COUNTED = auto()
    ONE_SIDED_FACTOR = auto()
    CONSTANT = auto()

    # Right under a condition, or in part
    LOWEST_TERMS = auto()
    FIRST_VALUE = auto()
    MISSING_CONDITION = auto()
    BACKWARDS = auto()
    ONLY_AN_INEQUALITY = auto()

    # Read off the step's place in the proof, beside any of the above
    SPECIAL_FORM = auto()
    UNFIT_CHOICE = auto()
    DEFINITION = auto()

    @property
    def code(self) -> str:
        return self.replace("_", "-")


FALSE_LAWS = frozenset(list(Slip)[list(Slip).index(Slip.DE_MORGAN) : list(Slip).index(Slip.TIE)])


@dataclass(frozen=True, slots=True)
class Diagnosis:
    kind: Slip
    terms: tuple[Term, ...] = ()  # what the message names: a condition, a choice, some monomials
    name: str = ""  # for a definition, the notion or theorem
    likely: bool = False  # no example speaks against it, but Lean did not prove it
