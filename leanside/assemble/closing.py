"""Draws a conclusion from the scopes that led up to it, by fixed rules.

    goal: A ↔ B     scopes: [assume A … B] [assume B … A]     ->  each direction, then the iff

A rule takes the goal apart as far as the student's scopes do, re-enters each scope to find its
part there, and joins the results. Whatever is not found is recorded as a gap.
"""

from collections.abc import Iterator, Sequence

from leanside.assemble.arrival import arrive
from leanside.assemble.audit.steps import own_steps
from leanside.assemble.cases import Case, evident_case, general_cases, joined, namesakes
from leanside.assemble.facts import (
    Fact,
    Opening,
    assumed,
    dependents,
    discharged,
    released,
)
from leanside.assemble.gaps import Gap, Lack
from leanside.assemble.induction import by_induction
from leanside.assemble.places import Closed, Offer, Place, citing
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.symmetry import by_mirrored_cases, by_symmetry
from leanside.notation.shapes import (
    about,
    among,
    arguments,
    at,
    binder,
    halves,
    has_two_proofs,
    is_app,
    likeness,
    mentions,
    negation,
    opened,
    same,
    without_premises,
)
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    FALSE,
    TRUE,
    Term,
    Var,
    conjunction,
    conjuncts,
    disjunction,
    exists,
    free_variables,
    prop,
)
from leanside.proof.tree import Assume, Have, Note, Obtain, Proof, Role, Rule
from leanside.proof.units import Cue, Move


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
        if fact := self._reworded(claim, place) or self._by_structure(claim, place):
            return fact
        if has_two_proofs(claim):
            return None
        return arrive(claim, place, place.offers(), self.reasoner, Effort.ROUTINE)

    def _reworded(self, claim: Term, place: Place) -> Fact | None:
        """The claim from the student's last line, if that states it for all values."""
        for last in place.conclusions():
            premises = without_premises(last.claim)[0]
            if (premises or binder(last.claim, "forall")) and same(
                about(last.claim, free_variables(claim)), claim
            ):
                return self.reasoner.join(claim, [last], place.givens())
        return None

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
            if not fact and (letters := _taken_up(claim, place)):
                return self._by_namesakes(claim, letters, place)
        elif is_app(form, "exists"):
            fact = self._by_witness(claim, place)
        return fact or (None if whole else self._by_cases(claim, place))

    def _by_halves(self, claim: Term, pieces: Sequence[Term], place: Place) -> Fact | None:
        found = {piece: self.conclude(piece, place) for piece in pieces}
        for piece, fact in found.items():
            # A plain condition in a definition, such as "v ≠ 0", may go without saying.
            needs_saying = opened(claim) == claim or is_app(opened(piece), "forall", "exists")
            found[piece] = None if fact and needs_saying and _is_unsaid(fact) else fact
        shown = [fact for fact in found.values() if fact]
        for piece, fact in found.items():
            mirrored = by_symmetry(piece, shown, place, self.reasoner) if self.symmetric else None
            found[piece] = mirrored or fact
            if found[piece] is None:
                self.gaps.append(Gap(Lack.PART, piece))
        facts = [fact for fact in found.values() if fact]
        return self.reasoner.join(claim, facts) if len(facts) == len(found) else None

    def _by_supposing(self, claim: Term, place: Place) -> Fact | None:
        premise, conclusion = arguments(opened(claim), "implies")
        if denied := place.stating(negation(premise)):
            return self.reasoner.join(claim, [denied])
        given = premise in place.assumptions
        inner = self.conclude(conclusion, place if given else place.opening(Opening(term=premise)))
        return inner and self.reasoner.join(claim, [discharged(inner, (), [premise])])

    def _by_generalising(self, claim: Term, place: Place) -> Fact | None:
        for closed, body in self._arbitrary_scopes(claim, place):
            inside = place.reenter(closed)
            if fact := self._for_all(claim, body, inside, inside.own_openings):
                return fact
        return None

    def _by_namesakes(self, claim: Term, letters: Sequence[Var], place: Place) -> Fact | None:
        """What was shown of the n in scope holds "for all n"."""
        instance = at(claim, "forall", letters)
        if instance is None:
            return None
        used = [var for var in letters if var in free_variables(instance)]
        return self._for_all(claim, instance, place, dependents(used, place.openings))

    def _for_all(
        self, claim: Term, body: Term, place: Place, leaving: Sequence[Opening]
    ) -> Fact | None:
        """The claim from its body, if nothing more was supposed than the claim allows."""
        inner = self.conclude(body, place)
        if inner is None:
            return None
        premises, conclusion = without_premises(opened(body))
        denied = conjuncts(negation(conclusion)) if premises else []  # for a contrapositive
        supposed = (o.term for o in leaving if o.term in inner.assumptions and not o.chosen)
        extra = conjunction(p for t in supposed if t for p in conjuncts(t) if not among(p, denied))
        # In "let n = 2k + 1 be odd", k is whatever makes that so.
        fixed = (var for o in leaving if not o.chosen for var in o.variables)
        extra = exists(
            [v for v in fixed if mentions(extra, [v]) and not mentions(body, [v])], extra
        )
        staying = [assumed(o.term) for o in place.openings if o.term and o not in leaving]
        offers = citing([*map(assumed, premises), *staying])
        if extra == TRUE or self.reasoner.prove(extra, offers, Effort.ROUTINE):
            return self.reasoner.join(claim, [released(inner, leaving)], staying)
        return None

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
        """A named value that the student went on to verify, in a line or in a scope."""
        chosen = [var for opening in place.openings if opening.chosen for var in opening.variables]
        for witness in reversed(chosen):
            body = at(claim, "exists", [witness])
            parts = conjuncts(body) if body else []
            general = place.closed and any(is_app(opened(part), "forall") for part in parts)
            if body and (general or (parts and place.stating(parts[-1]))):
                found = [self.conclude(part, place) for part in parts]
                facts = [fact for fact in found if fact]
                if facts == found and (fact := self.reasoner.join(claim, facts)):
                    return fact
        return None

    def _by_cases(self, claim: Term, place: Place) -> Fact | None:
        """Each supposition leads to the claim or to a contradiction, and one of them must hold."""
        reached: dict[Closed, Case] = {}
        for closed in self._cases(claim, place):
            inside = place.reenter(closed)
            if inner := self._within(claim, closed, inside):
                result = released(inner, inside.own_openings)
                if result.claim == inner.claim == claim:
                    return result
                reached[closed] = Case(result, inner.claim)
            elif closed.scope.rule in (Rule.CASE, Rule.CONTRADICTION):
                lack = Lack.CASE if closed.scope.rule is Rule.CASE else Lack.PART
                supposed = conjunction(closed.supposed)
                self.gaps.append(Gap(lack, supposed if lack is Lack.CASE else FALSE))
        return self._join_cases(claim, reached, place) if reached else None

    def _cases(self, claim: Term, place: Place) -> Iterator[Closed]:
        for closed in place.closed:
            rule, supposed = closed.scope.rule, conjunction(closed.supposed)
            if rule in (Rule.BASE, Rule.INDUCTION_STEP):
                continue
            if not closed.supposed and (closed.fixed or not closed.inside.closed):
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
        if closed.supposed and (absurd := self._denial(inside)):
            return absurd
        return self.conclude(FALSE if closed.scope.rule is Rule.CONTRADICTION else claim, inside)

    def _denial(self, inside: Place) -> Fact | None:
        """A contradiction, where a line of the scope denies something known."""
        for fact in reversed(inside.own_facts):
            derived = isinstance(fact.line, Have) and fact.line.role is not Role.REPEAT
            if derived and (denied := inside.stating(negation(fact.claim))):
                return self.reasoner.join(FALSE, [fact], [denied])
        return None

    def _argues(self, closed: Closed) -> bool:
        """Whether the student did anything in the scope, if only to say that it is done."""
        units = self.proof.units
        return any(
            isinstance(line, Have)
            or (isinstance(line, Note) and line.unit and units[line.unit].move is Move.CONCLUDE)
            for line in closed.scope.lines()
        )

    def _join_cases(self, claim: Term, reached: dict[Closed, Case], place: Place) -> Fact | None:
        cases = [*reached.values(), *general_cases(claim, place, self.reasoner)]
        cases += evident_case(claim, place, self.reasoner)
        exported = {fact for closed in place.closed for fact in closed.exports if not fact.line}
        context = [offer for offer in place.offers() if offer[0] not in exported]
        # Suppositions that all end in a contradiction need only cover the claim's being false.
        denial = prop("not", claim)
        indirect = claim != FALSE and all(case.conclusion == FALSE for case in cases)
        offers = [*context, *citing([assumed(denial)] if indirect else [])]
        options = disjunction(case.condition for case in cases)
        # To prove a lone supposition would be to do the student's work.
        effort = Effort.INVENTIVE if cases[1:] else Effort.IMMEDIATE
        covered = self.reasoner.prove(options, offers, effort)
        if indirect and not (covered or cases[1:]):
            covered = self._from_denial(options, offers)
        if covered and self._begs_question(covered, claim):
            return None
        if covered:
            indirect = indirect and denial in covered.assumptions
            covered = discharged(covered, (), [denial] if indirect else [])
            return joined(claim, cases, covered, self.reasoner, indirect=indirect)
        if self.symmetric and (fact := by_mirrored_cases(claim, cases, place, self.reasoner)):
            return fact
        self.gaps.append(Gap(Lack.COVERAGE, options, (*reached,), (*context,)))
        return None

    def _from_denial(self, supposed: Term, offers: Sequence[Offer]) -> Fact | None:
        """A denial may be reworked, as into a fraction in lowest terms, but not by the givens."""
        theorem = self.proof.theorem
        givens = set(theorem.hypotheses) - set(theorem.sizes)
        others = [offer for offer in offers if offer[0].claim not in givens]
        return self.reasoner.prove(supposed, others, Effort.ROUTINE)

    def _begs_question(self, covered: Fact, claim: Term) -> bool:
        """Whether the prover, in showing that one of the cases holds, has proved the claim."""
        if not (covered.lemma and covered.lemma.work) or own_steps(covered):
            return False
        for piece in halves(claim) or (claim,):
            offers = citing([stated := assumed(covered.claim)])
            fact = self.reasoner.prove(piece, offers, Effort.IMMEDIATE)
            if fact and fact.lemma and not fact.lemma.work and stated in fact.premises:
                return True
        return False


def _taken_up(claim: Term, place: Place) -> list[Var]:
    """The arbitrary letters in scope that the claim's "for all" takes up again."""
    function = binder(opened(claim), "forall")
    fixed = [var for o in place.openings if not o.chosen for var in o.variables]
    found = [var for var in namesakes(opened(claim), fixed) if var not in free_variables(claim)]
    return found if function and any(var.name == function.var.name for var in found) else []


def _is_unsaid(piece: Fact) -> bool:
    """Whether the prover had to supply it with no line of the student's to go by."""
    ancestry = piece.ancestry()
    worked = any(f.lemma and (f.lemma.effort or f.lemma.work) for f in ancestry if not f.joins)
    return worked and not any(isinstance(f.line, Have | Obtain | Assume) for f in ancestry)
