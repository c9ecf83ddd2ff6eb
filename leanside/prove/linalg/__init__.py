"""The theory of finite sums, maxima, vectors, matrices and norms.

    Av = λv  ⊢  ⟨v, Av⟩ = λ‖v‖₂²

Each sum, trace and entry that the search meets is equated with its normal form (`normal`), which
decides the identities that need no hypothesis. Hypotheses are then applied wherever a normal form
mentions them (`laws`), sums are compared term by term (`termwise`), and the standard inequalities
are instantiated for the terms at hand. What is left is arithmetic, which the search does itself.
"""

from leanside.prove.linalg import (  # noqa: F401
    binomial,
    bounds,
    congruence,
    equations,
    formulas,
    inequalities,
    inverses,
    laws,
    matrices,
    optima,
    orders,
    simplifier,
    spectral,
    termwise,
    witnesses,
)
