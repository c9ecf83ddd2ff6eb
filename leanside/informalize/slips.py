"""The words for each slip. They give the law or the definition, and never the corrected line."""

from leanside.assemble.diagnosis.reminders import NONZERO
from leanside.assemble.diagnosis.slips import Diagnosis, Slip
from leanside.informalize.catalogue import Phrase, listed
from leanside.notation.to_text import text
from leanside.proof.terms import Num, Term

SLIPS = {
    Slip.REUSED_LETTER: (
        "One letter is standing for two values that may differ: give each a letter of its own."
    ),
    Slip.DE_MORGAN: (
        "Negation exchanges “and” with “or”, and ∩ with ∪ (De Morgan's laws): “not both” says only "
        "that at least one fails, and “neither” says that both do."
    ),
    Slip.UNION_FOR_INTERSECTION: (
        "This mixes up union and intersection. To lie in a union is to lie in one set or the "
        "other, which calls for cases; to lie in an intersection is to lie in both."
    ),
    Slip.IMAGE_AS_ONE_TO_ONE: (
        "This needs the function to be injective, which is not known: different points can have "
        "the same image."
    ),
    Slip.REVERSED_DIVIDES: (
        "This reads “divides” backwards: the number after the word is a multiple of the one before."
    ),
    Slip.DIVISOR_OF_PARTS: (
        "A number can divide a sum without dividing its terms, and unless it is prime it can "
        "divide a product without dividing a factor."
    ),
    Slip.PRODUCT_OF_DIVISORS: (
        "Unless two divisors are coprime, their product need not be a divisor too."
    ),
    Slip.COPRIME_AS_ODD: (
        "Having no common factor says that the numbers are not both even; one of them may be."
    ),
    Slip.ROOT_OF_SUM: "The root of a sum is not the sum of the roots.",
    Slip.POWER_OF_SUM: "A power of a sum is not the sum of the powers: the cross terms are lost.",
    Slip.ABSOLUTE_VALUE_OF_SUM: "Absolute values do not split over a sum: terms can cancel.",
    Slip.PRODUCT_OF_SUMS: (
        "Sums and differences do not multiply term by matching term: the cross terms are lost."
    ),
    Slip.BRACKET: "A factor or a minus sign before a bracket applies to every term inside it.",
    Slip.LAST_TERM: "The term that is added to the sum has the new index, not the one before.",
    Slip.POWER_OF_PRODUCT: (
        "A power or a root of a product applies to every factor, the constant one included."
    ),
    Slip.LAW_OF_EXPONENTS: (
        "This is not a law of exponents: adding exponents multiplies the powers of one base, and "
        "a power of a power multiplies the exponents."
    ),
    Slip.SUM_OF_FRACTIONS: (
        "Fractions do not add piece by piece: each term first has to be put over a common "
        "denominator, which scales its numerator too."
    ),
    Slip.CANCELLED_TERM: "Only a factor of the whole numerator and denominator can be cancelled.",
    Slip.NEGATIVE_FACTOR: (
        "Multiplying or dividing both sides keeps an inequality only if the factor is positive, "
        "and here it need not be: a negative factor reverses it."
    ),
    Slip.SQUARED_INEQUALITY: (
        "Squares and absolute values keep the order only of numbers that are not negative, and "
        "here one can be negative."
    ),
    Slip.CANCELLED_FACTOR: (
        "A factor can be cancelled only if it is not 0 or, in a congruence, only if it is coprime "
        "to the modulus. That is not known here."
    ),
    Slip.SINGULAR_MATRIX: (
        "A matrix can send something non-zero to 0, so it cannot be cancelled like a number unless "
        "it is known to be invertible."
    ),
    Slip.TRACE_OF_PRODUCT: "The trace of a product is not the product of the traces.",
    Slip.TRANSPOSE_OF_PRODUCT: (
        "To transpose or invert a product, do so to each factor and also reverse their order."
    ),
    Slip.INVERSE_OF_SUM: "The inverse of a sum is not the sum of the inverses.",
    Slip.NORM_OF_SUM: "A norm, or its square, does not split over a sum: there is a cross term.",
    Slip.ONE_SIDED_INVERSE: (
        "Orthonormal columns give the identity only with the transpose on the left. In the other "
        "order the product is just a projection, unless the matrix is square."
    ),
    Slip.SYMMETRIC_FOR_ORTHOGONAL: (
        "This takes “symmetric” for “orthogonal”: the transpose of a symmetric matrix is the "
        "matrix itself, and that of an orthogonal one is its inverse."
    ),
    Slip.SEMIDEFINITE_FOR_DEFINITE: (
        "This needs a positive definite matrix. One that is only semidefinite can give 0."
    ),
    Slip.TIE: "There can be a tie, so none need be strictly ahead of all the others.",
    Slip.STRICT_INEQUALITY: "The two sides can be equal, so the inequality is not strict.",
    Slip.REVERSED_INEQUALITY: "The inequality is reversed: it holds the other way round.",
    Slip.REVERSED_RELATION: "The inclusion is reversed: it holds the other way round.",
    Slip.CONVERSE: "The implication holds the other way round, and its converse does not follow.",
    Slip.COMMUTED_MATRICES: "Two factors have changed places, but matrices do not commute.",
    Slip.DROPPED_TRANSPOSE: "A transpose is lost or left over.",
    Slip.SIGN: "A sign has changed on the way: check each plus and minus.",
    Slip.EXPANSION: "Multiplied out, the two sides disagree in {terms}: expand them again.",
    Slip.DROPPED_ABSOLUTE_VALUE: (
        "There is a dropped absolute value, around something that can be negative."
    ),
    Slip.DROPPED_SQUARE: "A square or a square root is lost or left over.",
    Slip.AND_FOR_OR: "Only one of the parts need hold: what is known is “or”, not “and”.",
    Slip.TERMS_NOT_COUNTED: "The number of terms in the sum is lost: each of them contributes.",
    Slip.ONE_SIDED_FACTOR: (
        "The constant factors do not match the bound that is known: whatever multiplies one side "
        "has to multiply the other too."
    ),
    Slip.CONSTANT: "One of the numbers is off: redo the arithmetic.",
    Slip.LOWEST_TERMS: "This needs {terms} to have no common factor, which was never said of them.",
    Slip.FIRST_VALUE: "It holds further on, but not at the first value allowed, {terms}.",
    Slip.MISSING_CONDITION: "It would hold if {terms}, but that is not known here.",
    Slip.BACKWARDS: "The claim implies that {terms}, but does not follow from it.",
    Slip.ONLY_AN_INEQUALITY: "Only an inequality holds between the two sides, not an equation.",
    Slip.SPECIAL_FORM: (
        "Not every {terms} that is allowed here has this form, so what follows covers only a "
        "special case."
    ),
    Slip.UNFIT_CHOICE: "The earlier choice {terms} does not give this, so it may need to change.",
    Slip.DEFINITION: "Recall that {definition}.",
}

DEFINITIONS = {
    "norm1": "the 1-norm takes the absolute value of each entry first, and then adds them",
    "norm2": "the 2-norm is the square root of the sum of the squares of the entries",
    "norm_inf": "the ∞-norm is the largest absolute value of an entry, not the largest entry",
    "frobenius": (
        "the Frobenius norm is the square root of the sum of the squares of all the entries, "
        "on the diagonal and off it"
    ),
    "trace": "the trace is the sum of the diagonal entries",
    "factorial": "each factorial is its own number times the factorial before it",
    "divides": "one number divides another when the second is an integer multiple of the first",
    "congruent": "two numbers are congruent when the modulus divides their difference",
    "odd": "an odd number is one more than twice an integer, and no more is known of it",
    "prime": "a prime is at least 2, may be 2, and has no positive divisor but 1 and itself",
    "rational": "a rational number is a quotient of two integers",
    "injective": "a function is injective when equal values come only from equal arguments",
    "surjective": "a function is surjective when every point of its codomain is one of its values",
    "subset": "an inclusion says only that each element of the first set lies in the second",
    "symmetric": "a symmetric matrix is one that equals its transpose",
    "orthogonal": "an orthogonal matrix is one whose transpose is its inverse",
    "psd": (
        "positive semidefinite says that the quadratic form is never negative; the form can be 0, "
        "and entries can be negative"
    ),
    "positive_definite": (
        "positive definite says that the quadratic form is positive on non-zero vectors; entries "
        "off the diagonal can be 0 or negative"
    ),
    "eigenpair": "an eigenvector is a non-zero vector that the matrix only scales; most are not",
    "eigenvalue": "an eigenvalue is the factor by which the matrix scales some non-zero vector",
    NONZERO: (
        "a non-zero matrix or vector need have only one entry that is not 0, and that entry may "
        "be negative"
    ),
    "cauchy_schwarz": (
        "Cauchy–Schwarz is an inequality, which bounds an inner product by the product of the two "
        "norms: these are the square roots of the sums of squares"
    ),
    "triangle_inequality": (
        "the triangle inequality says only that the size of a sum is at most the sum of the sizes"
    ),
    "am_gm": "AM–GM puts the geometric mean of non-negative numbers below their arithmetic mean",
    "euclid_lemma": "only a prime is sure to divide a factor of a product that it divides",
    "trace_property": "the factors under a trace may be rotated, and not otherwise reordered",
}


def slip_words(diagnosis: Diagnosis) -> str:
    name = _monomial if diagnosis.kind is Slip.EXPANSION else text
    terms = listed([*map(name, diagnosis.terms)])
    words = SLIPS[diagnosis.kind].format(terms=terms, definition=DEFINITIONS.get(diagnosis.name))
    return Phrase.LIKELY(slip=words[0].lower() + words[1:]) if diagnosis.likely else words


def _monomial(term: Term) -> str:
    return Phrase.CONSTANT_TERM() if isinstance(term, Num) else Phrase.TERM_IN(letters=text(term))
