"""Where a general conclusion is drawn from examples, from a special case, or from too few cases."""

from collections.abc import Iterator, Sequence

from leanside.assemble.facts import assumed
from leanside.assemble.fallacies.argument import Accusation, Argument, is_aim, is_contradiction
from leanside.assemble.findings import Fault, Flaw
from leanside.assemble.gaps import Gap, Lack
from leanside.assemble.places import citing
from leanside.notation.shapes import binder, is_app, opened, without_premises
from leanside.proof.terms import Term, conjuncts, disjunction, free_variables, prop
from leanside.proof.tree import Assume, Define, Fix, Have, Line, Rule, Scope
from leanside.proof.units import Cue

# What a symmetry that goes without saying can bring about: an order, a sign, a scale, a side.
_NORMALISATIONS = ("le", "lt", "ge", "gt", "ne", "eq", "member", "not", "coprime")


def extra_assumptions(argument: Argument, gaps: Sequence[Gap]) -> Iterator[Accusation]:
    """Suppositions under which the goal is concluded, though an example escapes them all."""
    uncovered = {closed.scope for gap in gaps for closed in gap.scopes}
    for parent in argument.proof.root.scopes():
        cases = _cases_in(parent)
        lone = next((case for case in cases if _is_lone(case, cases)), None)
        line = lone and _assumption(lone)
        if not (lone and line and _is_concluded(argument, line, lone)) or line.guessed:
            continue
        wlog = Cue.WLOG in argument.cues(line)
        if wlog and _may_be_a_reduction(argument, line, cases):
            if lone in uncovered or not _has_failed_step(argument):
                yield line, Fault(Flaw.NO_SYMMETRY, line.term)
        elif _is_all_read(argument, line, lone):
            covered = disjunction(case.supposition for case in cases)
            if example := argument.reasoner.refute(covered, argument.finding(line).context):
                yield line, Fault(Flaw.EXTRA_ASSUMPTION, covered, example)


def special_values(argument: Argument) -> Iterator[Accusation]:
    """A value chosen for a letter that the goal wants arbitrary: "let ε = 0.1", "take ε = 3δ"."""
    root, theorem = argument.proof.root, argument.proof.theorem
    function = binder(opened(theorem.conclusion), "forall")
    if function is None or any(_fixes(line, function.var.name) for line in root.lines()):
        return
    for line in root.lines():
        named = isinstance(line, Define) and line.variable.name == function.var.name
        if not (isinstance(line, Define) and named and argument.concludes_after(line)):
            continue
        if not free_variables(line.value):
            yield line, Fault(Flaw.EXTRA_ASSUMPTION, prop("eq", line.variable, line.value))
        elif _is_then_chosen(function.body, line.value):
            yield line, Fault(Flaw.ORDER_OF_CHOICES, detail=function.var.name)


def _fixes(line: Line, letter: str) -> bool:
    return isinstance(line, Fix) and any(var.name == letter for var in line.variables)


def _is_then_chosen(goal: Term, value: Term) -> bool:
    """Whether the value is made of the letter that the goal asks to be chosen."""
    choice = binder(without_premises(goal)[1], "exists")
    return choice is not None and choice.var.name in {var.name for var in free_variables(value)}


def missing_cases(argument: Argument, gaps: Sequence[Gap]) -> Iterator[Accusation]:
    """Cases that an example shows not to cover everything, once the goal is drawn from them."""
    for gap in gaps:
        if gap.lack is not Lack.COVERAGE or argument.has_unread():
            continue
        last = gap.scopes[-1].scope
        parent = next(scope for scope in argument.proof.root.scopes() if last in scope.items)
        siblings = _cases_in(parent)
        openings = filter(None, map(_assumption, siblings))
        if any(Cue.WLOG in argument.cues(line) for line in openings):
            continue
        conclusion = next(filter(is_aim, argument.lines_after([*last.lines()][-1])), None)
        if not isinstance(conclusion, Have) or argument.is_qualified(conclusion.term):
            continue
        if last.rule is Rule.CONTRADICTION and len(gap.scopes) == 1:
            yield from _wrong_negation(argument, last, conclusion.term)
            continue
        covered = disjunction([gap.term, *(case.supposition for case in siblings)])
        if example := argument.reasoner.refute(covered, gap.context):
            yield conclusion, Fault(Flaw.CASES_MISSING, gap.term, example)


def _wrong_negation(argument: Argument, scope: Scope, goal: Term) -> Iterator[Accusation]:
    """What is supposed for a contradiction must hold whenever the goal fails."""
    line = _assumption(scope)
    if line is None or line.guessed:
        return
    offers = citing(map(assumed, [*argument.proof.theorem.sizes, prop("not", goal)]))
    if example := argument.reasoner.refute(scope.supposition, offers):
        yield line, Fault(Flaw.WRONG_NEGATION, goal, example)


def _is_concluded(argument: Argument, line: Assume, case: Scope) -> bool:
    """The text may also end inside the supposition, on the goal of an arbitrary element."""
    inner = case.items[-1]
    final = isinstance(inner, Scope) and not argument.lines_after([*inner.lines()][-1])
    arbitrary = isinstance(inner, Scope) and inner.rule is Rule.ARBITRARY
    ends_inside = case.rule is Rule.SUPPOSITION and final and arbitrary and argument.concluded()
    return ends_inside or argument.concludes_after(line, case)


def _may_be_a_reduction(argument: Argument, line: Assume, cases: Sequence[Scope]) -> bool:
    """Whether a "WLOG" has a reason, or is of a kind that commonly needs none."""
    assert line.unit is not None
    unit, *rest = argument.proof.units[line.unit :]
    aside = any(u.sentence == unit.sentence and Cue.THEREFORE not in u.cues for u in rest[:1])
    explained = bool(unit.evidence or unit.antecedents) or aside
    return explained or len(cases) > 1 or _could_be_arranged(argument, line.term)


def _could_be_arranged(argument: Argument, assumption: Term) -> bool:
    """Of two like letters, either may be called the even one."""
    letters = free_variables(assumption)
    given = free_variables(argument.proof.theorem.conclusion)
    twins = any(a != b and a.type == b.type for a in letters[-1:] for b in given)
    return twins or all(is_app(part, *_NORMALISATIONS) for part in conjuncts(assumption))


def _has_failed_step(argument: Argument) -> bool:
    return not all(finding.status.green for finding in argument.findings)


def _is_lone(case: Scope, cases: Sequence[Scope]) -> bool:
    """Whether it is offered as a fact, not as one case among others or to be refuted."""
    own = [item for item in case.items if not isinstance(item, Scope)]
    claims = [line for line in case.lines() if isinstance(line, Have)]
    refuted = any(map(is_contradiction, [*own, *claims[-1:]]))
    return not refuted and (case.rule is Rule.SUPPOSITION or cases == [case])


def _is_all_read(argument: Argument, line: Assume, case: Scope) -> bool:
    """A mere example is one whatever else was written, and it fixes a letter's value."""
    example = all(is_app(part, "eq") for part in conjuncts(line.term))
    return (example and case.rule is Rule.SUPPOSITION) or not argument.has_unread()


def _cases_in(parent: Scope) -> list[Scope]:
    scopes = (item for item in parent.items if isinstance(item, Scope))
    return [s for s in scopes if s.rule in (Rule.CASE, Rule.SUPPOSITION) and _assumption(s)]


def _assumption(scope: Scope) -> Assume | None:
    return next((item for item in scope.items if isinstance(item, Assume)), None)
