"""The Lean request that confirms an instance.

It denies the goal's statement: it puts the values in, proves each hypothesis and disproves the
claim. The tactics come in the order of the goals, each closing or splitting the first one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from leanside.lean import Request
from leanside.notation.to_lean import closed
from leanside.proof.goals import Goal, Relevance
from leanside.proof.terms import App, Term, Var, carriers
from leanside.prove.refute import constraints
from leanside.prove.refute.constraints import Comparison, Truth
from leanside.prove.refute.domains import Environment, is_numeric, slot
from leanside.prove.refute.equations import as_squares
from leanside.prove.refute.evaluator import Quantifier, value_of
from leanside.prove.refute.hunt import Instance
from leanside.prove.refute.reasons import (
    ByAlgebra,
    ByCases,
    ByConstruction,
    ByExpansion,
    ByParts,
    ByWitness,
    Verdict,
    reason,
    unfolded,
)
from leanside.prove.refute.solver import Oracle, facts
from leanside.prove.refute.spelling import lean_scalar, lean_value
from leanside.prove.refute.surds import NoValueError

_HEARTBEATS = 40_000

# By connective, whether it holds, and the positions of the parts that make it so.
_LEMMAS = {
    ("and", True, (0, 1)): "And.intro",
    ("and", False, (0,)): "Evaluate.not_and_left",
    ("and", False, (1,)): "Evaluate.not_and_right",
    ("or", True, (0,)): "Or.inl",
    ("or", True, (1,)): "Or.inr",
    ("or", False, (0, 1)): "Evaluate.not_or",
    ("implies", True, (0,)): "Evaluate.implies_left",
    ("implies", True, (1,)): "Evaluate.implies_right",
    ("implies", False, (0, 1)): "Evaluate.not_implies",
    ("not", True, (0,)): "id (α := ¬_)",
    ("not", False, (0,)): "not_not_intro",
}
# By the truth of the two sides.
_IFF_LEMMAS = {
    (True, True): "iff_of_true",
    (False, False): "iff_of_false",
    (False, True): "Evaluate.not_iff_left",
    (True, False): "Evaluate.not_iff_right",
}
# What turns an assumption into a pair of assumptions, and whether each of those holds.
_SPLITS = {
    ("and", True): ("id", (True, True)),
    ("or", False): ("not_or.1", (False, False)),
    ("implies", False): ("Classical.not_imp.1", (True, False)),
}


def essential(goal: Goal) -> Goal:
    """The goal without its earlier claims, which Lean has already derived from the rest."""
    return Goal(tuple(h for h in goal.hypotheses if h.relevance != Relevance.EARLIER), goal.claim)


def confirmation(instance: Instance) -> Request:
    """Raises `NoValueError` if some part of the instance cannot be written down."""
    goal, values = essential(instance.goal), instance.values
    verdicts = [Verdict(hypothesis.term, True, values) for hypothesis in goal.hypotheses]
    verdicts.append(Verdict(goal.claim, False, values))
    steps = [step for verdict in verdicts for step in _establish(verdict, instance.oracle)]
    # Tables fill as they are used, so they are written last.
    arguments = [f"(Fin {values[slot(carrier)]})" for carrier in carriers(goal.statement)]
    arguments += [_written(var, values) for var in goal.variables]
    arguments += ["?_"] * len(goal.hypotheses)
    opening = f"refine fun claim => absurd (claim {' '.join(arguments)}) ?_"
    return Request(
        f"¬({closed(goal.statement)})",
        "\n".join([opening, "all_goals clear claim", *steps]),
        _HEARTBEATS,
    )


def _written(var: Var, environment: Environment) -> str:
    return lean_value(environment[slot(var)], var.type, environment)


def _establish(verdict: Verdict, oracle: Oracle | None) -> Iterator[str]:
    following: list[Verdict] = []
    match reason(verdict, oracle):
        case None:
            yield "evaluate"
        case ByConstruction():
            yield "unfold_recurrence"
        case ByAlgebra():
            yield from _Contradiction(verdict).tactics
        case ByParts(parts):
            following = [part for _, part in parts]
            yield f"refine {_lemma(verdict, parts)}{' ?_' * len(parts)}"
        case ByExpansion(lemma, expanded):
            following = [expanded]
            if lemma:
                yield f"refine {lemma}.2 ?_" if verdict.holds else f"refine mt {lemma}.1 ?_"
        case ByWitness(var, witness):
            following = [witness]
            rule = "Exists.intro" if verdict.holds else "Evaluate.not_forall"
            yield f"refine {rule} {_written(var, witness.environment)} ?_"
        case ByCases(var, cases):
            following = list(cases)
            if not verdict.holds:
                yield "refine not_exists.2 ?_"
            listed = ", ".join(_written(var, case.environment) for case in cases)
            goals = f"⟨{'?_, ' * len(cases)}?_⟩" if cases else "?_"
            yield f"refine Evaluate.forall_of_cases [{listed}] {goals}"
            for case in following:
                yield from _establish(case, oracle)
            yield "outside_cases"
            return
    for part in following:
        yield from _establish(part, oracle)


def _lemma(verdict: Verdict, parts: Sequence[tuple[int, Verdict]]) -> str:
    assert isinstance(verdict.statement, App)
    if verdict.statement.op == "iff":
        return _IFF_LEMMAS[parts[0][1].holds, parts[1][1].holds]
    return _LEMMAS[verdict.statement.op, verdict.holds, tuple(position for position, _ in parts)]


class _Contradiction:
    """Tactics that assume the opposite of a verdict, take that apart, and find it impossible."""

    def __init__(self, verdict: Verdict) -> None:
        self._names = (f"h{number}" for number in count())
        self._assumed: list[Truth] = []
        name = next(self._names)
        opening = "refine Classical.byContradiction fun" if verdict.holds else "refine fun"
        self.tactics = [f"{opening} {name} => ?_"]
        self._assume(name, verdict.statement, not verdict.holds, verdict.environment)
        with suppress(NoValueError):
            self.tactics += self._hints()
        self.tactics.append("evaluate_hypotheses")

    def _assume(self, name: str, statement: Term, holds: bool, environment: Environment) -> None:
        match statement:
            case App(op, parts) if (op, holds) in _SPLITS:
                lemma, signs = _SPLITS[op, holds]
                for each, part, sign in zip(self._split(lemma, name), parts, signs, strict=True):
                    self._assume(each, part, sign, environment)
            case App("not", (denied,)):
                if not holds:
                    self.tactics.append(f"replace {name} := Classical.not_not.1 {name}")
                self._assume(name, denied, not holds, environment)
            case App("forall" | "exists"):
                self._open(name, Quantifier(statement), holds, environment)
            case _ if (expansion := unfolded(statement)) and not expansion.lemma:
                self._assume(name, expansion.statement, holds, environment)
            case _:
                with suppress(NoValueError):
                    truth = value_of(statement, environment)
                    self._assumed.append(truth if holds else constraints.negation(truth))

    def _split(self, lemma: str, name: str) -> tuple[str, str]:
        first, second = next(self._names), next(self._names)
        self.tactics.append(f"obtain ⟨{first}, {second}⟩ := {lemma} {name}; clear {name}")
        return first, second

    def _open(self, name: str, quantifier: Quantifier, holds: bool, outer: Environment) -> None:
        key = slot(quantifier.var)
        if quantifier.every != holds:
            if is_numeric(quantifier.var.type):
                witness, fact = self._split("id" if holds else "Classical.not_forall.1", name)
                inner = {**outer, key: quantifier.unknown(witness, outer)}
                self._assume(fact, quantifier.statement, holds, inner)
            return
        cases = None
        with suppress(NoValueError):
            cases = quantifier.cases(outer)
        general = name if holds else f"not_exists.1 {name}"
        for value in cases or ():
            fact, inner = next(self._names), {**outer, key: value}
            self.tactics.append(f"have {fact} := {general} {_written(quantifier.var, inner)}")
            self._assume(fact, quantifier.statement, holds, inner)
        if cases:
            self.tactics.append(f"clear {name}")

    def _hints(self) -> Iterator[str]:
        """What `grind` would not think of: completed squares, and which integers are squares."""
        assumed = list(facts(constraints.conjunction(self._assumed)))
        found = as_squares(assumed)
        if found and not any(unknown.integer for unknown in found.inequality.polynomial.unknowns):
            bases = [(lean_scalar(weight), lean_scalar(base)) for weight, base in found.squares]
            squares = "".join(f" + {weight} * {base} ^ 2" for weight, base in bases)
            left, constant = map(lean_scalar, (found.inequality.polynomial, found.constant))
            yield f"have : {left} = {constant}{squares} := by evaluate_hypotheses"
            yield from (f"have := Evaluate.sq_sign {base}" for _, base in bases)
        for fact in assumed:
            if isinstance(fact, Comparison):
                terms = fact.polynomial.terms
                squared = (k for k in fact.polynomial.unknowns if k.integer and (k, k) in terms)
                yield from (f"have := Evaluate.small_or_large {k}" for k in squared)
