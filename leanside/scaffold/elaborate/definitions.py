"""Statements about a function or a family at an argument that was never introduced.

"f(x) = x²", f and x new            ->  f = (x ↦ x²)
"cᵢ ≥ 0", c and i new               ->  for every i from 1 to n, cᵢ ≥ 0
"aₙ₊₁ = 2aₙ", in a problem, n new   ->  for every n ≥ 1, aₙ₊₁ = 2aₙ
"""

from dataclasses import replace

from leanside.notation.notions import bound, build
from leanside.notation.shapes import arguments, is_app, mentions, peeled
from leanside.proof.terms import (
    INT,
    TRUE,
    App,
    Arrow,
    Lambda,
    Matrix,
    Term,
    Var,
    conjunction,
    conjuncts,
    for_all,
    free_variables,
    prop,
    substitute,
    subterms,
)
from leanside.scaffold.elaborate.binders import universal
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.ranges import ONE, comparison, offset
from leanside.scaffold.elaborate.syntax import index_names

_USUAL_ARGUMENTS = frozenset("xtnij")


def with_definitions(ctx: Context, term: Term) -> Term:
    """The statement with its running letters bound. They leave `ctx.unknowns`."""
    running = _running(ctx, term)
    for var in running:
        del ctx.unknowns[var.name]
    bounds = [part for part in conjuncts(term) if _is_bound(part, running)]
    parts = [_generalised(ctx, p, running, bounds) for p in conjuncts(term) if p not in bounds]
    definitions = {}
    for place, part in enumerate(parts):
        ctx.env = ctx.env.with_ranges_from(part)
        match _definition(_over_parameters(ctx, part)):
            case (function, value) if function in ctx.unknowns.values():
                others = parts[:place] + parts[place + 1 :]
                if not any(_is_equation_for(function, other) for other in others):
                    definitions[function], parts[place] = value, TRUE
    if not definitions:
        return conjunction(parts) if running else term
    for function, value in definitions.items():
        if function in ctx.env.restrictions:
            inherited = {value: ctx.env.restrictions[function]}
            ctx.env = replace(ctx.env, restrictions={**ctx.env.restrictions, **inherited})
    formulas = {var: value for var, value in definitions.items() if isinstance(value, Lambda)}
    equations = [prop("eq", var, value) for var, value in definitions.items()]
    return conjunction([*equations, *(substitute(part, formulas) for part in parts)])


def _generalised(ctx: Context, part: Term, running: list[Var], bounds: list[Term]) -> Term:
    own = [var for var in running if mentions(part, [var])]
    condition = conjunction(each for each in bounds if mentions(each, own))
    return universal(ctx, own, condition, part) if own else part


def _over_parameters(ctx: Context, part: Term) -> Term:
    """ "Let P(n) be …" defines P everywhere, even if the problem has an n of its own."""
    sides = arguments(part, "eq", "iff")
    function, places = _unapplied(sides[0]) if sides else (part, [])
    letters = [var for var in places if isinstance(var, Var) and mentions(sides[1], [var])]
    is_formula = isinstance(function.type, Arrow) and letters == places
    new = any(var.name in ctx.unknowns for var in letters)
    return for_all(dict.fromkeys(letters), part) if is_formula and not new else part


def _is_bound(part: Term, running: list[Var]) -> bool:
    small, large, _ = comparison(part) or (None, None, False)
    return any(
        var in running and other is not None and not _applications(other)
        for var, other in ((small, large), (large, small))
    )


def _running(ctx: Context, term: Term) -> list[Var]:
    new = [var for var in ctx.unknowns.values() if var.name not in ctx.fresh]
    in_problem = ctx.env.claim is None
    indices = index_names(ctx.whole)
    found = [var for var in new if var.name in indices and not _is_used(var, ctx, term)]
    for part in conjuncts(term):
        for function, places in _applications(part):
            if not (in_problem or function in ctx.unknowns.values()):
                continue
            for var in _letters_in(places):
                if var in new and isinstance(var, Var) and not _is_size(var, ctx, term):
                    is_index = var.name in indices and (in_problem or _only_index(var, term))
                    is_rule = in_problem and is_app(part, "implies") and var.name == "x"
                    if is_index or is_rule or _is_parameter(var, function, part):
                        found.append(var)
    return list(dict.fromkeys(found))


def _letters_in(places: list[Term]) -> list[Term | None]:
    """The n of a_{n+1}, and the x and y of f(x, y)."""
    tuples = [place for place in places if is_app(place, "pair", "of_entries")]
    return [
        *(offset(place)[0] for place in places),
        *(v for t in tuples for v in free_variables(t)),
    ]


def _is_used(var: Var, ctx: Context, term: Term) -> bool:
    return mentions(term, [var]) or _is_size(var, ctx, term)


def _is_size(var: Var, ctx: Context, term: Term) -> bool:
    parts = (*ctx.unknowns.values(), *subterms(term))
    ends = (end for over in ctx.env.families.values() for end in over if end)
    return any(mentions(Var("", part.type), [var]) for part in parts) or any(
        mentions(end, [var]) for end in ends
    )


def _only_index(var: Var, term: Term) -> bool:
    return not any(arguments(part, "eq")[:1] == (var,) for part in conjuncts(term))


def _is_parameter(var: Var, function: Var, part: Term) -> bool:
    """Whether `part` gives the value of `function` at `var`, as "f(x) = 2x" does."""
    sides = arguments(part, "eq", "iff")
    head, places = _unapplied((arguments(sides[0], "cast") or sides)[0]) if sides else (None, [])
    if head != function or var not in _letters_in(places):
        return False
    return mentions(sides[1], [var]) or (
        var.name in _USUAL_ARGUMENTS and not _applications(sides[1])
    )


def _applications(term: Term) -> list[tuple[Var, list[Term]]]:
    found = map(_unapplied, subterms(term))
    return [(head, places) for head, places in found if places and isinstance(head, Var)]


def _unapplied(term: Term) -> tuple[Term, list[Term]]:
    """A value of a function, or an entry of a matrix, as its owner and its arguments."""
    match term:
        case App("apply", (function, argument)):
            head, places = _unapplied(function)
            return head, [*places, argument]
        case App("entry", (Var(_, Matrix(_, columns)) as matrix, row, column)):
            return matrix, [row] if columns == ONE else [row, column]
    return term, []


def _equation(part: Term) -> tuple[list[Var], list[Term], tuple[Term, ...]]:
    """The bound letters, premises and sides of a quantified equation."""
    variables, premises, equation = peeled(part)
    return variables, premises, arguments(equation, "eq", "iff")


def _is_equation_for(function: Var, part: Term) -> bool:
    return any(_unapplied(side)[0] == function for side in _equation(part)[2][:1])


def _definition(part: Term) -> tuple[Var, Term] | None:
    variables, premises, sides = _equation(part)
    if not (variables and sides):
        return None
    (function, places), value = _unapplied(sides[0]), sides[1]
    if not isinstance(function, Var) or function in free_variables(value):
        return None
    if len(places) != len(variables) or {*places} != {*variables}:
        return None
    if not all(_is_range(premise, variables, function) for premise in premises):
        return None
    if isinstance(function.type, Matrix) and len(places) == 1:
        value = Lambda(bound("j", INT, value, *places), value)
    for place in reversed(places):
        assert isinstance(place, Var)
        value = Lambda(place, value)
    if isinstance(function.type, Matrix):
        return function, build("of_entries", value, type=function.type)
    return function, value


def _is_range(premise: Term, variables: list[Var], function: Var) -> bool:
    """Whether a premise only says where the function's numbering starts or ends."""
    small, large, _ = comparison(premise) or (None, None, False)
    if isinstance(function.type, Matrix):
        return small == ONE or large in (function.type.rows, function.type.columns)
    if large in variables and large is not None and large.type == INT:
        return small is not None and offset(small) in ((None, 0), (None, 1))
    return small in variables and small is not None and small.type == INT
