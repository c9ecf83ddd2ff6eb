"""A problem's lemmas as facts that a step may draw on, once Lean has accepted their proofs.

The lemma library only saves the search. A proof in it that is missing or out of date is found
again from the problem's file, and none is believed until the guarded worker has checked it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from textwrap import indent

from leanside.assemble import Outcome, Reasoner, check_proof
from leanside.assemble.facts import Fact, applied, assumed, discharged
from leanside.assemble.findings import Finding
from leanside.assemble.places import Offer, citing
from leanside.assemble.script import ASSEMBLY_HEARTBEATS, assembled, lemmas_behind
from leanside.course.model import LeanProof, SideLemma
from leanside.course.setting import Setting, StatedLemma
from leanside.lean import Reply, Request
from leanside.notation.to_lean import closed
from leanside.proof.goals import Effort, Goal, Hypothesis, Lemma, Relevance
from leanside.proof.terms import Term
from leanside.proof.tree import Proof, Theorem
from leanside.prove.theorems import lean_names


@dataclass(frozen=True, slots=True)
class Attempt:
    """The search for a lemma's proof. Without a `proof`, the rest says where it stopped."""

    proof: LeanProof | None = None
    outcome: Outcome | None = None  # of the written proof
    complaint: str = ""  # Lean's


def judge(
    setting: Setting,
    proof: Proof,
    reasoner: Reasoner,
    on_finding: Callable[[Finding], None] = lambda _: None,
) -> Outcome:
    """Check a proof under its problem's rules, with its lemmas and by its rubric."""
    ruled = replace(reasoner, forbidden=lean_names(setting.uncitable))
    helped = replace(ruled, last_resort=Shelf(setting, reasoner, ruled).prove)
    return check_proof(proof, helped, setting.uncitable, on_finding, setting.rubric)


class Shelf:
    """`reasoner` proves the lemmas, by any theorem; `for_steps` keeps to the problem's rules."""

    def __init__(
        self, setting: Setting, reasoner: Reasoner, for_steps: Reasoner | None = None
    ) -> None:
        self._setting, self._reasoner, self._for_steps = setting, reasoner, for_steps or reasoner
        self._attempts: dict[StatedLemma, Attempt] = {}

    def prove(self, claim: Term, offers: Sequence[Offer]) -> Fact | None:
        """The claim from `offers` and the lemmas. Rubric lemmas come last: they cost points."""
        setting = self._setting
        granted = citing(map(assumed, setting.rubric.granted.values()))
        lemmas = setting.side_lemmas + setting.rubric_lemmas
        for grants in dict.fromkeys([False, bool(granted)]):
            known = [*offers, *(granted if grants else ())]
            if (lemmas or grants) and (fact := self._using(lemmas, claim, known)):
                return fact
        in_lean = (lemma for lemma in setting.problem.side_lemmas if lemma.in_lean)
        return next(filter(None, (self._applying(each, claim, offers) for each in in_lean)), None)

    def attempt(self, lemma: StatedLemma) -> Attempt:
        if lemma not in self._attempts:
            stored = self._stored(lemma)
            self._attempts[lemma] = Attempt(stored) if stored else self._search(lemma)
        return self._attempts[lemma]

    def lean_goal(self, lemma: StatedLemma) -> Goal:
        """What a `lean_proof` of the lemma has to prove."""
        return self._goal(lemma, range(len(self._setting.statement.theorem.hypotheses)))

    def check_lean(self, statement: str, tactics: str) -> Reply:
        return self._reasoner.pool.check(Request(statement, tactics, ASSEMBLY_HEARTBEATS))

    def _using(
        self, lemmas: Sequence[StatedLemma], claim: Term, offers: Sequence[Offer]
    ) -> Fact | None:
        """Search as if the lemmas held, and then have Lean check just those that were used."""
        promised = {assumed(lemma.claim): lemma for lemma in lemmas}
        shelved = [
            (fact, Relevance.CITED if lemma in self._setting.side_lemmas else Relevance.EARLIER)
            for fact, lemma in promised.items()
        ]
        fact = self._for_steps.prove(claim, [*offers, *shelved])
        if fact is None or fact.lemma is None:
            return None
        premises = [self._fact(promised[p]) if p in promised else p for p in fact.premises]
        if None in premises:
            broken = promised[fact.premises[premises.index(None)]]
            return self._using([each for each in lemmas if each is not broken], claim, offers)
        lemma = replace(fact.lemma, effort=max(fact.lemma.effort, Effort.ROUTINE))
        # The course allows what is on the shelf, so the step is as good as one that names it.
        return applied(lemma, list(filter(None, premises)), cites=True)

    def _applying(self, lemma: SideLemma, claim: Term, offers: Sequence[Offer]) -> Fact | None:
        """A lemma stated in Lean is no `Term`, so it serves only where it applies as it stands."""
        premises = [fact for fact, relevance in offers if relevance <= Relevance.GIVEN]
        tactics = f"{_have('side', lemma.lemma, lemma.lean_proof)}\n"
        tactics += "apply side <;> first | assumption | omega"
        return self._reasoner.by_rule(claim, premises, tactics, ())

    def _fact(self, lemma: StatedLemma) -> Fact | None:
        if (proof := self.attempt(lemma).proof) is None:
            return None
        earlier = {each.claim: each for each in lemma.earlier}
        goal, own = self._goal(lemma, proof.uses), lemma.statement.theorem
        terms = (hypothesis.term for hypothesis in goal.hypotheses)
        premises = [self._fact(earlier[t]) if t in earlier else assumed(t) for t in terms]
        if None in premises:
            return None
        fact = applied(Lemma(goal, proof.tactics), list(filter(None, premises)))
        return discharged(fact, own.variables, own.hypotheses)

    def _available(self, lemma: StatedLemma) -> list[Term]:
        given = self._setting.statement.theorem.hypotheses
        earlier = (each.claim for each in lemma.earlier)
        return [*given, *earlier, *self._setting.rubric.granted.values()]

    def _goal(self, lemma: StatedLemma, uses: Sequence[int]) -> Goal:
        own = lemma.statement.theorem
        used = [term for position, term in enumerate(self._available(lemma)) if position in uses]
        terms = dict.fromkeys([*used, *own.hypotheses])
        return Goal(tuple(map(Hypothesis, terms)), own.conclusion)

    def _stored(self, lemma: StatedLemma) -> LeanProof | None:
        for proof in self._setting.problem.library:
            current = proof.lemma == lemma.source.lemma
            current = current and proof.statement == closed(self._goal(lemma, proof.uses).statement)
            if current and self.check_lean(proof.statement, proof.tactics).proved:
                return proof
        return None

    def _search(self, lemma: StatedLemma) -> Attempt:
        problem, own = self._setting.statement.theorem, lemma.statement.theorem
        if lemma.source.lean_proof:
            uses = range(len(problem.hypotheses))
            return self._confirmed(lemma, uses, lemma.source.lean_proof)
        available, outcome = self._available(lemma), None
        if lemma.source.proof:
            hypotheses = (*available, *own.hypotheses)
            whole = replace(own, variables=problem.variables + own.variables, hypotheses=hypotheses)
            proof = self._setting.read(lemma.source.proof, replace(lemma.statement, theorem=whole))
            outcome = check_proof(proof, self._reasoner)
            sound = all(finding.status.green for finding in outcome.findings)
            fact = outcome.final if sound else None
        else:
            near = [*own.hypotheses, *(each.claim for each in lemma.earlier[-1:])]
            offers = [(assumed(term), Relevance.GIVEN) for term in available]
            fact = self._reasoner.prove(own.conclusion, [*offers, *citing(map(assumed, near))])
        if fact is None or fact.rests_on:
            return Attempt(outcome=outcome)
        used = [position for position, term in enumerate(available) if term in fact.assumptions]
        return self._confirmed(lemma, used, _tactics(self._goal(lemma, used), fact))

    def _confirmed(self, lemma: StatedLemma, uses: Sequence[int], tactics: str) -> Attempt:
        statement = closed(self._goal(lemma, uses).statement)
        reply = self.check_lean(statement, tactics)
        if not reply.proved:
            return Attempt(complaint=f"{reply.error}\nThe statement in Lean is: {statement}")
        text = lemma.source.lemma
        return Attempt(
            LeanProof(lemma=text, uses=tuple(uses), statement=statement, tactics=tactics)
        )


def _tactics(goal: Goal, fact: Fact) -> str:
    """One tactic block for a fact and all that lies behind it."""
    names = {lemma: f"step{number}" for number, lemma in enumerate(lemmas_behind(fact), 1)}
    if len(names) == 1 and (only := next(iter(names))).goal.statement == goal.statement:
        return only.script
    steps = [_have(name, closed(step.goal.statement), step.script) for step, name in names.items()]
    theorem = Theorem(goal.variables, tuple(each.term for each in goal.hypotheses), goal.claim)
    return "\n".join([*steps, assembled(theorem, fact, names)])


def _have(name: str, statement: str, tactics: str) -> str:
    return f"have {name} : {' '.join(statement.split())} := by\n{indent(tactics, '  ')}"
