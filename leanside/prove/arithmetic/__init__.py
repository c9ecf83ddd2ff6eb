"""Facts about integers and reals, beyond the linear arithmetic that Z3 and `settle` know."""

from leanside.prove.arithmetic import casts, equations, functions, powers, products, squares

__all__ = ["casts", "equations", "functions", "powers", "products", "squares"]
