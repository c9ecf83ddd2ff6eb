"""Walks the scopes in order, and has each line proved or refuted where it stands."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from leanside.assemble.arrival import arrive
from leanside.assemble.closing import Closer
from leanside.assemble.doubts import beyond_guessing, casts_doubt, is_guess
from leanside.assemble.facts import Admitted, Assumed, Fact, Opening, admitted
from leanside.assemble.findings import Fault, Finding, Flaw
from leanside.assemble.places import Offer, Place
from leanside.assemble.reasoner import Reasoner, contained
from leanside.assemble.refutation import may_be_vacuous, refute_if_impossible, refute_in_context
from leanside.notation.shapes import halves, is_app, mentions, same
from leanside.proof.goals import Counterexample, Effort, Relevance
from leanside.proof.report import Status
from leanside.proof.terms import FALSE, Lambda, Term, exists, free_variables, prop, subterms
from leanside.proof.tree import (
    Assume,
    Define,
    Fix,
    Have,
    Line,
    Note,
    Obstacle,
    Obtain,
    Proof,
    Role,
    Rule,
    Scope,
    Unread,
)
from leanside.proof.units import Cue, Move, Unit

PATIENCE = 3  # each time this many steps have failed, later ones get a shorter search

_UNREAD_STATUS = {
    Obstacle.WORDING: Status.UNREADABLE,
    Obstacle.MEANING: Status.UNREADABLE,
    Obstacle.SHAPES: Status.ILL_FORMED,
    Obstacle.DEPENDENT_CHOICE: Status.UNJUSTIFIED,
}


class Judge:
    def __init__(
        self, proof: Proof, reasoner: Reasoner, on_finding: Callable[[Finding], None]
    ) -> None:
        self.proof = proof
        self.reasoner = reasoner
        self.closer = Closer(reasoner, proof)
        self.on_finding = on_finding
        self.findings: list[Finding] = []
        self._scopes: list[Scope] = []  # those that are open
        self._side_facts: dict[Term, Fact] = {}
        self._failures = 0
        self._in_doubt = (
            False  # an unread or misread sentence may have changed what later ones mean
        )

    def run(self) -> Place:
        """Judge every line, and return the place at the end of the proof."""
        if ahead := self.reasoner.ahead():
            # Lean checks the steps in parallel while the search moves on; this pass collects them.
            Judge(self.proof, ahead, lambda _: None).run()
        return self._scope(self.proof.root, Place.start(self.proof.theorem))

    def _scope(self, scope: Scope, place: Place) -> Place:
        self._scopes.append(scope)
        for item in scope.items:
            if isinstance(item, Scope):
                place = self._scope(item, place.descend()).leave(item)
            else:
                place = self._line(item, place)
        self._scopes.pop()
        return place

    def _line(self, line: Line, place: Place) -> Place:
        match line:
            case Have():
                return place.knowing(self._claim(line, line.term, place))
            case Obtain(variables, term):
                existence = self._claim(line, exists(variables, term), place)
                witness = Fact(term, (term,), Assumed(existence), (), line, existence.rests_on)
                return place.opening(Opening(variables, term, existence, line=line), witness)
            case Assume():
                return self._assume(line, place)
            case Fix(variables):
                place = place.opening(Opening(variables, line=line))
            case Define(var, value, abbreviation=False):
                place = place.opening(Opening((var,), prop("eq", var, value), None, value, line))
            case Unread(obstacle):
                unit = self._unit(line)
                unsure = self._in_doubt or (unit is not None and Cue.GUESSED in unit.cues)
                status = Status.UNREADABLE if unsure else _UNREAD_STATUS[obstacle]
                letters = [var for opening in place.openings for var in opening.variables]
                self._in_doubt |= status is Status.UNREADABLE and casts_doubt(line, unit, letters)
                self._record(Finding(line, status, fault=Fault(Flaw.UNREAD)))
                return place
            case Note() | Define():
                pass
        self._record(self._conditions(line, place))
        return place

    def _assume(self, line: Assume, place: Place) -> Place:
        """A supposition that already holds is no supposition."""
        fixed = [var for opening in place.own_openings for var in opening.variables]
        if self._scopes[-1].rule is Rule.SUPPOSITION and not fixed:
            sound = [offer for offer in place.offers() if not offer[0].rests_on]
            known = self.reasoner.prove(line.term, sound, Effort.IMMEDIATE)
            if known and known.lemma and known.lemma.work <= 1 and not self._is_goal(line.term):
                self._record(Finding(line, Status.VERIFIED, line.term, (known,)))
                return place.knowing(replace(known, line=line))
        unit = self._unit(line)
        binding = self._scopes[-1].rule is Rule.SUPPOSITION or bool(unit and unit.move is Move.CASE)
        inside = place.opening(Opening(term=line.term, line=line, binding=binding))
        finding = self._conditions(line, inside)
        self._record(finding if finding.fault else replace(finding, context=(*place.offers(),)))
        return inside

    def _is_goal(self, term: Term) -> bool:
        return any(same(term, scope.goal) for scope in self.proof.root.scopes())

    def _claim(self, line: Have | Obtain, claim: Term, place: Place) -> Fact:
        finding = self._conditions(line, place)
        if not finding.status.shown_wrong:
            finding = self._settle(line, claim, place, finding)
        self._record(replace(finding, claim=claim))
        return finding.fact or admitted(claim, place.openings, line)

    def _settle(self, line: Have | Obtain, claim: Term, place: Place, sides: Finding) -> Finding:
        offers = self._offers(line, claim, place)
        extra = [(fact, Relevance.EARLIER) for fact in sides.facts]
        fact = self._prove(line, claim, place, [*extra, *offers])
        example = (
            None if fact and not self._is_suspect(line, fact) else self._refute(line, claim, offers)
        )
        fact = None if example else fact
        if not (fact or example) and self._failures < PATIENCE:
            fact = self.reasoner.last_resort(claim, [*extra, *offers])
        self._failures += fact is None
        self._in_doubt |= fact is None and is_guess(line, self.proof.units)
        if fact and sides.fault:
            return sides
        if fact:
            facts = (*sides.facts, replace(fact, line=line))
            return Finding(line, Status.VERIFIED, claim, facts, context=tuple(offers))
        if example:
            flaw = Flaw.NO_WITNESS if isinstance(line, Obtain) else Flaw.FALSE
            return Finding(line, Status.REFUTED, claim, (), Fault(flaw, None, example), (*offers,))
        return Finding(line, Status.UNVERIFIED, claim, (), Fault(Flaw.NOT_PROVED), (*offers,))

    def _prove(self, line: Line, claim: Term, place: Place, offers: list[Offer]) -> Fact | None:
        role = line.role if isinstance(line, Have) else Role.STEP
        if isinstance(line, Have) and role is Role.CHAIN:
            links = [fact for fact in place.facts if fact.line in line.links]
            return self.reasoner.join(claim, links)
        if stated := place.containing(claim):
            return self.reasoner.join(claim, [stated])
        unit = self._unit(line)
        structural = bool(place.closed) and (role is Role.AIM or claim == FALSE)
        structural |= role is Role.AIM and (
            is_app(claim, "forall", "implies") or bool(halves(claim))
        )
        structural |= role is Role.AIM and place.stating(FALSE) is not None
        if structural and (fact := self.closer.conclude(claim, place)):
            return fact
        cited = frozenset(evidence.name for evidence in (unit.evidence if unit else ()))
        effort = Effort(max(Effort.INVENTIVE - self._failures // PATIENCE, Effort.IMMEDIATE))
        if role is Role.AIM:
            fact = arrive(claim, place, offers, self.reasoner, effort, cited)
        else:
            fact = self.reasoner.prove(claim, offers, effort, cited=cited)
        # A fact that needs no line at all can be lost among many lines.
        if fact := fact or (self.reasoner.prove(claim, [], Effort.ROUTINE) if offers else None):
            return fact
        after_scope = place.closed and any(f in place.closed[-1].exports for f in place.facts[-3:])
        worth_trying = offers and not structural and after_scope and effort is Effort.INVENTIVE
        return self.closer.conclude(claim, place) if worth_trying else None

    def _unit(self, line: Line) -> Unit | None:
        return None if line.unit is None else self.proof.units[line.unit]

    def _is_general_fact(self, line: Line, claim: Term) -> bool:
        """A statement about no letter in scope, offered as known: it must hold by itself."""
        unit = self._unit(line)
        offered = unit is not None and bool(unit.cues & {Cue.KNOWN, Cue.REASON})
        drawn = unit is not None and bool(unit.cues & {Cue.THEREFORE, Cue.BY_INDUCTION})
        inherent = claim == FALSE or (isinstance(line, Have) and line.role is Role.AIM)
        return offered and not drawn and not inherent and not free_variables(claim)

    def _offers(self, line: Line, claim: Term, place: Place) -> list[Offer]:
        if self._is_general_fact(line, claim):
            return []
        return [*place.offers(set(self._cited(line, place))), *self._generalisations(claim, place)]

    def _cited(self, line: Line, place: Place) -> Iterator[Fact]:
        """The facts that the line names as its reasons, and the last step before those."""
        unit, units = self._unit(line), self.proof.units
        if unit is None:
            return
        names = {evidence.name for evidence in unit.evidence}
        sentences = {other.sentence for other in units if other.label and other.label in names}
        stated = [(fact, self._unit(fact.line)) for fact in place.facts if fact.line]
        for fact, source in stated:
            by_position = fact.line is not None and fact.line.unit in unit.antecedents
            by_label = source is not None and source.sentence in sentences
            if by_position or by_label or ("hypothesis" in names and isinstance(fact.line, Assume)):
                yield fact
        steps = [fact for fact, source in stated if source is None or Cue.REASON not in source.cues]
        yield from steps[-1:]

    def _generalisations(self, claim: Term, place: Place) -> list[Offer]:
        """What was shown for an arbitrary value holds for all, even before its scope ends."""
        fixed = [var for o in place.own_openings if not o.chosen for var in o.variables]
        chosen = [var for o in place.own_openings if o.existence for var in o.variables]
        bound = {term.var.type for term in subterms(claim) if isinstance(term, Lambda)}
        is_local = mentions(claim, fixed + chosen) and all(var.type not in bound for var in fixed)
        if self._scopes[-1].rule is not Rule.ARBITRARY or is_local:
            return []
        general = [fact for fact in place.exports() if fact not in place.facts]
        return [(f, Relevance.FAILED if f.rests_on else Relevance.EARLIER) for f in general]

    def _conditions(self, line: Line, place: Place) -> Finding:
        """Judge the line's side conditions; `DECLARED` means that nothing is amiss."""
        facts, unproved = [], None
        for condition in line.conditions:
            term, offers = condition.term, place.offers()
            known = self._side_facts.get(term)
            if not (known and place.assumptions.issuperset(known.assumptions)):
                known = self.reasoner.prove(term, offers)
            example = None if known else self._refute(line, term, offers)
            if not (known or example):
                known = self.reasoner.last_resort(term, offers)
            if known:
                self._side_facts[term] = known
                facts.append(known)
            elif example:
                fault = Fault(Flaw.UNDEFINED, term, example, condition.kind)
                return Finding(line, Status.ILL_FORMED, fault=fault, context=tuple(offers))
            else:
                unproved = unproved or Fault(Flaw.CONDITION_NOT_PROVED, term, None, condition.kind)
        status = Status.UNVERIFIED if unproved else Status.DECLARED
        return Finding(line, status, facts=tuple(facts), fault=unproved)

    def _refute(self, line: Line, claim: Term, offers: list[Offer]) -> Counterexample | None:
        unit = self._unit(line)
        if unit is None:
            return None
        if is_guess(line, self.proof.units):
            sure = None if self._in_doubt else beyond_guessing(line, claim, unit)
            return refute_in_context(self.reasoner, sure, offers) if sure else None
        if self._in_doubt and free_variables(claim):
            return None
        if example := refute_in_context(self.reasoner, claim, offers):
            return example
        if not self._is_impossible():
            return None
        reasons = [f for f, _ in offers if f.line and f.line.unit in _sole_reasons(unit)]
        return contained(lambda: refute_if_impossible(self.reasoner, claim, offers, reasons))

    def _is_suspect(self, line: Line, fact: Fact) -> bool:
        """In an impossible scope, a search can prove more than the stated reason gives.

        And where a false law is applied, its instance is false in its own right.
        """
        laws = (p for p in fact.premises if isinstance(p.derivation, Admitted))
        if any(not free_variables(law.claim) and is_app(law.claim, "forall") for law in laws):
            return True
        unit = self._unit(line)
        reasoned = unit is not None and bool(_sole_reasons(unit)) and self._is_impossible()
        return reasoned and bool(contained(lambda: may_be_vacuous(fact)))

    def _is_impossible(self) -> bool:
        """Whether the student supposes, or goes on to show, that no example fits this place."""
        return any(
            scope.rule is Rule.CONTRADICTION
            or any(isinstance(item, Have) and item.term == FALSE for item in scope.items)
            for scope in self._scopes[1:]
        )

    def _record(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.on_finding(finding)


def _sole_reasons(unit: Unit) -> tuple[int, ...]:
    """A step that "squares both sides", or starts with "so", also draws on the line before."""
    return () if unit.evidence or Cue.THEREFORE in unit.cues else unit.antecedents
