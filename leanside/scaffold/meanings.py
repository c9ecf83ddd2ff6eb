"""What a unit's formula means for the letters in it: which are new, and in what capacity.

"n = 2k + 1", k new      ->  Introduction: k is a witness
"let M = ‖x‖"            ->  Introduction: M is defined
"|xᵢ| ≤ M", i new        ->  Claim: for every i from 1 to n
"""

from dataclasses import dataclass, replace
from typing import Self, TypedDict

from leanside.notation.shapes import among, arguments, binder, is_bound, mentions, without_premises
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, walk
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    Arrow,
    Matrix,
    Term,
    Var,
    conjunction,
    conjuncts,
    for_all,
    free_variables,
    implies,
    instantiate,
    integer,
    prop,
    type_parts,
)
from leanside.proof.tree import SideCondition
from leanside.scaffold.elaborate import Environment, Typed, elaborate, spelled

# The side conditions that whoever introduces a letter is taken to say of it.
_PRESUPPOSED = frozenset({"divisor", "root", "invertible"})
_NATURAL = frozenset({"domain", "exponent"})


@dataclass(frozen=True, slots=True)
class Claim:
    term: Term
    conditions: tuple[SideCondition, ...]
    guessed: bool
    references: tuple[tuple[Span, Term], ...]


@dataclass(frozen=True, slots=True)
class Introduction:
    """New letters, of which some are defined outright, and what is said of the others."""

    definitions: tuple[tuple[Var, Term], ...]
    variables: tuple[Var, ...]
    ranges: tuple[Term, ...]  # what they satisfy just by being indices or dimensions
    term: Term
    conditions: tuple[SideCondition, ...]
    guessed: bool
    env: Environment  # with all of the new letters declared
    references: tuple[tuple[Span, Term], ...] = ()
    presupposed: tuple[SideCondition, ...] = ()  # part of a choice; owed by a supposition

    @property
    def requirement(self) -> Term:
        meaningful = (condition.term for condition in self.presupposed)
        return conjunction(dict.fromkeys([*self.ranges, *conjuncts(self.term), *meaningful]))

    def supposed(self) -> Self:
        return replace(self, conditions=self.conditions + self.presupposed, presupposed=())

    def without_formulas(self) -> tuple[Self, list[tuple[Var, Term]]]:
        """In "let x be a unit vector and cᵢ = xᵀvᵢ", only x is arbitrary: c is then defined."""
        said, formulas = conjuncts(self.term), list[tuple[Var, Term]]()
        for part in conjuncts(self.term):
            match arguments(part, "eq"):
                case (Var(_, Matrix() | Arrow()) as var, value) if var in self.variables[1:]:
                    others = [each for each in said if each != part]
                    if others and not any(mentions(each, [var]) for each in (*others, value)):
                        said = others
                        formulas.append((var, value))
        variables = tuple(var for var in self.variables if var not in dict(formulas))
        rest = replace(self, variables=variables, term=conjunction(said))
        return rest if formulas else self, formulas


class Origin(TypedDict):
    """What a line keeps of the unit that it was read from."""

    unit: int
    conditions: tuple[SideCondition, ...]
    guessed: bool
    references: tuple[tuple[Span, Term], ...]


def origin(position: int, meaning: Claim | Introduction) -> Origin:
    return Origin(
        unit=position,
        conditions=meaning.conditions,
        guessed=meaning.guessed,
        references=meaning.references,
    )


def introduction(
    expr: Expr | None, names: tuple[Expr, ...], env: Environment, *, defining: bool = True
) -> Introduction:
    """Read "let `names` be such that `expr`"; a leading "there is" adds to the names."""
    expr = _widened(expr)
    while isinstance(expr, Node) and expr.head is Head.EXISTS and not expr.word:
        bound, *said = expr.args
        names += bound.args if isinstance(bound, Node) and bound.head is Head.TUPLE else (bound,)
        expr = _widened(_all_of([part for part in said if part != BLANK]), names)
    return _sorted_out(elaborate(expr, env, tuple(dict.fromkeys(names))), defining)


def assertion(expr: Expr, env: Environment) -> Claim | Introduction:
    """Read an asserted formula. Undeclared letters are witnesses where it solves for them."""
    wide = _widened(expr)
    if isinstance(wide, Node) and wide.head is Head.EXISTS and not wide.word:
        return introduction(wide, (), env, defining=False)
    typed = elaborate(expr, env)
    letters = [var for var in typed.unknowns if not mentions(conjunction(typed.ranges), [var])]
    if letters and any(_expresses(part, typed.unknowns) for part in conjuncts(typed.term)):
        indices = [var for var in typed.unknowns if var not in letters and not _sizes(var, typed)]
        return _sorted_out(_over(indices, typed), defining=True)
    return generalised(typed)


def generalised(typed: Typed) -> Claim:
    """The statement for all values of its undeclared letters at which it means something."""
    typed = _where_defined(typed)
    conditions = _conditions(typed)
    presupposed = [c.term for c in conditions if c.kind != "index" and _about(c, typed.unknowns)]
    premises = list(dict.fromkeys([*typed.ranges, *presupposed]))

    def closed(term: Term) -> Term:
        general = mentions(term, typed.unknowns)
        return for_all(typed.unknowns, implies(premises, term)) if general else term

    owed = tuple(replace(c, term=closed(c.term)) for c in conditions if c.term not in presupposed)
    unbounded = any(not mentions(conjunction(typed.ranges), [var]) for var in typed.unknowns)
    return Claim(closed(typed.term), owed, typed.guessed or unbounded, typed.references)


def _where_defined(typed: Typed) -> Typed:
    """ "For each k, … k! …" speaks of the k that have a factorial, and likewise for exponents."""
    function = binder(typed.term, "forall")
    if function is None:
        return typed
    letter = function.var
    owed = {c: binder(c.term, "forall") for c in typed.conditions if c.kind in _NATURAL}
    bodies = {c: instantiate(f, letter) for c, f in owed.items() if f and f.var.type == letter.type}
    natural = prop("le", integer(0), letter)
    if letter.type is not INT or not among(natural, bodies.values()):
        return typed

    def restricted(body: Term) -> Term:
        return for_all([letter], implies([natural], body))

    conditions = (
        replace(c, term=restricted(bodies[c])) if c in bodies else c for c in typed.conditions
    )
    return replace(typed, term=restricted(function.body), conditions=tuple(conditions))


def subjects(expr: Expr | None) -> tuple[Expr, ...]:
    """The letters that "let `expr`" is about, as x is in "let x ∈ A" and "let x > 0"."""
    match expr:
        case Node(Head.CHAIN | Head.LINK | Head.SAID, (first, *_)):
            return subjects(first)
        case Node(Head.TUPLE, items, "" | "()"):
            return tuple(name for item in items for name in subjects(item))
        case Node(Head.AND, (first, *_)):
            return subjects(first)
    return (expr,) if expr and spelled(expr) else ()


def _widened(expr: Expr | None, named: tuple[Expr, ...] = ()) -> Expr | None:
    """In "x = p/q for some p, q, and q ≠ 0", the "for some" reaches to the end.

    It also reaches back, over conditions on those of its letters that are `named` already.
    """
    parts = expr.args if isinstance(expr, Node) and expr.head is Head.AND else ()
    for position, part in enumerate(parts):
        if isinstance(part, Node) and part.head is Head.EXISTS and not part.word:
            own = {each for each in walk(part.args[0]) if isinstance(each, Name)}
            rest = (*parts[:position], *parts[position + 1 :])
            reaches = position == 0 or not own.isdisjoint(named)
            if reaches and not any(own.isdisjoint(walk(each)) for each in rest):
                return replace(part, args=(*part.args, *rest))
    return expr


def _all_of(parts: list[Expr]) -> Expr | None:
    if len(parts) > 1:
        return Node(Head.AND, tuple(parts), span=parts[0].span.joined(parts[-1].span))
    return parts[0] if parts else None


def _conditions(typed: Typed) -> list[SideCondition]:
    return list(dict.fromkeys(SideCondition(str(c.kind), c.term) for c in typed.conditions))


def _about(condition: SideCondition, letters: tuple[Var, ...]) -> bool:
    used = free_variables(condition.term)
    return bool(used) and all(var in letters for var in used)


def _expresses(statement: Term, unknowns: tuple[Var, ...]) -> bool:
    """Whether it equates something already known with an expression in the new letters."""
    sides = arguments(statement, "eq")
    return any(
        not mentions(known, unknowns)
        and mentions(other, unknowns)
        and any(var not in unknowns for var in free_variables(statement))
        for known, other in (zip(sides, reversed(sides), strict=True))
    )


def _sizes(var: Var, typed: Typed) -> bool:
    shapes = (p for u in typed.unknowns for p in type_parts(u.type) if isinstance(p, Matrix))
    return any(var in (shape.rows, shape.columns) for shape in shapes)


def _over(indices: list[Var], typed: Typed) -> Typed:
    """The statement for every value of `indices`, its other unknowns still free."""
    if not indices:
        return typed
    bounds = [bound for bound in typed.ranges if mentions(bound, indices)]

    def closed(term: Term) -> Term:
        return for_all(indices, implies(bounds, term)) if mentions(term, indices) else term

    return replace(
        typed,
        term=closed(typed.term),
        unknowns=tuple(var for var in typed.unknowns if var not in indices),
        ranges=tuple(bound for bound in typed.ranges if bound not in bounds),
        conditions=tuple(replace(c, term=closed(c.term)) for c in typed.conditions),
        env=typed.env.forget(indices),
    )


def _sorted_out(typed: Typed, defining: bool) -> Introduction:
    pending, definitions, said = list(typed.unknowns), [], conjuncts(typed.term)
    while defining and (part := next((p for p in said if _definition(p, pending)), None)):
        definition = _definition(part, pending)
        assert definition
        definitions.append(definition)
        pending.remove(definition[0])
        said.remove(part)
    # To write p/q for new letters is to say that q is not 0.
    owed, presupposed = [], []
    for condition in _conditions(typed):
        _, needed = without_premises(condition.term)
        if not mentions(needed, pending):
            guarded = mentions(condition.term, pending)
            owed.append(replace(condition, term=needed) if guarded else condition)
        elif condition.kind in _PRESUPPOSED and not among(needed, [*said, *typed.ranges]):
            if is_bound(needed):
                said.append(needed)
            else:
                presupposed.append(replace(condition, term=needed))
    return Introduction(
        tuple(definitions),
        tuple(pending),
        typed.ranges,
        conjunction(said),
        tuple(owed),
        typed.guessed,
        typed.env,
        typed.references,
        tuple(presupposed),
    )


def _definition(statement: Term, pending: list[Var]) -> tuple[Var, Term] | None:
    sides = arguments(statement, "eq")
    for letter, value in zip(sides, reversed(sides), strict=True):
        if isinstance(letter, Var) and letter in pending and not mentions(value, pending):
            return letter, value
    return None
