"""Search in Python, then have Lean check the one script that the search wrote."""

import logging
from collections.abc import Sequence
from functools import lru_cache

from leanside.lean import Referee, Request
from leanside.notation.to_lean import closed, identifier, intro_names, lean, lean_type
from leanside.proof.goals import Effort, Goal, Hypothesis, Lemma, Relevance, Rules
from leanside.proof.terms import App, Term, Var, carriers, free_variables, subterms
from leanside.prove.derive import Derivation
from leanside.prove.facts import Fact, Printer
from leanside.prove.polynomials import TooLargeError, key
from leanside.prove.search import Budget
from leanside.prove.shorthand import has_op
from leanside.prove.witnesses import inhabitant, mentioned

_LOG = logging.getLogger(__name__)

_BUDGETS = {Effort.IMMEDIATE: 600, Effort.ROUTINE: 2000, Effort.INVENTIVE: 3000}
_HEARTBEATS = 60_000
_REMEMBERED = 1 << 10


class Prover:
    """Proves goals. It may be shared by threads, and gives equal goals equal answers."""

    def __init__(self, pool: Referee) -> None:
        self._pool = pool

    def prove(self, goal: Goal, rules: Rules = Rules()) -> Lemma | None:  # noqa: B008
        """A lemma that Lean accepted, or None, which says nothing about the claim."""
        if (lemma := draft(goal, rules)) is None:
            return None
        statement = closed(lemma.goal.statement)
        reply = self._pool.check(Request(statement, lemma.script, _HEARTBEATS, rules.forbidden))
        if not reply.proved:
            _LOG.info("Lean rejected a script: %s\n%s\n%s", reply.error, statement, lemma.script)
        return lemma if reply.proved else None


# Lean's answer is left to the pool, which knows what may be kept and what must be retried.
@lru_cache(maxsize=_REMEMBERED)
def draft(goal: Goal, rules: Rules) -> Lemma | None:
    """The lemma that the search proposes. Lean has not seen it."""
    terms = [goal.claim, *(hypothesis.term for hypothesis in goal.hypotheses)]
    serial = max(
        (t.serial for term in terms for t in subterms(term) if isinstance(t, Var)), default=0
    )
    budget = Budget(rules, serial + 100, _BUDGETS[rules.effort])
    try:
        parts = [Hypothesis(t, h.relevance) for h in goal.hypotheses for t in _parts(h.term)]
        proof = Derivation(tuple(parts), budget, rules.effort).prove(goal.claim)
        if proof is None:
            return None
        used = _cut_down(goal, proof)
    except TooLargeError:
        return None
    return Lemma(used, _script(used, proof), proof.effort, proof.work, proof.theorems)


def _parts(line: Term, path: str = "") -> dict[Term, str]:
    """The conjuncts, each with its projection. One may be usable where the whole is impossible."""
    match line:
        case App("and", (left, right)):
            return _parts(left, f"{path}.1") | _parts(right, f"{path}.2")
    return {line: path}


def _cut_down(goal: Goal, proof: Fact) -> Goal:
    # Of lines that say the same, the likeliest stands for all.
    by_likelihood = sorted(goal.hypotheses, key=lambda h: -h.relevance)
    chosen = {part: h for h in by_likelihood for part in _parts(h.term)}
    kept = {chosen[term] for term in proof.needs}
    kept.update(h for h in goal.hypotheses if _spells_out(h, goal.claim, proof))

    def cut() -> Goal:
        return Goal(tuple(dict.fromkeys(h for h in goal.hypotheses if h in kept)), goal.claim)

    # A line may also be needed only to show that an abstract set has an element.
    for var in _strays(cut(), proof):
        if carriers(var):
            kept.add(_first_mention(var, goal.hypotheses))
    return cut()


def _spells_out(line: Hypothesis, claim: Term, proof: Fact) -> bool:
    """Whether it is a cited identity about the terms in hand. The search never needs those."""
    match line:
        case Hypothesis(App("eq", (left, right)), Relevance.CITED) if key(left) == key(right):
            inside = (part for term in (claim, *proof.needs) for part in subterms(term))
            return not has_op(claim, "eq") and not {left, right}.isdisjoint(inside)
    return False


def _first_mention(var: Var, hypotheses: Sequence[Hypothesis]) -> Hypothesis:
    return min((h for h in hypotheses if var in free_variables(h.term)), key=lambda h: h.relevance)


def _strays(goal: Goal, proof: Fact) -> list[Var]:
    """Variables that the proof took from lines that it does not use. Any value will do."""
    present = set(goal.variables)
    return [var for var in dict.fromkeys(mentioned([proof])) if var not in present]


def _script(goal: Goal, proof: Fact) -> str:
    printer = Printer(hypothesis.term for hypothesis in goal.hypotheses)
    names = [*intro_names(goal), *(printer.name(each.term) for each in goal.hypotheses)]
    lines = [f"intro {' '.join(names)}"] if names else []
    lines += [
        f"have {printer.name(part)} := {printer.name(each.term)}{path}"
        for each in goal.hypotheses
        for part, path in _parts(each.term).items()
        if path and part in proof.needs
    ]
    for var in _strays(goal, proof):
        if value := inhabitant(var.type, ()):
            lines.append(f"have {identifier(var)} : {lean_type(var.type)} := {lean(value)}")
    return "\n".join([*lines, *printer.tactics(proof)])
