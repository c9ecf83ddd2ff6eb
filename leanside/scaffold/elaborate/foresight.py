"""Types a problem's letters from the whole of its statement, before it is read clause by clause.

"Let a > 0. Show that a ∣ 0."                         a is an integer
"Let x = n(n + 1)/2. Show that x is an integer."     x is not, until that has been shown
"""

from collections.abc import Iterator, Sequence

from leanside.notation.shapes import arguments
from leanside.proof.expr import Expr, Head, Node, names_in, walk
from leanside.proof.terms import INT, REAL, Arrow, Term, Var, free_variables, subterms
from leanside.scaffold.elaborate.coercion import to_integer
from leanside.scaffold.elaborate.environment import Environment
from leanside.scaffold.elaborate.errors import ElaborationError
from leanside.scaffold.elaborate.reading import elaborate

_WHOLE_NUMBERS = frozenset("ℤℕZN")


def foreseeing(statements: Sequence[Expr]) -> Environment:
    """The environment in which to start reading a problem that consists of these statements."""
    problem = Node(Head.AND, tuple(statements))
    try:
        whole = elaborate(problem, Environment())
    except ElaborationError:
        return Environment()
    at_stake = {*_called_integers(problem), *_set_to_fractions(whole.term)}
    foreseen = {
        var.name: var.type
        for var in whole.unknowns
        if not (var.name in at_stake and _is_whole(var))
    }
    sequences = {
        var.name: Arrow(INT, REAL)
        for var in whole.unknowns
        if var.name not in foreseen and var.type == Arrow(INT, INT)
    }
    return Environment(foreseen=foreseen | sequences, universes=whole.env.universes)


def _is_whole(var: Var) -> bool:
    return INT in (var.type, isinstance(var.type, Arrow) and var.type.codomain)


def _called_integers(problem: Expr) -> Iterator[str]:
    """A declaration will do its own work, and a goal must not become true by typing."""
    for part in walk(problem):
        match part:
            case Node(Head.SAID, (subject,), "integer" | "natural"):
                yield from names_in(subject)
            case Node(Head.LINK, (subject, container), "∈" | "∉"):
                if _WHOLE_NUMBERS.intersection(names_in(container)[:1]):
                    yield from names_in(subject)


def _set_to_fractions(term: Term) -> Iterator[str]:
    for part in subterms(term):
        match arguments(part, "eq"):
            case (side, value) if arguments(side, "cast") and not to_integer(value):
                yield from (var.name for var in free_variables(side)[:1])
