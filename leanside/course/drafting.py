"""Drafts a problem's rubric from model solutions, for the instructor to edit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from leanside.assemble import Outcome, Reasoner
from leanside.assemble.audit.steps import says_something
from leanside.assemble.facts import Assumed, Fact
from leanside.course.examination import statement_faults
from leanside.course.lemmas import with_item
from leanside.course.model import Problem, RubricItem, Sample, Strategy
from leanside.course.phrasing import Phrasebook
from leanside.course.setting import setting_of
from leanside.course.shelf import judge
from leanside.errors import InputError
from leanside.informalize import write_report
from leanside.informalize.readings import theorem_reading
from leanside.notation.sayings import sayings
from leanside.notation.shapes import among, opened
from leanside.notation.to_text import text
from leanside.proof.goals import Effort
from leanside.proof.report import Report, Verdict
from leanside.proof.terms import FALSE, App, Term, free_variables
from leanside.proof.tree import Assume, Have, Obtain, Proof, Role, Rule, Scope
from leanside.proof.units import Cue
from leanside.prove.theorems import named

MOST_ITEMS = 5

_FALLBACK = "Go back to the definitions."


@dataclass(frozen=True, slots=True)
class Draft:
    problem: Problem
    reading: str  # of the statement
    reports: Mapping[str, Report]  # on each solution; only a complete one yields a strategy


def draft(problem: Problem, solutions: Mapping[str, str], reasoner: Reasoner) -> Draft:
    """`problem` with a strategy and a sample for each named solution that is complete.

    Raises `InputError` if the statement is unreadable, false or vacuous.
    """
    setting = setting_of(problem)
    reading = theorem_reading(setting.statement.theorem)
    if fault := next(statement_faults(setting, reasoner), None):
        raise InputError(f"{fault} It was read as: {reading}")
    reports = {}
    for name, solution in solutions.items():
        outcome = judge(setting, setting.read(solution), reasoner)
        reports[name] = write_report(outcome, solution, 0)
        if outcome.verdict is Verdict.COMPLETE:
            book = Phrasebook(setting, outcome.proof, solution)
            problem = _with_strategy(problem, name, book, outcome, reasoner)
            problem = _as_shown(problem, name, solution, reasoner)
    return Draft(problem, reading, reports)


def _with_strategy(
    problem: Problem, name: str, book: Phrasebook, outcome: Outcome, reasoner: Reasoner
) -> Problem:
    numbers: dict[Fact, int] = {}
    for fact in _key_steps(outcome):
        needs = tuple(numbers[source] for source in fact.ancestry() if source in numbers)
        usual = needs == tuple(numbers.values())
        for item in _items(fact, book, None if usual else needs):
            try:
                problem = with_item(problem, name, item, reasoner)
            except InputError:
                continue
            numbers[fact] = len(numbers) + 1
            break
    return problem


def _as_shown(problem: Problem, name: str, solution: str, reasoner: Reasoner) -> Problem:
    """With the solution as a sample, and only those of its items that it earns itself."""
    own = tuple(strategy for strategy in problem.strategies if strategy.name == name)
    alone = setting_of(problem.model_copy(update={"strategies": own}))
    marks = judge(alone, alone.read(solution), reasoner).marking.marks
    shown = [number for number, mark in enumerate(marks, 1) if mark.shown]
    strategies = [strategy for strategy in problem.strategies if strategy.name != name]
    if shown:
        items = tuple(_renumbered(own[0].items[number - 1], shown) for number in shown)
        strategies.append(Strategy(name=name, items=items))
    sample = Sample(name=name, text=solution, verdict=Verdict.COMPLETE)
    return problem.model_copy(
        update={"strategies": tuple(strategies), "samples": (*problem.samples, sample)}
    )


def _renumbered(item: RubricItem, kept: Sequence[int]) -> RubricItem:
    needs = item.needs and tuple(kept.index(number) + 1 for number in item.needs if number in kept)
    return item.model_copy(update={"needs": needs})


def _key_steps(outcome: Outcome) -> list[Fact]:
    """The weightiest steps, in the order of the proof. A chain mostly counts as one step."""
    proof, goal = outcome.proof, outcome.proof.theorem.conclusion
    facts = [finding.fact for finding in outcome.findings if finding.fact]
    chains = [fact for fact in facts if isinstance(fact.line, Have) and fact.line.links]
    links = {link for chain in chains for link in chain.joins if _is_summed_up(link, chain, goal)}
    in_cases = {line for scope in _scopes(proof, Rule.CASE) for line in scope.lines()}
    bases = {line: scope for scope in _scopes(proof, Rule.BASE) for line in scope.lines()}

    def counts(fact: Fact) -> bool:
        if among(fact.claim, [goal, opened(goal)]):
            return fact.line in in_cases
        news = isinstance(fact.line, Obtain) or says_something(fact.claim, proof.theorem.hypotheses)
        return news and fact.claim != FALSE and fact not in links and not _is_aside(fact, proof)

    steps: dict[object, Fact] = {}
    for fact in facts:
        if fact.line in bases:
            scope = bases[fact.line]
            steps[scope] = Fact(scope.goal, (), Assumed())  # the base case, however it is checked
        elif counts(fact):
            steps.setdefault((fact.claim, fact.line in in_cases and fact.assumptions), fact)
    kept = sorted(steps.values(), key=lambda fact: -_points(fact))[:MOST_ITEMS]
    return [fact for fact in steps.values() if fact in kept]


def _scopes(proof: Proof, rule: Rule) -> Iterator[Scope]:
    return (scope for scope in proof.root.scopes() if scope.rule is rule)


def _is_summed_up(link: Fact, chain: Fact, goal: Term) -> bool:
    """Whether the chain as a whole can stand for this link."""
    is_calculation = _effort(link) is Effort.IMMEDIATE
    return not _supposition_behind(link) and (is_calculation or not among(chain.claim, [goal]))


def _supposition_behind(step: Fact) -> Term | None:
    """An assumption that a step uses directly, such as an induction hypothesis: no mere bound."""
    supposed = (each.claim for each in step.premises if isinstance(each.line, Assume))
    pieces = (said for term in supposed for said in sayings(term))
    return next((said.term for said in pieces if any(isinstance(s, App) for s in said.sides)), None)


def _is_aside(fact: Fact, proof: Proof) -> bool:
    line = fact.line
    if not isinstance(line, Have) or line.unit is None:
        return False
    reason = Cue.REASON in proof.units[line.unit].cues and _effort(fact) is Effort.IMMEDIATE
    return reason or line.role in (Role.REPEAT, Role.REDUCTION)


def _effort(fact: Fact) -> Effort:
    return fact.lemma.effort if fact.lemma else Effort.IMMEDIATE


def _points(fact: Fact) -> int:
    is_chain = isinstance(fact.line, Have) and bool(fact.line.links)
    return 1 if isinstance(fact.line, Obtain) else 1 + max(_effort(fact), is_chain)


def _items(fact: Fact, book: Phrasebook, needs: tuple[int, ...] | None) -> Iterator[RubricItem]:
    if lemma := book.lemma(fact.claim, fact.assumptions):
        sentence, idea = _described(fact, book)
        used = (step.lemma.theorems for step in (fact, *fact.joins) if step.lemma)
        if theorems := named(frozenset[str]().union(*used)):
            idea = f"Think of {theorems[0].phrase}."
        item = RubricItem(
            sentence=sentence, points=_points(fact), hints=(idea,), lemma=lemma, needs=needs
        )
        yield from (item.model_copy(update={"proof": proof}) for proof in book.proofs(fact))


def _described(fact: Fact, book: Phrasebook) -> tuple[str, str]:
    """A sentence and a nudge, neither of which gives the statement away if that can be helped."""
    claim = book.plain(fact.claim)
    sources = [text(book.plain(premise.claim)) for premise in fact.premises if not fact.joins]
    if fact.line is None:
        return "Checks the base case", "Use induction, and begin with the smallest case."
    if isinstance(fact.line, Obtain) and sources:
        return f"Writes out that {sources[-1]}", f"What does it mean that {sources[-1]}?"
    said = sayings(claim)[0]
    if not said.sides:
        return (
            f"Shows that {text(claim)}",
            f"What follows if {sources[-1]}?" if sources else _FALLBACK,
        )
    assert isinstance(said.term, App)
    subject = text(next((side for side in said.term.args if free_variables(side)), said.sides[0]))
    if supposed := _supposition_behind(fact):
        return f"Applies the assumption to {subject}", f"Use that {text(book.plain(supposed))}."
    if said.is_equation:
        return f"Works out {subject}", f"Write {subject} in another way."
    return f"Bounds {subject}", f"How large or small can {subject} be?"
