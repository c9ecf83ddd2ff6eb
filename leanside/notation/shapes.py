"""The shape of a statement: when two are the same, and what proving one comes down to.

Everything here is syntactic. The structure of a proof is read from these answers, so none of
them may depend on what the prover can do.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from leanside.notation.notions import build, unfold
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Lambda,
    Num,
    Pair,
    SetOf,
    Term,
    Var,
    canonical,
    conjuncts,
    free_variables,
    implies,
    instantiate,
    integer,
    prop,
    subterms,
)

_MIRRORED = {"gt": "lt", "ge": "le"}
_COMMUTATIVE = frozenset({"and", "or", "add", "mul"})
_SYMMETRIC = frozenset({"eq", "ne", "iff", "inner"})
_OPPOSITE = {"eq": "ne", "ne": "eq", "even": "odd", "odd": "even"}
_REVERSED_OPPOSITE = {"lt": "le", "le": "lt"}
_DUAL = {"and": "or", "or": "and"}
_LOGICAL = frozenset({"and", "iff", "implies", "forall", "exists"})


def is_app(term: Term, *ops: str) -> bool:
    return isinstance(term, App) and term.op in ops


def arguments(term: Term, *ops: str) -> tuple[Term, ...]:
    """The arguments of `term` if it applies one of `ops`; otherwise none."""
    return term.args if isinstance(term, App) and term.op in ops else ()


def binder(term: Term, quantifier: str) -> Lambda | None:
    found = arguments(term, quantifier)
    return found[0] if found and isinstance(found[0], Lambda) else None


def mentions(term: Term, variables: Iterable[Var]) -> bool:
    return not set(variables).isdisjoint(free_variables(term))


def negation(term: Term) -> Term:
    (inner,) = arguments(term, "not") or (None,)
    return inner or prop("not", term)


def same(first: Term, second: Term) -> bool:
    """Equal but for bound letters, order of operands, index arithmetic and spelling of "not"."""
    return _normal(first) == _normal(second)


def among(term: Term, others: Iterable[Term]) -> bool:
    return any(same(term, other) for other in others)


@lru_cache(maxsize=1 << 12)
def _normal(term: Term) -> Term:
    return _sorted(canonical(term))


def _sorted(term: Term) -> Term:
    match term:
        case Lambda(var, body):
            return Lambda(var, _sorted(body))
        case App("not", (inner,)):
            return _negated(_sorted(inner))
        case App("matmul", (App("matmul", (first, second)), third)):
            return _sorted(build("matmul", first, build("matmul", second, third)))
        case App("scalar", (App("matmul", (App("matmul", (first, second)), third)),)):
            product = build("matmul", first, build("matmul", second, third))
            return _sorted(App("scalar", (product,), REAL))
        case App("scalar", (App("matmul", (App("transpose", (left,)), right)),)):
            return _sorted(App("inner", (left, right), REAL))
        case App("apply", (App("compose", (outer, inner)), point)):
            return _sorted(build("apply", outer, build("apply", inner, point)))
        case App("congruent", (number, Num(0), modulus)):
            return _sorted(prop("divides", modulus, number))
        case App("divides", (Num(2), number)):
            return prop("even", _sorted(number))
        case App("cast", (Num(value),)):
            return Num(value, REAL)
        case App("add" | "sub" | "cast") if collected := _collected(term):
            return collected
        case App(op, (left, right)) if op in _MIRRORED:
            return prop(_MIRRORED[op], _sorted(right), _sorted(left))
        case App(op, args, type_):
            args = tuple(map(_sorted, args))
            if op in _COMMUTATIVE:
                args = tuple(part for arg in args for part in arguments(arg, op) or (arg,))
            if op in _COMMUTATIVE | _SYMMETRIC:
                args = tuple(sorted(args, key=repr))
            return App(op, args, type_)
    return term


def _collected(term: Term) -> Term | None:
    """An integer such as 2(k + 1) − 1, in one letter, as a multiple of it plus a number."""
    letters = free_variables(term)
    numeric = term.type in (INT, REAL) and [var.type for var in letters] == [INT]
    form = _linear(term) if numeric else None
    if form == (Fraction(1), Fraction(0)):
        return letters[0] if term.type is INT else App("cast", letters, REAL)
    return form and App("linear", (*letters, *(Num(c, REAL) for c in form)), term.type)


def _linear(term: Term) -> tuple[Fraction, Fraction] | None:
    """The slope and the constant."""
    if not isinstance(term, App):
        is_letter = not isinstance(term, Num)
        return Fraction(is_letter), term.value if isinstance(term, Num) else Fraction(0)
    match term.op, [_linear(arg) for arg in term.args]:
        case "cast", [inner]:
            return inner
        case "add", [(a, b), (c, d)]:
            return a + c, b + d
        case "sub", [(a, b), (c, d)]:
            return a - c, b - d
        case "mul", [(a, b), (c, d)] if not (a and c):
            return a * d + b * c, b * d
    return None


def _negated(term: Term) -> Term:
    match term:
        case App(op, args) if op in _OPPOSITE:
            return prop(_OPPOSITE[op], *args)
        case App(op, (left, right)) if op in _REVERSED_OPPOSITE:
            return prop(_REVERSED_OPPOSITE[op], right, left)
        case App(op, args) if op in _DUAL:
            return prop(_DUAL[op], *sorted(map(_negated, args), key=repr))
    return negation(term)


def opened(term: Term) -> Term:
    """A statement with definitions unfolded until its logical form shows, if it has one."""
    current: Term | None = term
    while isinstance(current, App) and current.type is PROP:
        if current.op in _LOGICAL:
            return current
        current = unfold(current)
    return term


def halves(term: Term) -> tuple[Term, ...]:
    """The statements that are proved one by one to prove `term`; none if it is of one piece."""
    match opened(term):
        case App("and") as both:
            return tuple(conjuncts(both))
        case App("iff", (left, right)):
            return implies([left], right), implies([right], left)
        case App("eq", (left, right)) if isinstance(left.type, SetOf):
            return prop("subset", left, right), prop("subset", right, left)
    return ()


def has_two_proofs(claim: Term) -> bool:
    """Whether each half needs an argument, as with "iff" and "bijective", but not "eigenvector"."""
    found = halves(claim)
    quantified = all(is_app(opened(half), "forall", "exists") for half in found)
    return bool(found) and (opened(claim) == claim or quantified)


def operands(statement: Term) -> Iterator[Term]:
    """What a statement is about, through its connectives."""
    for part in statement.args if isinstance(statement, App) else ():
        yield from operands(part) if part.type is PROP else (part,)


def parts(goal: Term) -> Iterator[Term]:
    """The goal, and each statement that settles a piece of it without naming a new letter."""
    yield goal
    form = opened(goal)
    if form != goal:
        yield form
    for half in halves(goal):
        yield from parts(half)
    if implication := arguments(form, "implies"):
        yield from parts(implication[1])


def suppositions(goal: Term) -> Iterator[tuple[Term, Term]]:
    """What may be assumed to prove a part of `goal`, each with what is then left to show."""
    for part in parts(goal):
        if implication := arguments(part, "implies"):
            premise, conclusion = implication
            for piece in dict.fromkeys([premise, *conjuncts(premise)]):
                yield piece, conclusion
            yield negation(conclusion), negation(premise)
        elif options := arguments(part, "or"):
            yield negation(options[0]), options[1]
            yield negation(options[1]), options[0]


def at(statement: Term, quantifier: str, variables: Sequence[Var]) -> Term | None:
    """The body of a quantified statement, with `variables` for its leading bound letters."""
    if not variables:
        return statement
    function = binder(opened(statement), quantifier)
    if function is None:
        return None
    chosen = [var for var in variables if var.type == function.var.type]
    if not chosen:
        pair = App("pair", tuple(variables), function.var.type)
        is_pair = len(variables) == 2 and pair.type == Pair(variables[0].type, variables[1].type)
        return instantiate(function, pair) if is_pair else None
    var = next((var for var in chosen if var.name == function.var.name), chosen[0])
    body = instantiate(function, var)
    return at(body, quantifier, [other for other in variables if other != var]) or body


def about(term: Term, letters: Iterable[Var]) -> Term:
    """What "for all n, if …, then C" says of the n among `letters`: C."""
    namesakes = {(var.name, var.type): var for var in letters}
    while True:
        _, term = without_premises(term)
        function = binder(term, "forall")
        var = function and namesakes.get((function.var.name, function.var.type))
        if not (function and var):
            return term
        term = instantiate(function, var)


def peeled(term: Term) -> tuple[list[Var], list[Term], Term]:
    """Split "for all x, if p and q, then for all y, r" into [x, y], [p, q] and r."""
    letters, premises = [], []
    while True:
        if function := binder(term, "forall"):
            letters.append(function.var)
            term = function.body
        elif implication := arguments(term, "implies"):
            premises += conjuncts(implication[0])
            term = implication[1]
        else:
            return letters, premises, term


def without_premises(term: Term) -> tuple[list[Term], Term]:
    """Split "if p, then if q, then r" into [p, q] and r."""
    premises = []
    while implication := arguments(term, "implies"):
        premises.append(implication[0])
        term = implication[1]
    return premises, term


def likeness(first: Term, second: Term) -> float:
    """The share of their pieces that two statements have in common."""
    ours, theirs = pieces(first), pieces(second)
    return len(ours & theirs) / len(ours | theirs)


def pieces(term: Term) -> set[Term]:
    """Its subterms, in the form in which `same` compares them."""
    return set(subterms(_normal(term)))


def is_atom(term: Term) -> bool:
    inner = arguments(term, "cast", "neg")
    return is_atom(inner[0]) if inner else isinstance(term, Var | Num)


def is_index(term: Term) -> bool:
    """Whether it is like k + 1 or 2k − 1."""
    return is_app(_normal(term), "linear")


def is_bound(term: Term) -> bool:
    """Whether it only compares letters and numbers, as "0 < k" and "x ∈ A" do."""
    sides = arguments(term, "le", "lt", "ge", "gt", "ne", "member")
    return bool(sides) and all(map(is_atom, sides))


def lower_bound(var: Var, facts: Iterable[Term]) -> int | None:
    """The greatest number that `facts` say in so many words that `var` is at least."""
    bounds = []
    for fact in (part for whole in facts for part in conjuncts(whole)):
        match arguments(fact, "le", "lt") or arguments(fact, "ge", "gt")[::-1]:
            case (Num(value), other) if other == var:
                bounds.append(int(value) + bool(arguments(fact, "lt", "gt")))
    return max(bounds, default=None)


def shifted(var: Term, by: int) -> Term:
    return App("add" if by > 0 else "sub", (var, integer(abs(by))), INT) if by else var
