"""One search: gather facts about one claim and one set of hypotheses until Z3 finds a proof.

A proof is a minimal set of statements that contradicts the negated claim. A set that is
contradictory even without the claim is no proof. The search then branches, and goes on either
without one member of that set or with the integers taken for reals.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from leanside.proof.goals import Effort, Hypothesis, Relevance, Rules
from leanside.proof.terms import FALSE, INT, App, Term, Type, Var, conjuncts, free_variables
from leanside.prove.case import Case
from leanside.prove.cores import Cores, bounds
from leanside.prove.facts import Fact, assumed
from leanside.prove.ideal import Ideal
from leanside.prove.index import Index
from leanside.prove.polynomials import Poly, TooLargeError, key, poly
from leanside.prove.shorthand import has_op, not_
from leanside.prove.solver import Solver
from leanside.prove.theory import METHODS, RULES, SURVEYS, Entry
from leanside.prove.witnesses import Witness, conclude

_FACTS = {Effort.IMMEDIATE: 250, Effort.ROUTINE: 550, Effort.INVENTIVE: 800}
_MAX_BRANCHES = 14
_MANY = 40  # statements
_STEPS_A_UNIT = 40  # of rewriting modulo equations


@dataclass(slots=True)
class Budget:
    """What all the searches for one step share. Work is counted, never timed."""

    rules: Rules
    serial: int  # the last that any variable has
    left: int  # in facts; a round and a new search count as several

    def spend(self, work: int) -> None:
        self.left -= work


@dataclass(frozen=True, slots=True)
class _Branch:
    relaxed: bool = False
    without: frozenset[int] = field(default_factory=frozenset)


class Saturation:
    """Implements `theory.Search`. The `premises` came with the claim, and count as part of it."""

    def __init__(
        self,
        claim: Term,
        premises: Sequence[Term],
        hypotheses: Sequence[Hypothesis],
        budget: Budget,
        depth: int,
        subproof: Callable[[Term, Effort], Fact | None],
    ) -> None:
        self.claim, self.rules, self.depth = claim, budget.rules, depth
        terms = [*premises, *(hypothesis.term for hypothesis in hypotheses)]
        self.hypotheses: Sequence[Term] = list(dict.fromkeys(terms))
        self._cited = {*premises, *(h.term for h in hypotheses if h.relevance is Relevance.CITED)}
        self.effort = Effort.IMMEDIATE
        self.case: Case
        self.offered: list[Term] = []
        self._budget, self._subproof = budget, subproof
        self._index = Index()
        # Statement 0 is the negated claim. A statement's position is its switch in the solvers.
        self._statements = [assumed(term) for term in (not_(claim), *self.hypotheses)]
        self._given, self._own = len(self._statements), 1 + len(set(premises))
        self._switches = {term: n for n, term in enumerate(self.hypotheses, start=1)}
        self._certain = frozenset(key(c) for term in self.hypotheses for c in conjuncts(term))
        self._solvers: dict[bool, tuple[Solver, int]] = {}
        self._branches, self._branch = [_Branch()], _Branch()
        self._closed: set[_Branch] = set()
        self._done: set[object] = set()
        self._cursors: dict[Effort, int] = {}
        self._witnesses: list[Witness] = []
        self._ideals: dict[tuple[Poly, ...], Ideal] = {}
        self._proven: dict[tuple[_Branch, bool], set[Term]] = {}
        self._unproven: dict[bool, set[Term]] = {}  # in this round
        self._generation = self._steps_paid = 0

    def glance(self) -> Fact | None:
        """A proof that needs no facts at all."""
        self._budget.left -= 5 + self._given
        return self._examine() if self._solver.check(self._active) is False else None

    def run(self, effort: Effort, rounds: int, allowance: int) -> Fact | None:
        """Go on with facts that cost up to `effort`, for so many rounds or so much work."""
        reserve = self._budget.left - allowance
        self.effort = effort
        for self._branch in self._branches:  # noqa: B020  # grows as contradictions turn up
            while self._branch not in self._closed and self._budget.left > 0:
                self._budget.left -= 3 + len(self._statements) // 25
                satisfiable = self._solver.check(self._active)
                if satisfiable is False and (proof := self._examine()):
                    return proof
                if not satisfiable or rounds <= 0 or len(self._statements) > _FACTS[effort]:
                    break
                if self._budget.left < reserve or not self._gather():
                    break
                rounds -= 1
            # A contradiction may have taken every round to find.
            rounds = max(rounds, 3)
        return None

    # What theories may ask.

    def atoms(self, *ops: str) -> Sequence[App]:
        return self._listed(ops, None)

    def asserted(self, *ops: str) -> Sequence[App]:
        return self._listed(ops, True)

    def wanted(self, *ops: str) -> Sequence[App]:
        return self._listed(ops, False)

    def terms(self, type_: Type) -> Sequence[Term]:
        return self._index.terms(type_)

    def arguments(self) -> Iterator[Term]:
        for atom, polarity in self._index.arrivals:
            if polarity is None and not has_op(atom, *_INTERPRETED):
                yield from atom.args

    def generation(self, term: Term) -> int:
        return self._index.generations.get(key(term), 0)

    def is_named(self, term: Term) -> bool:
        return {witness.var for witness in self._witnesses}.isdisjoint(free_variables(term))

    def once(self, *identity: object) -> bool:
        first = identity not in self._done
        self._done.add(identity)
        return first

    def spend(self, work: int) -> None:
        self._budget.spend(work)

    def fresh(self, name: str, type_: Type) -> Var:
        self._budget.serial += 1
        return Var(name, type_, self._budget.serial)

    def offer(self, term: Term) -> None:
        self._index.offer(term, self._generation)
        self.offered.append(term)

    def witness(self, quantified: App) -> Fact:
        witness = Witness.of(quantified, self.fresh)
        self._witnesses.append(witness)
        return assumed(witness.statement)

    def reduced(self, term: Term) -> Poly:
        return next(self.case.ideals(term.type)).reduce(poly(term))

    def current(self, statement: Term) -> bool:
        return self.case.is_true(statement)

    def holds(self, statement: Term) -> bool:
        return bool(self.holding([statement]))

    def holding(self, statements: Sequence[Term]) -> list[Term]:
        return self._entailed(statements, denying=False)

    def prove(self, claim: Term, effort: Effort | None = None) -> Fact | None:
        return self._subproof(
            claim, min(self.effort if effort is None else effort, self.rules.effort)
        )

    # Gathering facts.

    def _listed(self, ops: Sequence[str], polarity: bool | None) -> list[App]:
        return [atom for op in ops for atom in self._index.by_op.get((op, polarity), ())]

    def _gather(self) -> bool:
        """One round of facts, from the first source that has any."""
        if self.once("indexed"):
            for each in self._statements[: self._given]:
                self._index.add(each.term, 0)
        self._unproven = {}
        active = [(n, self._statements[n]) for n in self._active]
        self.case = Case(
            self._solver.model(),
            [each.term for n, each in active if n < self._given],
            [each.term for n, each in active if n >= self._given and not each.quiet],
            self._entailed,
            self._ideals,
        )
        before = len(self._statements)
        steps = sum(ideal.steps for ideal in self._ideals.values())
        self.spend((steps - self._steps_paid) // _STEPS_A_UNIT)
        self._steps_paid = steps
        # Surveys come last, because they need a model of every term that the rules bring in.
        try:
            for source in (self._apply_rules, self._apply_methods, self._apply_surveys):
                source()
                if len(self._statements) > before:
                    return True
            return False
        finally:
            # The case refers to the search, and a cycle would hold on to Z3's megabytes.
            del self.case

    def _apply_rules(self) -> None:
        arrivals = self._index.arrivals
        ready = [effort for effort in Effort if effort <= self.effort]
        while waiting := [e for e in ready if self._cursors.get(e, 0) < len(arrivals)]:
            if len(self._statements) > _FACTS[self.effort]:
                return
            position = self._cursors.get(waiting[0], 0)
            self._cursors[waiting[0]] = position + 1
            atom, polarity = arrivals[position]
            for function, entry in RULES.get(atom.op, ()):
                born = self.generation(atom)
                if (entry.effort, entry.side) == (
                    waiting[0],
                    polarity,
                ) and born < entry.generations:
                    self._generation = born + entry.ages
                    with suppress(TooLargeError):
                        self._take(function(atom, self), entry, atom)

    def _apply_methods(self) -> None:
        self._generation = 0
        claim = self.claim
        for function, entry in METHODS.items():
            if isinstance(claim, App) and claim.op in entry.ops and entry.effort <= self.effort:
                with suppress(TooLargeError):
                    if self.once(function) and (proof := function(claim, self)):
                        self._take([proof], entry, claim)
                        return

    def _apply_surveys(self) -> None:
        self._generation = 0
        # Witnesses are sought first, since one that fits makes the other surveys needless.
        existential = has_op(self.claim, "exists")
        for function in sorted(
            SURVEYS, key=lambda f: existential and "exists" not in SURVEYS[f].ops
        ):
            entry, before = SURVEYS[function], len(self._statements)
            if self._budget.left <= 0:
                return
            if entry.effort <= self.effort and (not entry.ops or self.atoms(*entry.ops)):
                with suppress(TooLargeError):
                    self._take(function(self), entry, None)
            witnesses = (each for each in self._statements[before:] if each.about == self.claim)
            if any(self.case.agreement(each.term, False) == 1 for each in witnesses):
                return

    def _take(self, facts: Iterable[Fact], entry: Entry, about: App | None) -> None:
        for each in facts:
            if len(self._statements) > _FACTS[self.effort] + 50 or self._budget.left <= 0:
                return
            if each.effort > self.rules.effort or each.theorems & self.rules.forbidden:
                continue
            if not self.once("fact", key(each.term)):
                continue
            self._budget.left -= 1
            cheaper = each.effort < entry.effort
            self._statements.append(replace(each, effort=entry.effort) if cheaper else each)
            if about is not None and not each.quiet:
                self._index.add(each.term, self._generation, self._certain | {key(about)})
            elif not each.quiet:
                ignored = self._certain | {key(each.about)} if each.about else self._certain
                self._index.add(each.term, self._index.age(each.term) + 1, ignored)

    def _entailed(self, statements: Sequence[Term], *, denying: bool = True) -> list[Term]:
        """Those that follow from the facts, with or without the denial of the claim."""
        proven = self._proven.setdefault((self._branch, denying), set())
        unproven = self._unproven.setdefault(denying, set())
        if denying or not self._branch.without:
            proven.update(each for each in statements if key(each) in self._certain)
        if asked := [each for each in statements if each not in proven and each not in unproven]:
            switches = [n for n in self._active if n or denying]
            proven.update(self._solver.entailed(switches, asked))
            unproven.update(asked)
        return [each for each in statements if each in proven]

    # Reading a contradiction.

    @property
    def _active(self) -> list[int]:
        return [n for n in range(len(self._statements)) if n not in self._branch.without]

    @property
    def _solver(self) -> Solver:
        relaxed = self._branch.relaxed
        solver, count = self._solvers.get(relaxed) or (self._new_solver(), 0)
        self._solvers[relaxed] = solver, len(self._statements)
        return self._told(solver, range(count, len(self._statements)))

    def _new_solver(self) -> Solver:
        return Solver(self._budget.spend, relaxed=self._branch.relaxed)

    def _told(self, solver: Solver, positions: Iterable[int]) -> Solver:
        for n in positions:
            each = self._statements[n]
            needs = sorted(self._switches[t] for t in each.needs if t in self._switches)
            solver.add(n, each.term, needs if n >= self._given else ())
        return solver

    def _examine(self) -> Fact | None:
        """After a failed check: the proof, or else new branches in place of this one."""
        active = {n: self._statements[n] for n in self._active}
        uncited = {n for t, n in self._switches.items() if self._cited and t not in self._cited}
        core = Cores(self._solver, active).preferred(self._solver.core(), uncited)
        # Z3 is slowed even by statements that are switched off.
        few = sorted({*core, *bounds(active)})
        solver = self._told(self._new_solver(), few) if len(active) > _MANY else self._solver
        cores = Cores(solver, {n: active[n] for n in few})
        others = [n for n in core if n >= self._own]
        anything_goes = self.rules.ex_falso or self.claim == FALSE
        if anything_goes or solver.check(others) is not False:
            used = [active[n] for n in cores.minimal(cores.unsplit(core, self._given)) if n]
            return conclude(self.claim, used, self._witnesses)
        self._closed.add(self._branch)
        contradiction = cores.minimal(others)
        lines = [n for n in reversed(contradiction) if n < self._given]
        facts = [n for n in reversed(contradiction) if n >= self._given]
        branches = [
            replace(self._branch, without=self._branch.without | {n}) for n in (*lines, *facts[:2])
        ]
        if self._index.terms(INT) or not self._index.arrivals:
            branches.insert(0, replace(self._branch, relaxed=True))
        self._branches += [each for each in branches if each not in self._branches]
        del self._branches[_MAX_BRANCHES:]
        return None


_INTERPRETED = ("add", "sub", "mul", "neg", "pow", "cast", "eq", "le", "lt")
