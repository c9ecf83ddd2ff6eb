"""The rule of induction: weak or strong, with one base case or several.

The student's step may go from k to k + 1, from n - 1 to n, or from all earlier values. Each is
fitted to one form: "P(k + s) holds if P does at every value before it".
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from leanside.assemble.audit.steps import arrivals, real_steps
from leanside.assemble.cases import Case, joined
from leanside.assemble.facts import (
    Discharged,
    Fact,
    Opening,
    assumed,
    dependents,
    discharged,
    released,
)
from leanside.assemble.gaps import Gap, Lack
from leanside.assemble.places import Closed, Place, citing
from leanside.notation.shapes import (
    among,
    binder,
    is_app,
    is_atom,
    is_bound,
    is_index,
    likeness,
    lower_bound,
    mentions,
    operands,
    pieces,
    shifted,
    without_premises,
)
from leanside.notation.to_lean import identifier, lean
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    Lambda,
    Num,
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
)
from leanside.proof.tree import Define, Have, Obtain, Rule

if TYPE_CHECKING:
    from leanside.assemble.closing import Closer

MOST_BASE_CASES = 4
SHIFTS = (1, 0, 2)  # a step may end at k + 1, at k, or at k + 2
RESEMBLANCE = 0.5  # from here on, a line with no heading counts as work on a base case

_PARTS = frozenset({Rule.BASE, Rule.INDUCTION_STEP})
_EARLIER = Var("j", INT, -1)
_GENERAL = Var("n", INT, -1)


@dataclass(frozen=True, slots=True)
class _Plan:
    predicate: Lambda
    start: int
    place: Place
    closer: Closer
    left_out: bool  # the claim is also about the integers before the start

    def at(self, value: Term | int) -> Term:
        return instantiate(self.predicate, integer(value) if isinstance(value, int) else value)


@dataclass(frozen=True, slots=True)
class _Step:
    fact: Fact  # for all k, the hypotheses that it used imply P(k + shift)
    variable: Var
    shift: int
    bases: int
    proofs: dict[Term, str]  # how the rule's script proves each of those hypotheses


def by_induction(claim: Term, place: Place, closer: Closer) -> Fact | None:
    rules = {closed.scope.rule for closed in place.closed}
    plan = _plan(claim, place, closer) if rules & _PARTS else None
    if plan is None:
        return None
    scopes = (closed for closed in place.closed if closed.scope.rule is Rule.INDUCTION_STEP)
    step = next((found for closed in scopes for found in _steps(plan, closed)), None)
    bases = [_base(plan, plan.start + i) for i in range(step.bases if step else 1)]
    if step is None:
        k = Var("k", INT, -1)
        closer.gaps.append(Gap(Lack.INDUCTION_STEP, implies([plan.at(k)], plan.at(shifted(k, 1)))))
    premises = [fact for fact in bases if fact]
    if step is None or len(premises) < len(bases):
        return None
    general = for_all([_GENERAL], implies([_from(plan.start, _GENERAL)], plan.at(_GENERAL)))
    fact = closer.reasoner.by_rule(
        general, [*premises, step.fact], _script(plan, step), [step.fact]
    )
    if fact and plan.left_out:
        reach = _from(plan.start, plan.predicate.var)
        last = [closed for closed in place.closed if closed.scope.rule is Rule.INDUCTION_STEP]
        closer.gaps.append(Gap(Lack.COVERAGE, reach, (*last,), (*place.offers(),)))
        return None
    return fact and closer.reasoner.join(claim, [fact], place.givens())


def _plan(claim: Term, place: Place, closer: Closer) -> _Plan | None:
    function, var = binder(claim, "forall"), closer.proof.inducts_on
    if var and mentions(claim, [var]):
        about = [o.term for o in dependents([var], place.openings) if o.term and not o.chosen]
        body = claim
    elif function and function.var.type is INT:
        var, (about, body) = function.var, without_premises(function.body)
    else:
        return None
    start = lower_bound(var, about)
    bases = [value for closed in place.closed for value in _base_values(closed)]
    if start is None and (about or not bases or not _is_all_upward(place)):
        return None
    others = [
        part for term in about for part in conjuncts(term) if lower_bound(var, [part]) is None
    ]
    first = min(bases if start is None else [start, *bases])
    return _Plan(Lambda(var, implies(others, body)), first, place, closer, start is None)


def _is_all_upward(place: Place) -> bool:
    """Whether one induction step is all there is: no other case, and no step downwards."""
    steps = [closed for closed in place.closed if closed.scope.rule is not Rule.BASE]
    return len(steps) == 1 and steps[0].scope.rule is Rule.INDUCTION_STEP


def _base_values(closed: Closed) -> list[int]:
    pins = (line.value for line in closed.scope.lines() if isinstance(line, Define))
    values = [int(value.value) for value in pins if isinstance(value, Num) and value.type is INT]
    return values if closed.scope.rule is Rule.BASE else []


def _base(plan: _Plan, value: int) -> Fact | None:
    """A base case, provided that the student did something about it."""
    target, place = plan.at(value), plan.place
    headed = any(
        closed.scope.rule is Rule.BASE
        and any(isinstance(line, Have) for line in closed.scope.lines())
        and value in (_base_values(closed) or [value])
        for closed in place.closed
    )
    written = [fact for fact in place.facts if _is_written(fact)]
    headed |= any(_speaks_of(fact, plan.predicate.var, value) for fact in written)
    fact = None
    if headed or any(likeness(f.claim, target) >= RESEMBLANCE for f in written):
        offers = [o for o in place.offers() if not mentions(o[0].claim, [plan.predicate.var])]
        fact = plan.closer.reasoner.prove(target, offers)
    if fact is None:
        plan.closer.gaps.append(Gap(Lack.BASE, target))
    return fact


def _steps(plan: _Plan, closed: Closed) -> Iterator[_Step]:
    """The ways in which a scope carries the predicate on to a next value."""
    own = [var for var in closed.fixed if var.type is INT and mentions(closed.scope.goal, [var])]
    k = own[0] if own else plan.closer.proof.inducts_on
    if k is None or not any(isinstance(line, Have) for line in closed.scope.lines()):
        return
    inside = plan.place.reenter(closed)
    supposed = [part for term in closed.supposed for part in conjuncts(term)]
    targets = {shift: without_premises(plan.at(shifted(k, shift)))[1] for shift in SHIFTS}
    latest = max((shift for shift in SHIFTS if among(targets[shift], supposed)), default=-1)
    shifts = [s for s in SHIFTS if s > latest and (s < 2 or inside.stating(targets[s]))]
    shifts = [shift for shift in shifts if not _is_supposed(plan, closed, k, shift)]
    shifts.sort(key=lambda shift: inside.stating(targets[shift]) is None)
    for shift in shifts[:2]:
        inner = plan.closer.conclude(plan.at(shifted(k, shift)), inside)
        if inner and _is_argued(plan, inner, k, shift):
            leaving = [*dependents([k], inside.outer.openings if inside.outer else ())]
            leaving += inside.own_openings
            result = released(inner, [_except(k, opening) for opening in leaving])
            yield from _fitted(
                plan, Case(result, inner.claim), k, shift, _reach(plan, closed, k, shift)
            )


def _is_supposed(plan: _Plan, closed: Closed, k: Var, shift: int) -> bool:
    """Whether the hypothesis is already about this value, in whatever words."""
    target, before = (without_premises(plan.at(shifted(k, s)))[1] for s in (shift, shift - 1))
    supposed = conjunction(
        p for term in closed.supposed for p in conjuncts(term) if not is_bound(p)
    )
    new = (side for side in operands(target) if not (is_atom(side) or is_index(side)))
    return any(
        pieces(side) <= pieces(supposed) and not pieces(side) <= pieces(before) for side in new
    )


def _reach(plan: _Plan, closed: Closed, k: Var, shift: int) -> int:
    """How many values back the step goes. To use the claim at n − 2 takes two base cases."""
    if not any(is_app(part, "forall") for term in closed.supposed for part in conjuncts(term)):
        return 1
    said = [pieces(i.term) for i in closed.scope.items if isinstance(i, Have | Obtain)]
    for back in range(MOST_BASE_CASES, 1, -1):
        sides = operands(without_premises(plan.at(shifted(k, shift - back)))[1])
        formulas = [side for side in sides if mentions(side, [k]) and not is_index(side)]
        formulas = [side for side in formulas if not is_atom(side)]
        if formulas and any(all(pieces(side) <= each for side in formulas) for each in said):
            return back
    return 1


def _is_argued(plan: _Plan, step: Fact, k: Var, shift: int) -> bool:
    """Whether the student worked towards this very value, and not, say, towards k + 3."""
    ends = list(arrivals(step))
    work = [line for end in ends for line in real_steps(end, plan.closer.proof.theorem)]
    new = pieces(step.claim) - pieces(plan.at(shifted(k, shift - 1)))
    new = {piece for piece in new if mentions(piece, [k])}
    return bool(work) and any(
        new & pieces(fact.claim) for fact in step.ancestry() if _is_written(fact)
    )


def _is_written(fact: Fact) -> bool:
    return isinstance(fact.line, Have | Obtain)


def _speaks_of(fact: Fact, var: Var, value: int) -> bool:
    """Whether it has the form "if n = 1, then …"."""
    function = binder(fact.claim, "forall")
    var, claim = (function.var, function.body) if function else (var, fact.claim)
    premises = (part for premise in without_premises(claim)[0] for part in conjuncts(premise))
    return among(prop("eq", var, integer(value)), premises)


def _except(var: Var, opening: Opening) -> Opening:
    return replace(opening, variables=tuple(v for v in opening.variables if v != var))


def _fitted(plan: _Plan, case: Case, k: Var, shift: int, reach: int) -> Iterator[_Step]:
    """Meet the student's induction hypothesis from the rule's, with as few bases as will do."""
    end = shifted(k, shift)
    before = prop("and", _from(plan.start, _EARLIER), prop("lt", _EARLIER, end))
    everything_before = for_all([_EARLIER], implies([before], plan.at(_EARLIER)))
    givens = [o.term for o in plan.place.openings if o.term and k not in free_variables(o.term)]
    for bases in range(reach, MOST_BASE_CASES + 1):
        proofs = {_from(plan.start + bases - shift, k): "(by omega)"}
        for back in range(1, bases + 1):
            value = shifted(k, shift - back)
            proofs[plan.at(value)] = f"(earlier {lean(value)} ⟨by omega, by omega⟩)"
        proofs[everything_before] = "earlier"
        reasoner = plan.closer.reasoner
        met = reasoner.prove(
            case.condition, citing(map(assumed, [*proofs, *givens])), Effort.IMMEDIATE
        )
        if link := met and joined(plan.at(end), [case], met, reasoner):
            yield _Step(discharged(link, [k], list(proofs)), k, shift, bases, proofs)


def _from(start: int, var: Var) -> Term:
    return prop("le", integer(start), var)


def _script(plan: _Plan, step: _Step) -> str:
    assert isinstance(step.fact.derivation, Discharged)
    k, start = identifier(step.variable), lean(integer(plan.start))
    lines = [
        f"refine Int.strong_induction {start} {lean(plan.predicate)} (fun m low earlier => ?_)"
    ]
    for i in range(step.bases):
        lines += [
            f"by_cases is{i} : m = {lean(integer(plan.start + i))}",
            f"· subst is{i}; exact premise{i}",
        ]
    end = lean(shifted(step.variable, step.shift))
    hypotheses = " ".join(step.proofs[term] for term in step.fact.derivation.assumptions)
    lines += [
        f"obtain ⟨{k}, later⟩ : ∃ {k} : Int, m = {end} := ⟨m - {step.shift}, by omega⟩",
        "subst m",
        f"exact premise{step.bases} {k} {hypotheses}",
    ]
    return "\n".join(lines)
