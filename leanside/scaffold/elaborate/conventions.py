"""What an undeclared letter or an unstated range is taken to be, until its use shows otherwise."""

from collections.abc import Iterable, Iterator

from leanside.notation.notions import unfold
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Arrow,
    Carrier,
    Lambda,
    Matrix,
    SetOf,
    Term,
    Type,
    Var,
    conjunction,
    conjuncts,
    free_variables,
    substitute,
    subterms,
    type_parts,
)
from leanside.scaffold.elaborate.environment import Environment
from leanside.scaffold.elaborate.ranges import ONE, Range, binder_range, comparison

INTEGER_LETTERS = frozenset("ijklmnℓN")
VECTOR_LETTERS = frozenset("uvwxyz")
FUNCTION_LETTERS = frozenset("fgh")
REAL_LETTERS = frozenset("xyztαβγδεθλμνξρστω")
EVERYTHING = Carrier("𝒰")  # where the elements of sets come from, when nothing says


def is_greek(name: str) -> bool:
    return "α" <= name[0] <= "ω"


def number_type(env: Environment, name: str) -> Type:
    """Whether a letter known only to be a number is an integer or a real number."""
    if name[0] in INTEGER_LETTERS:
        return INT
    # In a problem's statement the wider reading is the safe one.
    if is_greek(name) or env.claim is None:
        return REAL
    parts = [part for term in (env.claim, *env.facts) for part in subterms(term)]
    if any(isinstance(part, App) and part.op == "rational" for part in parts):
        return REAL if name[0] in REAL_LETTERS else INT
    variables = [*env.variables, *(part for part in parts if isinstance(part, Var))]
    types = {part for var in variables for part in type_parts(var.type)}
    discrete = INT in types and REAL not in types and not env.shapes
    return INT if discrete else REAL


def element_type(env: Environment) -> Type | None:
    """What the sets and functions in scope are made of."""
    for var in env.variables:
        match var.type:
            case SetOf(element) | Arrow(Carrier() as element, _):
                return element
    return None


def expected_binder(env: Environment, name: str) -> Lambda | None:
    """The quantifier of the claim, written or hidden in a definition, that binds this letter."""
    return next((f for f in _binders(env.claim) if f.var.name == name), None)


def arbitrary_element(env: Environment) -> Type | None:
    """The type of what a proof of the claim would begin by fixing."""
    match env.claim:
        case App("eq", (left, _)) if isinstance(left.type, SetOf):
            return left.type.element
    return next((f.var.type for f in _binders(env.claim) if f.var.type != INT), None)


def _binders(claim: Term | None, depth: int = 2) -> Iterator[Lambda]:
    for part in subterms(claim) if claim else ():
        match part:
            case App("forall" | "exists" | "set_of", (Lambda() as function,)):
                yield function
            case App() if depth and part.type == PROP:
                yield from _binders(unfold(part), depth - 1)


def inherited_range(env: Environment, var: Var) -> Term | None:
    """The bounds that the problem gave the letter that `var` reuses."""
    old, sources = env.lookup(var.name), env.facts
    match expected_binder(env, var.name):
        case Lambda(bound, App("implies", (premise, _))) if old is None:
            old, sources = bound, (premise,)
    if old is None or old.type != var.type:
        return None
    for fact in sources:
        bounds = [part for part in conjuncts(fact) if _bounds(part, old, env)]
        if bounds:
            return substitute(conjunction(bounds), {old: var})
    return None


def _bounds(fact: Term, var: Var, env: Environment) -> bool:
    sides = (comparison(fact) or ())[:2]
    others = [v for side in sides if side != var for v in free_variables(side)]
    older = env.variables[: env.variables.index(var)] if var in env.variables else env.variables
    return var in sides and all(other in older for other in others)


def dimensions(env: Environment) -> list[Term]:
    """The different sizes in scope, the likeliest length of a vector first."""
    vectors = [shape.rows for shape in env.shapes if shape.columns == ONE]
    sizes = (size for shape in env.shapes for size in (shape.columns, shape.rows))
    return [size for size in dict.fromkeys([*vectors, *sizes]) if size != ONE]


def counts_rows_only(size: Term, types: Iterable[Type]) -> bool:
    """Whether a size is the m of an m×n matrix."""
    shapes = [part for type_ in types for part in type_parts(type_) if isinstance(part, Matrix)]
    return any(shape.rows == size and shape.columns not in (size, ONE) for shape in shapes)


def usual_range(env: Environment, name: str) -> Range | None:
    """The range of an index that indexes nothing, as in ∑ᵢ 1."""
    for part in subterms(env.previous) if env.previous else ():
        function, over = binder_range(part) or (None, Range())
        ends = {var for end in over if end for var in free_variables(end)}
        if function and function.var.name == name and over.finite and ends <= {*env.variables}:
            return over
    if not env.shapes:
        return None
    first: Matrix = env.shapes[0]
    return Range(ONE, first.columns if name in "jlℓ" and first.columns != ONE else first.rows)
