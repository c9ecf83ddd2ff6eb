"""Where an unfinished proof stands: what its steps have shown, and what is still open."""

from collections.abc import Iterator, Sequence

from leanside.assemble import Outcome
from leanside.assemble.facts import Fact
from leanside.assemble.gaps import Gap, Lack
from leanside.assemble.places import Closed
from leanside.informalize.catalogue import LACKS, Phrase, sentences
from leanside.notation.shapes import among, is_app
from leanside.notation.to_text import text
from leanside.proof.terms import FALSE, TRUE, Term, conjunction
from leanside.proof.tree import Assume, Have, Line, Obtain, Role, Rule, Scope

MOST_RESULTS = 3
MOST_GAPS = 3


def results(outcome: Outcome) -> list[str]:
    """The latest things shown that no later step has built on yet."""
    shown = _shown(outcome)
    built_on = {source.line for fact in shown.values() for source in fact.ancestry()[:-1]}
    supposed = dict(_suppositions(outcome.proof.root, ()))
    said = (_result(line, f, supposed[line]) for line, f in shown.items() if line not in built_on)
    return list(dict.fromkeys(said))[-MOST_RESULTS:]


def open_goal(outcome: Outcome) -> Term:
    """What to aim at next: the innermost part that is open, or where the text breaks off."""
    parts = [gap.term for gap in outcome.gaps if gap.lack not in (Lack.CASE, Lack.COVERAGE)]
    root, reached = outcome.proof.root, [fact.claim for fact in _shown(outcome).values()]
    last = [*root.lines()][-1:]
    around = [scope for scope in root.scopes() if [*scope.lines()][-1:] == last]
    aims = [scope.goal for scope in reversed(around) if scope.rule is not Rule.BASE]
    unreached = (goal for goal in [*parts, *aims] if goal != FALSE and not among(goal, reached))
    return next(unreached, outcome.proof.theorem.conclusion)


def remaining(outcome: Outcome) -> str:
    # With a case or part unfinished, the finished ones are bound to leave something out.
    gaps = [gap for gap in outcome.gaps if gap.lack is not Lack.COVERAGE]
    gaps = gaps or [gap for gap in outcome.gaps if any(map(_is_case, gap.scopes))]
    said = list(dict.fromkeys(map(_gap_sentence, gaps)))
    return sentences(*said[:MOST_GAPS]) or Phrase.REMAINS(goal=text(open_goal(outcome)))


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
    leaps = {fact.line for leap in outcome.leaps for fact in (leap.step, leap.goal)}
    return {
        finding.line: fact
        for finding in outcome.findings
        if (fact := finding.fact) and not fact.rests_on
        if finding.line not in leaps and _adds(finding.line)
    }


def _adds(line: Line) -> bool:
    if isinstance(line, Have):
        return line.role is not Role.REPEAT and line.term != TRUE
    return isinstance(line, Obtain)


def _result(line: Line, fact: Fact, supposed: Sequence[Term]) -> str:
    claim = text(line.term if isinstance(line, Obtain) else fact.claim)
    if not supposed:
        return Phrase.IMPOSSIBLE() if fact.claim == FALSE else claim
    wording = Phrase.RULED_OUT if fact.claim == FALSE else Phrase.SUPPOSING
    return wording(claim=claim, assumption=text(conjunction(supposed)))


def _gap_sentence(gap: Gap) -> str:
    wording = LACKS[gap.lack]
    if gap.lack is Lack.PART:
        if gap.term == FALSE:
            wording = Phrase.CONTRADICTION_OPEN
        elif is_app(gap.term, "implies"):
            wording = Phrase.DIRECTION_OPEN
        elif is_app(gap.term, "subset"):
            wording = Phrase.INCLUSION_OPEN
    return wording(goal=text(gap.term))
