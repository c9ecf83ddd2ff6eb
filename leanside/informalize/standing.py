"""Where an unfinished proof stands: what its steps have shown, and what is still open."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap

from leanside.assemble import Outcome
from leanside.assemble.facts import Fact
from leanside.assemble.gaps import Gap, Lack
from leanside.assemble.places import Closed
from leanside.informalize.catalogue import LACKS, Phrase, listed, sentences
from leanside.notation.shapes import (
    among,
    arguments,
    halves,
    is_app,
    is_bound,
    negation,
    same,
    without_premises,
)
from leanside.notation.to_text import text
from leanside.proof.terms import FALSE, TRUE, Term, conjunction, conjuncts, free_variables, prop
from leanside.proof.tree import Assume, Have, Line, Obtain, Role, Rule, Scope

MOST_RESULTS = 3
MOST_GAPS = 3
MOST_GIVENS = 2  # a longer list of what is unused points at nothing
LONGEST_GIVEN = 60  # characters


def so_far(outcome: Outcome) -> str:
    """The parts that are done, and the latest results that no later step has built on yet."""
    shown, root = _shown(outcome), outcome.proof.root
    built_on = {source.line for fact in shown.values() for source in fact.ancestry()[:-1]}
    supposed = dict(_suppositions(root, ()))
    done = dict(_finished_parts(outcome, shown))
    passed = built_on.union(*(scope.lines() for scope in done))
    results: dict[tuple[Term, ...], list[Term]] = defaultdict(list)
    latest = [line for line in shown if line not in passed and not _is_law(line)]
    for line in latest[-MOST_RESULTS:]:
        results[supposed[line]].append(line.term if isinstance(line, Obtain) else shown[line].claim)
    return sentences(*dict.fromkeys(done.values()), *starmap(_results, results.items()))


def open_goal(outcome: Outcome) -> Term:
    """What to aim at next: the innermost part that is open, or where the text breaks off."""
    parts = [gap.term for gap in outcome.gaps if gap.lack not in (Lack.CASE, Lack.COVERAGE)]
    root, reached = outcome.proof.root, [fact.claim for fact in _shown(outcome).values()]
    last = [*root.lines()][-1:]
    around = [scope for scope in root.scopes() if [*scope.lines()][-1:] == last]
    supposed = [part for line, terms in _suppositions(root, ()) if line in last for part in terms]
    aims = [_left_of(s.goal, supposed) for s in reversed(around) if s.rule is not Rule.BASE]
    unreached = (goal for goal in [*parts, *aims] if goal != FALSE and not among(goal, reached))
    return next(unreached, outcome.proof.theorem.conclusion)


def remaining(outcome: Outcome) -> str:
    # With a case or part unfinished, the finished ones are bound to leave something out.
    gaps = [gap for gap in outcome.gaps if gap.lack is not Lack.COVERAGE]
    gaps = gaps or [gap for gap in outcome.gaps if any(map(_is_case, gap.scopes))]
    said = list(dict.fromkeys(_gap_sentence(gap, outcome.proof.root) for gap in gaps))
    return sentences(*said[:MOST_GAPS]) or _goal_sentence(outcome)


def unused_givens(outcome: Outcome) -> str:
    """The hypotheses, other than bounds, that no step has drawn on."""
    facts = (fact for finding in outcome.findings for fact in finding.facts)
    used = {term for fact in facts for term in fact.assumptions}
    theorem, root = outcome.proof.theorem, outcome.proof.root
    if any(same(_assumed(scope), negation(theorem.conclusion)) for scope in root.scopes()):
        return ""  # a contrapositive does not use its hypothesis, but ends by denying it
    givens = (term for term in theorem.hypotheses if not is_bound(term))
    unused = [text(term) for term in givens if term not in used]
    few = 0 < len(unused) <= MOST_GIVENS and max(map(len, unused)) <= LONGEST_GIVEN
    return Phrase.UNUSED_GIVENS(claims=listed(unused, "or that")) if few else ""


def _left_of(goal: Term, supposed: Sequence[Term]) -> Term:
    """The "then" of a goal whose "if" is supposed already."""
    premises, conclusion = without_premises(goal)
    granted = conjuncts(conjunction(supposed))
    all_granted = all(among(part, granted) for part in conjuncts(conjunction(premises)))
    return conclusion if all_granted else goal


def _goal_sentence(outcome: Outcome) -> str:
    goal, reached = open_goal(outcome), [fact.claim for fact in _shown(outcome).values()]
    sides = arguments(goal, "eq")
    for one, other in (("le", "ge"), ("ge", "le")) if sides else ():
        if among(prop(one, *sides), reached):
            return Phrase.BOUND_OPEN(goal=text(prop(other, *sides)))
    pieces = halves(goal) if is_app(goal, "and") else (goal,)
    left = [piece for piece in pieces if not among(piece, reached)] or pieces
    return Phrase.REMAINS(goal=text(conjunction(left)))


def _finished_parts(outcome: Outcome, shown: Mapping[Line, Fact]) -> Iterator[tuple[Scope, str]]:
    lacks = {gap.lack for gap in outcome.gaps}
    for scope in outcome.proof.root.scopes():
        reached = [shown[line].claim for line in scope.lines() if line in shown]
        if scope.rule is Rule.BASE and Lack.INDUCTION_STEP in lacks and Lack.BASE not in lacks:
            yield scope, Phrase.BASE_DONE()
        elif scope.rule is Rule.CASE and _assumed(scope) != TRUE and among(scope.goal, reached):
            yield scope, Phrase.CASE_DONE(assumption=text(_assumed(scope)))


def _is_law(line: Line) -> bool:
    """Whether it is a general fact that is quoted, and no result about the letters at hand."""
    return isinstance(line, Have) and is_app(line.term, "forall") and not free_variables(line.term)


def _assumed(scope: Scope) -> Term:
    return conjunction(item.term for item in scope.items if isinstance(item, Assume))


def _is_case(closed: Closed) -> bool:
    """Whether the student meant the scope to reach the goal, under its assumption."""
    aims = (isinstance(line, Have) and line.role is Role.AIM for line in closed.scope.lines())
    return closed.scope.rule is Rule.CASE or (closed.scope.rule is Rule.SUPPOSITION and any(aims))


def _suppositions(scope: Scope, outer: tuple[Term, ...]) -> Iterator[tuple[Line, tuple[Term, ...]]]:
    """Each line, with what is supposed where it stands."""
    for item in scope.items:
        if isinstance(item, Scope):
            yield from _suppositions(item, outer)
        else:
            yield item, outer
            outer += (item.term,) if isinstance(item, Assume) else ()


def _shown(outcome: Outcome) -> dict[Line, Fact]:
    leaps = {fact.line for leap in outcome.leaps for fact in (leap.step, leap.goal)} - {None}
    # The theorem itself is never earned in a proof that is unfinished.
    theorem, supposed = outcome.proof.theorem, dict(_suppositions(outcome.proof.root, ()))
    return {
        finding.line: fact
        for finding in outcome.findings
        if (fact := finding.fact) and not fact.rests_on
        if supposed[finding.line] or not same(fact.claim, theorem.conclusion)
        if leaps.isdisjoint(source.line for source in fact.ancestry()) and _adds(finding.line)
    }


def _adds(line: Line) -> bool:
    if isinstance(line, Have):
        return line.role is not Role.REPEAT and line.term != TRUE
    return isinstance(line, Obtain)


def _results(supposed: Sequence[Term], claims: Sequence[Term]) -> str:
    assumption, results = text(conjunction(supposed)), listed([*dict.fromkeys(map(text, claims))])
    if FALSE in claims:
        return Phrase.RULED_OUT(assumption=assumption) if supposed else Phrase.IMPOSSIBLE()
    return (Phrase.SUPPOSING if supposed else Phrase.SO_FAR)(assumption=assumption, results=results)


def _gap_sentence(gap: Gap, root: Scope) -> str:
    wording, term = LACKS[gap.lack], gap.term
    if gap.lack is Lack.PART:
        if term == FALSE:
            *_, denial = root, *(s for s in root.scopes() if s.rule is Rule.CONTRADICTION)
            wording, term = Phrase.CONTRADICTION_OPEN, _assumed(denial)
        elif is_app(term, "implies"):
            wording = Phrase.DIRECTION_OPEN
        elif is_app(term, "subset"):
            wording = Phrase.INCLUSION_OPEN
    return wording(goal=text(term))
