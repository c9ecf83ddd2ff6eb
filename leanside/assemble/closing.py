"""Draws a conclusion from the scopes that led up to it, by fixed rules.

    goal: A ↔ B     scopes: [assume A … B] [assume B … A]     ->  each direction, then the iff

A rule takes the goal apart as far as the student's scopes do, re-enters each scope to find its
part there, and joins the results. Whatever is not found is recorded as a gap.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from leanside.assemble.facts import (
    Fact,
    Opening,
    assumed,
    dependents,
    discharged,
    instantiated,
    released,
)
from leanside.assemble.gaps import Gap, Lack
from leanside.assemble.induction import by_induction
from leanside.assemble.places import Closed, Place, citing
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import (
    among,
    arguments,
    at,
    binder,
    halves,
    is_app,
    likeness,
    negation,
    opened,
    same,
    without_premises,
)
from leanside.proof.goals import Effort, Relevance
from leanside.proof.terms import (
    FALSE,
    Lambda,
    Term,
    Var,
    conjunction,
    conjuncts,
    disjunction,
    exists,
    free_variables,
    substitute,
    subterms,
)
from leanside.proof.tree import Have, Note, Proof, Rule
from leanside.proof.units import Cue, Move

MOST_MIRRORS = 8


class Closer:
    def __init__(self, reasoner: Reasoner, proof: Proof) -> None:
        self.reasoner = reasoner
        self.proof = proof
        self.gaps: list[Gap] = []
        self.symmetric = any(
            unit.move is Move.SIMILARLY or unit.cues & {Cue.SIMILARLY, Cue.WLOG}
            for unit in proof.units
        )

    def conclude(self, claim: Term, place: Place) -> Fact | None:
        """The claim from the student's results, with at most a routine step at each end."""
        if stated := place.containing(claim):
            return self.reasoner.join(claim, [stated])
        if absurd := place.stating(FALSE):
            return self.reasoner.join(claim, [absurd])
        if fact := self._by_structure(claim, place):
            return fact
        return self.reasoner.prove(claim, place.offers(), Effort.ROUTINE)

    def _by_structure(self, claim: Term, place: Place) -> Fact | None:
        if fact := by_induction(claim, place, self):
            return fact
        whole = any(same(closed.scope.goal, claim) for closed in place.closed)
        if whole and (fact := self._by_cases(claim, place)):
            return fact
        form = opened(claim)
        if pieces := halves(claim):
            fact = self._by_halves(claim, pieces, place)
        elif is_app(form, "implies"):
            fact = self._by_supposing(claim, place)
        elif is_app(form, "forall"):
            fact = self._by_generalising(claim, place)
        elif is_app(form, "exists"):
            fact = self._by_witness(claim, place)
        return fact or (None if whole else self._by_cases(claim, place))

    def _by_halves(self, claim: Term, pieces: Sequence[Term], place: Place) -> Fact | None:
        found = {piece: self.conclude(piece, place) for piece in pieces}
        shown = [fact for fact in found.values() if fact]
        for piece, fact in found.items():
            mirrored = self._by_symmetry(piece, shown, place) if self.symmetric else None
            found[piece] = mirrored or fact
            if found[piece] is None:
                self.gaps.append(Gap(Lack.PART, piece))
        facts = [fact for fact in found.values() if fact]
        return self.reasoner.join(claim, facts) if len(facts) == len(found) else None

    def _by_supposing(self, claim: Term, place: Place) -> Fact | None:
        premise, conclusion = arguments(opened(claim), "implies")
        given = premise in place.assumptions
        inner = self.conclude(conclusion, place if given else place.opening(Opening(term=premise)))
        return inner and self.reasoner.join(claim, [discharged(inner, (), [premise])])

    def _by_generalising(self, claim: Term, place: Place) -> Fact | None:
        for closed, body in self._arbitrary_scopes(claim, place):
            inside = place.reenter(closed)
            inner = self.conclude(body, inside)
            if fact := inner and self.reasoner.join(
                claim, [released(inner, inside.own_openings)], _givens(place)
            ):
                return fact
        function = binder(opened(claim), "forall")
        bound = {term.var.name for term in subterms(opened(claim)) if isinstance(term, Lambda)}
        fixed = [var for o in place.openings if not o.chosen for var in o.variables]
        namesakes = [var for var in fixed if var.name in bound and var not in free_variables(claim)]
        if not (function and any(var.name == function.var.name for var in namesakes)):
            return None
        instance = at(claim, "forall", namesakes)
        inner = self.conclude(instance, place) if instance else None
        if instance is None or inner is None:
            return None
        used = [var for var in namesakes if var in free_variables(instance)]
        general = released(inner, dependents(used, place.openings))
        return self.reasoner.join(claim, [general], _givens(place))

    def _arbitrary_scopes(self, claim: Term, place: Place) -> list[tuple[Closed, Term]]:
        """The closed scopes that could stand for the claim's "for all", likeliest first."""
        found = []
        for closed in reversed(place.closed):
            body = at(claim, "forall", closed.fixed) if closed.fixed else None
            if body and self._argues(closed):
                premises, conclusion = without_premises(body)
                supposed = conjunction(closed.supposed)
                if not among(conclusion, conjuncts(supposed)):
                    found.append((likeness(supposed, conjunction(premises)), closed, body))
        found.sort(key=lambda entry: -entry[0])
        return [(closed, body) for _, closed, body in found[:2]]

    def _by_witness(self, claim: Term, place: Place) -> Fact | None:
        """Only where scopes were needed to verify the witness, as for the δ of a limit."""
        chosen = [var for opening in place.openings if opening.chosen for var in opening.variables]
        for witness in reversed(chosen if place.closed else []):
            body = at(claim, "exists", [witness])
            if body and any(is_app(opened(part), "forall") for part in conjuncts(body)):
                inner = self.conclude(body, place)
                if fact := inner and self.reasoner.join(claim, [inner]):
                    return fact
        return None

    def _by_cases(self, claim: Term, place: Place) -> Fact | None:
        """Each supposition leads to the claim or to a contradiction, and one of them must hold."""
        reached: dict[Closed, tuple[Fact, Term]] = {}
        for closed in self._cases(claim, place):
            inside = place.reenter(closed)
            if inner := self._within(claim, closed, inside):
                result = released(inner, inside.own_openings)
                if result.claim == inner.claim == claim:
                    return result
                reached[closed] = result, _condition(result.claim, inner.claim)
            elif closed.scope.rule in (Rule.CASE, Rule.CONTRADICTION):
                lack = Lack.CASE if closed.scope.rule is Rule.CASE else Lack.PART
                supposed = conjunction(closed.supposed)
                self.gaps.append(Gap(lack, supposed if lack is Lack.CASE else FALSE))
        return self._join_cases(claim, reached, place) if reached else None

    def _cases(self, claim: Term, place: Place) -> Iterator[Closed]:
        for closed in place.closed:
            rule, supposed = closed.scope.rule, conjunction(closed.supposed)
            if rule in (Rule.BASE, Rule.INDUCTION_STEP) or not closed.supposed:
                continue
            if rule is Rule.ARBITRARY and not any(map(closed.inside.stating, (claim, FALSE))):
                continue
            if rule is Rule.CASE or not among(claim, conjuncts(supposed)):
                yield closed

    def _within(self, claim: Term, closed: Closed, inside: Place) -> Fact | None:
        if absurd := inside.stating(FALSE):
            return absurd
        if not (self._argues(closed) or inside.stating(claim)):
            return None
        if closed.scope.rule is Rule.CONTRADICTION:
            return self.conclude(FALSE, inside)
        return self.conclude(claim, inside)

    def _argues(self, closed: Closed) -> bool:
        """Whether the student did anything in the scope, if only to say that it is done."""
        units = self.proof.units
        return any(
            isinstance(line, Have)
            or (isinstance(line, Note) and line.unit and units[line.unit].move is Move.CONCLUDE)
            for line in closed.scope.lines()
        )

    def _join_cases(
        self, claim: Term, reached: dict[Closed, tuple[Fact, Term]], place: Place
    ) -> Fact | None:
        results = [result for result, _ in reached.values()]
        conditions = [condition for _, condition in reached.values()]
        exported = {fact for closed in reached for fact in closed.exports}
        context = [offer for offer in place.offers() if offer[0] not in exported]
        denial = assumed(negation(claim))
        attempts = [(dict[Var, Term](), results, conditions)]
        if self.symmetric:
            for swap in _swaps(conjunction(conditions), place):
                mirrored = [_mirror(result, swap) for result in results]
                swapped = [substitute(condition, swap) for condition in conditions]
                attempts.append((swap, results + mirrored, conditions + swapped))
        for swap, cases, options in attempts:
            offers = [*context, (denial, Relevance.EARLIER)]
            if covered := self.reasoner.prove(disjunction(options), offers):
                glue = [discharged(covered, (), [denial.claim]), *(_givens(place) if swap else ())]
                if fact := self.reasoner.join(claim, cases, glue):
                    return fact
        self.gaps.append(Gap(Lack.COVERAGE, disjunction(conditions), (*reached,), (*context,)))
        return None

    def _by_symmetry(self, piece: Term, shown: Sequence[Fact], place: Place) -> Fact | None:
        """A part left to "similarly": another part's proof, with letters exchanged."""
        for fact in (fact for fact in shown if fact.claim != piece):
            for swap in _swaps(fact.claim, place):
                if same(substitute(fact.claim, swap), piece) and _smaller(piece, fact, shown):
                    offers = citing([mirrored := _mirror(fact, swap), *_givens(place)])
                    if found := self.reasoner.prove(
                        piece, offers, Effort.ROUTINE, joins=[mirrored]
                    ):
                        return found
        return None


def _smaller(piece: Term, fact: Fact, shown: Sequence[Fact]) -> bool:
    """Whether `fact` has more of the student's work behind it than `piece` has."""

    def written(result: Fact) -> int:
        return sum(isinstance(source.line, Have) for source in result.ancestry())

    return all(written(other) < written(fact) for other in shown if other.claim == piece)


def _givens(place: Place) -> list[Fact]:
    return [assumed(opening.term) for opening in place.openings if opening.term]


def _condition(exported: Term, conclusion: Term) -> Term:
    """From "for all k, if A then C", that there is a k with A."""
    if exported == conclusion:
        return conjunction(())
    if function := binder(exported, "forall"):
        return exists([function.var], _condition(function.body, conclusion))
    premise, rest = arguments(exported, "implies")
    return conjunction([premise, _condition(rest, conclusion)])


def _swaps(term: Term, place: Place) -> list[dict[Var, Term]]:
    """Exchanges of two letters of one type, alone or together with a second exchange."""
    letters = [var for opening in place.openings for var in opening.variables]
    sizes = {size for var in letters for size in free_variables(var)[:-1]}
    pairs = [
        (a, b)
        for a, b in combinations((var for var in letters if var not in sizes), 2)
        if a.type == b.type
    ]
    used = set(free_variables(term))
    single = sorted((p for p in pairs if used & set(p)), key=lambda pair: -len(used & set(pair)))
    double = [(p, q) for p in single for q in pairs if not set(p) & set(q)]
    exchanges = [*((pair,) for pair in single), *double][:MOST_MIRRORS]
    return [{x: y for a, b in each for x, y in ((a, b), (b, a))} for each in exchanges]


def _mirror(fact: Fact, swap: dict[Var, Term]) -> Fact:
    """The fact with letters exchanged; what it assumed of them becomes a premise to be met."""
    affected = [term for term in fact.assumptions if substitute(term, swap) != term]
    return instantiated(discharged(fact, (), affected), swap)
