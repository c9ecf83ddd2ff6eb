"""The theorems that have a name, which students cite, courses forbid and feedback mentions.

lean_names(["euclid_lemma"])            for `Rules.forbidden`
named(lemma.theorems)[0].phrase         "Euclid's lemma"
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Theorem:
    name: str  # as in `Evidence.name` and in problem files
    phrase: str  # how it reads after "by"
    lean: frozenset[str]  # the library's statements of it; none if the prover needs no lemma


def _theorem(name: str, phrase: str, *lean: str) -> tuple[str, Theorem]:
    return name, Theorem(name, phrase, frozenset(" ".join(lean).split()))


# The most telling come first: a step that uses several is explained by the first.
THEOREMS = dict(
    [
        _theorem(
            "spectral_theorem",
            "the spectral theorem",
            "Mat.Symmetric.inner_eq_zero Mat.Symmetric.orthonormal Mat.Orthonormal.eq_sum_outer",
            "Mat.Symmetric.exists_diagonalization Mat.Symmetric.exists_sqrt",
            "Mat.Symmetric.posSemidef_of_eigenvalues Mat.Symmetric.posDef_of_eigenvalues",
            "Mat.Symmetric.quadratic_le Mat.Symmetric.le_quadratic",
        ),
        _theorem(
            "rayleigh",
            "the bound on the Rayleigh quotient",
            "Mat.Symmetric.quadratic_le Mat.Symmetric.le_quadratic",
        ),
        _theorem(
            "orthonormal_expansion",
            "the expansion in an orthonormal basis",
            "Mat.Orthonormal.sum_outer Mat.Orthonormal.exists_eq_of_eigenvalue",
        ),
        _theorem(
            "invertible_matrix_theorem",
            "the criteria for a square matrix to be invertible",
            "Mat.invertible_of_injective Mat.mul_eq_one_comm Mat.PosDef.invertible",
        ),
        _theorem(
            "binomial_theorem",
            "the binomial theorem",
            "add_zpow add_one_zpow one_add_zpow sum_choose",
        ),
        _theorem(
            "closed_form", "the formula for the sum", "sum_closed_form prod_telescope zpow_sub_zpow"
        ),
        _theorem(
            "cauchy_schwarz",
            "the Cauchy–Schwarz inequality",
            "Mat.inner_sq_le Mat.abs_inner_le_norm2_mul Mat.abs_inner_le_frobenius_mul",
            "sum_mul_sq_le_sq_mul_sq abs_sum_mul_le_sqrt_mul_sqrt",
            "sum_sum_mul_sq_le_sq_mul_sq abs_sum_sum_mul_le_sqrt_mul_sqrt",
        ),
        _theorem(
            "submultiplicativity",
            "the bound on the norm of a product",
            "Mat.frobenius_mul_le Mat.norm2_mul_le",
        ),
        _theorem(
            "reverse_triangle_inequality", "the reverse triangle inequality", "abs_abs_sub_abs_le"
        ),
        _theorem(
            "triangle_inequality",
            "the triangle inequality",
            "abs_add_le abs_sum_le_sum_abs",
            "Mat.norm1_add_le Mat.norm2_add_le Mat.normInf_add_le Mat.frobenius_add_le",
            "Mat.norm1_sum_le Mat.norm2_sum_le Mat.normInf_sum_le Mat.frobenius_sum_le",
        ),
        _theorem(
            "frobenius_triangle_inequality",
            "the triangle inequality for the Frobenius norm",
            "Mat.frobenius_add_le Mat.frobenius_sum_le",
        ),
        _theorem(
            "frobenius_homogeneity", "the homogeneity of the Frobenius norm", "Mat.frobenius_smul"
        ),
        _theorem(
            "frobenius_definiteness",
            "the fact that only the zero matrix has Frobenius norm 0",
            "Mat.frobenius_eq_zero",
        ),
        _theorem(
            "entry_bound", "the fact that no entry exceeds the 2-norm", "Mat.abs_get_le_norm2"
        ),
        _theorem("trace_property", "the cyclic property of the trace", "Mat.trace_mul_comm"),
        _theorem("am_gm", "the AM–GM inequality", "Real.two_mul_sqrt_le_add two_mul_le_add_sq"),
        _theorem("discriminant", "the sign of the discriminant", "sq_le_mul_of_quadratic_nonneg"),
        _theorem("bernoulli", "Bernoulli's inequality", "one_add_mul_le_zpow"),
        _theorem(
            "euclid_lemma",
            "Euclid's lemma",
            "Int.Prime.dvd_mul Int.Prime.dvd_of_dvd_pow Int.Prime.dvd_of_dvd_ipow",
            "Int.Prime.dvd_or_exists_bezout Int.dvd_of_dvd_mul_of_igcd_one",
        ),
        _theorem("bezout", "Bézout's identity", "Int.exists_bezout"),
        _theorem(
            "infinitely_many_primes", "the infinitude of primes", "Int.exists_infinite_primes"
        ),
        _theorem("prime_factor", "the existence of a prime factor", "Int.exists_prime_and_dvd"),
        _theorem(
            "irrational_roots",
            "the irrationality of the root of a non-square",
            "irrational_sqrt_two irrational_sqrt_of_between Int.Prime.irrational_sqrt",
        ),
        _theorem("density", "the density of the rationals", "exists_rat_btwn"),
        _theorem("archimedean", "the Archimedean property", "exists_int_gt exists_int_div_lt"),
        _theorem("well_ordering", "the well-ordering principle", "Int.exists_least_of_bdd"),
        _theorem("pascal", "Pascal's rule", "Int.choose_add_one"),
        _theorem(
            "lowest_terms",
            "writing the fraction in lowest terms",
            "IsRational.exists_lowest_terms IsRational.exists_lowest_terms'",
        ),
        _theorem(
            "rational_closure",
            "the closure of the rationals under arithmetic",
            "IsRational.add IsRational.sub IsRational.mul IsRational.div IsRational.neg",
            "IsRational.pow IsRational.zpow IsRational.of_linear",
        ),
        _theorem(
            "congruence_arithmetic", "multiplying congruences", "Int.ModEq.mul Int.ModEq.ipow"
        ),
        _theorem("divisibility_transitive", "the transitivity of divisibility", "Int.dvd_trans"),
        _theorem("parity_of_product", "the parity of a product", "Int.even_mul Int.even_pow"),
        _theorem("division_algorithm", "the division algorithm"),
        _theorem("square_nonnegative", "the fact that squares are non-negative", "sq_nonneg"),
    ]
)


def lean_names(names: Iterable[str]) -> frozenset[str]:
    """The library's statements of these theorems. A name that is not in the table stays."""
    return frozenset(
        lean for name in names for lean in (THEOREMS[name].lean if name in THEOREMS else [name])
    )


def named(lean: Collection[str]) -> list[Theorem]:
    """The theorems among those that a lemma used, the most telling first."""
    return [theorem for theorem in THEOREMS.values() if not theorem.lean.isdisjoint(lean)]
