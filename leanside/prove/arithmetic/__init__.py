"""Facts about integers and reals, beyond the linear arithmetic that Z3 and `settle` know."""

from leanside.prove.arithmetic import (
    casts,
    equations,
    functions,
    inequalities,
    powers,
    products,
    squares,
)

__all__ = ["casts", "equations", "functions", "inequalities", "powers", "products", "squares"]
