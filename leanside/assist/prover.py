"""The model prover and assembler: write a tactic block, read Lean's error, try again.

A model is asked only about what the built-in prover and the refuter both left open. What it finds
is handed to a second walk over the proof as the prover's most inventive work, so the rules on
granularity and forbidden theorems judge it like any other lemma.
"""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from textwrap import dedent

from leanside.assemble import Outcome
from leanside.assemble.facts import Assumed
from leanside.assemble.findings import Flaw
from leanside.assemble.reasoner import goal_from
from leanside.assist.library import lemmas_meant, relevant_lemmas
from leanside.lean import Referee, Reply, Request
from leanside.llm import Answer, ModelError, Session, Stage, prompt
from leanside.llm.prompts import block
from leanside.notation.to_lean import closed, identifier, intro_names, lean, lean_type
from leanside.proof.goals import Effort, Goal, Hypothesis, Lemma, Relevance, Rules
from leanside.proof.report import Status, Verdict
from leanside.proof.terms import FALSE, Term
from leanside.proof.tree import Have, Role
from leanside.prove import Prover

MOST_GOALS = 8
MOST_LINES = 12  # a longer block is an argument, and that is the student's to write
LONGEST_BLOCK = 1500
_HEARTBEATS = 60_000
_WORK = 10  # above anything that counts as a small step
_LONGEST_ERROR = 1500
_FENCE = re.compile(r"^\s*```\w*\s*$|\A\s*by\s*$", re.MULTILINE)
_KNOWN_LINE = re.compile(r"^line\d+ :.*\n(?: .*\n)*", re.MULTILINE)
_INDUCTION = re.compile(r"induct|\.rec|\.strongRec|\.fix\b", re.IGNORECASE)


class Tactics(Answer):
    tactics: str | None


class AidedProver(Prover):
    """The built-in prover, which falls back on the lemmas that a model proved."""

    def __init__(self, pool: Referee, lemmas: Sequence[Lemma]) -> None:
        super().__init__(pool)
        self._lemmas = lemmas

    def prove(self, goal: Goal, rules: Rules = Rules()) -> Lemma | None:  # noqa: B008
        if (lemma := super().prove(goal, rules)) or rules.effort < Effort.INVENTIVE:
            return lemma
        offered = {hypothesis.term: hypothesis for hypothesis in goal.hypotheses}
        for found in self._lemmas:
            needs = [hypothesis.term for hypothesis in found.goal.hypotheses]
            if found.goal.claim == goal.claim and offered.keys() >= set(needs):
                return replace(found, goal=Goal(tuple(offered[t] for t in needs), goal.claim))
        return None


class ModelProver:
    """`outcome` is what the built-in engines made of the proof."""

    def __init__(
        self, session: Session, lean: Referee, outcome: Outcome, forbidden: frozenset[str]
    ) -> None:
        self._session, self._lean, self._outcome = session, lean, outcome
        self._forbidden = forbidden

    def lemmas(self) -> list[Lemma]:
        """Lemmas that Lean accepted. A proof with an error in it is not worth any."""
        if self._outcome.verdict is Verdict.FLAWED:
            return []
        tasks = list(dict.fromkeys(self._steps()))[:MOST_GOALS]
        with ThreadPoolExecutor(self._session.config.concurrency) as threads:
            return list(filter(None, threads.map(lambda task: self.search(*task), tasks)))

    def search(self, goal: Goal, task: str) -> Lemma | None:
        """`task` is "step", or "assemble" for the step that reaches a goal from earlier lines."""
        tactics = _tactics_for(self._session, self._lean, goal, task, self._forbidden)
        return self._kept(goal, tactics, task) if tactics else None

    def _steps(self) -> Iterator[tuple[Goal, str]]:
        for finding in self._outcome.findings:
            if finding.status is Status.UNREADABLE:
                return  # later steps may well rest on what it says
            fault = finding.fault
            if fault and fault.flaw is Flaw.NOT_PROVED and finding.claim:
                aims = isinstance(finding.line, Have) and finding.line.role is Role.AIM
                yield goal_from(finding.claim, finding.context), "assemble" if aims else "step"

    def _check(self, goal: Goal, script: str) -> Reply:
        return self._lean.check(_request(goal, script, self._forbidden))

    def _kept(self, whole: Goal, tactics: str, task: str) -> Lemma | None:
        """The lemma with only the hypotheses that it needs, unless it proves more than a step."""
        goal = whole
        for hypothesis in sorted(whole.hypotheses, key=lambda each: -each.relevance):
            fewer = Goal(tuple(h for h in goal.hypotheses if h is not hypothesis), goal.claim)
            if self._check(fewer, _script(whole, fewer, tactics)).proved:
                goal = fewer
        if self._is_vacuous(whole, goal, tactics) or self._replaces_student(goal, task):
            return None
        return Lemma(goal, _script(whole, goal, tactics), Effort.INVENTIVE, _WORK)

    def _is_vacuous(self, whole: Goal, goal: Goal, tactics: str) -> bool:
        """Whether the claim was got from lines that contradict each other."""
        if goal.claim == FALSE or not goal.hypotheses:
            return False
        absurd = Goal(goal.hypotheses, FALSE)
        if Prover(self._lean).prove(absurd, Rules(Effort.ROUTINE, ex_falso=True)):
            return True
        return self._check(absurd, _script(whole, absurd, tactics)).proved

    def _replaces_student(self, goal: Goal, task: str) -> bool:
        """Whether the model reached the theorem, or all but, with none of the student's steps.

        The audit of leaps cannot see this: it weighs a step against the built-in prover's own
        proof of the goal, and here there may be none.
        """
        if not self._claimed().isdisjoint(hypothesis.term for hypothesis in goal.hypotheses):
            return False
        theorem = self._outcome.proof.theorem
        step = Hypothesis(goal.claim, Relevance.CITED)
        rest = Goal((*theorem.goal.hypotheses, step), theorem.conclusion)
        onward = Prover(self._lean).prove(rest, Rules(Effort.IMMEDIATE))
        return task == "assemble" or bool(onward and step in onward.goal.hypotheses)

    def _claimed(self) -> set[Term]:
        """What the student derived, as against what is given, supposed or only repeated."""
        offers = (fact for f in self._outcome.findings for fact, _ in f.context)
        own = {f.claim for f in offers if f.premises or not _is_supposed(f.derivation)}
        return own - set(self._outcome.proof.theorem.hypotheses)


def script_for(
    session: Session, lean: Referee, goal: Goal, task: str, forbidden: frozenset[str] = frozenset()
) -> str | None:
    """A script of the model's that Lean accepted for the goal's closed statement.

    `task` is "step", "assemble" or "lemma".
    """
    tactics = _tactics_for(session, lean, goal, task, forbidden)
    return tactics and _script(goal, goal, tactics)


def _tactics_for(
    session: Session, lean: Referee, goal: Goal, task: str, forbidden: frozenset[str]
) -> str | None:
    near = tuple(h for h in goal.hypotheses if h.relevance <= Relevance.CITED)
    library = relevant_lemmas(closed(Goal(near, goal.claim).statement), forbidden)
    first = prompt("prove", task=task, state=_state(goal), library=library, most_lines=MOST_LINES)
    request = first
    for _ in range(session.config.attempts):
        try:
            reply = session.ask(Stage.PROVE, request, Tactics)
        except ModelError:
            return None
        if not (tactics := dedent(_FENCE.sub("", reply.tactics or "")).strip()):
            return None
        if not (error := _too_much(tactics)):
            answer = lean.check(_request(goal, _script(goal, goal, tactics), forbidden))
            if answer.proved:
                return tactics
            error = answer.error or "Lean gave up."
        meant = lemmas_meant(error, forbidden)
        again = block("prove", "again", error=_shortened(error), library=meant)
        request = first.followed_by(reply.model_dump_json(), again)
    return None


def _state(goal: Goal) -> list[str]:
    letters = [f"{identifier(var)} : {lean_type(var.type)}" for var in goal.variables]
    facts = [f"{_name(goal, h)} : {lean(h.term)}" for h in goal.hypotheses]
    return [*letters, *facts, f"⊢ {lean(goal.claim)}"]


def _request(goal: Goal, script: str, forbidden: frozenset[str]) -> Request:
    return Request(closed(goal.statement), script, _HEARTBEATS, forbidden)


def _is_supposed(derivation: object) -> bool:
    return isinstance(derivation, Assumed) and derivation.existence is None


def _shortened(error: str) -> str:
    """Without the hypotheses that the model has already, so that the goal is not cut off."""
    error = _KNOWN_LINE.sub("", error)
    half = _LONGEST_ERROR // 2
    return error if len(error) <= _LONGEST_ERROR else f"{error[:half]}\n…\n{error[-half:]}"


def _too_much(tactics: str) -> str:
    if len(tactics) > LONGEST_BLOCK or len(tactics.splitlines()) > MOST_LINES:
        return f"The block is too long: the limit is {MOST_LINES} short lines."
    return "An induction is the student's to write." if _INDUCTION.search(tactics) else ""


def _name(goal: Goal, hypothesis: Hypothesis) -> str:
    return f"line{goal.hypotheses.index(hypothesis) + 1}"


def _script(whole: Goal, goal: Goal, tactics: str) -> str:
    """`goal` has some of the hypotheses of `whole`, which keep the names that they have there."""
    names = [*intro_names(goal), *(_name(whole, hypothesis) for hypothesis in goal.hypotheses)]
    return f"intro {' '.join(names)}\n{tactics}" if names else tactics
