"""A place in a proof: what is in scope there, and what has been established."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from leanside.assemble.facts import Assumed, Fact, Opening, assumed, released
from leanside.notation.shapes import mentions, same
from leanside.proof.goals import Relevance
from leanside.proof.terms import FALSE, Term, Var, conjuncts
from leanside.proof.tree import Have, Role, Scope, Theorem

Offer = tuple[Fact, Relevance]

EARLIER_CLAIMS = 24  # how far back a step may draw without citing the line
EXPORTED_CLAIMS = 4  # how many of a closed scope's last claims outlive it


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    openings: tuple[Opening, ...] = ()
    facts: tuple[Fact, ...] = ()
    closed: tuple[Closed, ...] = ()  # the scopes that have ended directly inside this one
    outer: Place | None = None  # where this scope began

    @classmethod
    def start(cls, theorem: Theorem) -> Place:
        place = cls(tuple(Opening((var,)) for var in theorem.variables))
        for hypothesis in theorem.hypotheses:
            place = place.opening(Opening(term=hypothesis))
        return place

    def opening(self, opening: Opening, fact: Fact | None = None) -> Place:
        place = replace(self, openings=(*self.openings, opening))
        return place.knowing(fact or assumed(opening.term, opening.line)) if opening.term else place

    def knowing(self, fact: Fact) -> Place:
        return replace(self, facts=(*self.facts, fact))

    def before_conclusions(self) -> Place:
        """This place without the statements of a goal that it ends with."""
        return replace(self, facts=self.facts[: len(self.facts) - len(self.conclusions())])

    def conclusions(self) -> list[Fact]:
        """The lines at its end that state a goal or restate a given, last first."""
        closing = (Role.AIM, Role.REPEAT)
        lines = reversed(self.own_facts)
        return list(takewhile(lambda f: isinstance(f.line, Have) and f.line.role in closing, lines))

    def descend(self) -> Place:
        return replace(self, closed=(), outer=self)

    def leave(self, scope: Scope) -> Place:
        """The place just after this scope, which knows the scope's results in general form."""
        assert self.outer
        closed = Closed(scope, self, self.exports())
        facts = (*self.outer.facts, *closed.exports)
        return replace(self.outer, facts=facts, closed=(*self.outer.closed, closed))

    def reenter(self, closed: Closed) -> Place:
        """The end of a closed scope, together with what has been learned since."""
        inside, before = closed.inside, closed.inside.outer
        assert before
        since = tuple(f for f in self.facts if f not in inside.facts and f not in closed.exports)
        openings = tuple(o for o in self.openings if o not in inside.openings)
        outer = replace(before, openings=before.openings + openings, facts=before.facts + since)
        facts = outer.facts + inside.own_facts
        return Place(outer.openings + inside.own_openings, facts, inside.closed, outer)

    @property
    def own_openings(self) -> tuple[Opening, ...]:
        return self.openings[len(self.outer.openings) if self.outer else 0 :]

    @property
    def own_facts(self) -> tuple[Fact, ...]:
        return self.facts[len(self.outer.facts) if self.outer else 0 :]

    @property
    def assumptions(self) -> set[Term]:
        return {opening.term for opening in self.openings if opening.term}

    def givens(self) -> list[Fact]:
        return [assumed(opening.term) for opening in self.openings if opening.term]

    def exports(self) -> tuple[Fact, ...]:
        """The results of this scope so far, freed of its variables and assumptions."""
        own = self.own_openings
        claims = [fact for fact in self.own_facts if not isinstance(fact.derivation, Assumed)]
        if not own:
            return tuple(claims)
        if absurd := next((fact for fact in reversed(claims) if fact.claim == FALSE), None):
            return (released(absurd, own),)
        witnesses = [var for opening in own if opening.existence for var in opening.variables]
        general = [fact for fact in claims if not mentions(fact.claim, witnesses)]
        aims = [f for f in general if isinstance(f.line, Have) and f.line.role is Role.AIM]
        kept = {*general[-EXPORTED_CLAIMS:], *aims, *claims[-1:]}
        return tuple(released(fact, own) for fact in claims if fact in kept)

    def stating(self, term: Term) -> Fact | None:
        """The latest fact that says `term`, a sound one if there is any."""
        found = [fact for fact in reversed(self.facts) if same(fact.claim, term)]
        return min(found, key=lambda fact: bool(fact.rests_on), default=None)

    def containing(self, term: Term) -> Fact | None:
        """Like `stating`, but the fact may say more besides."""
        whole = (f for f in reversed(self.facts) if any(same(c, term) for c in conjuncts(f.claim)))
        return self.stating(term) or next(whole, None)

    def offers(self, cited: Collection[Fact] = ()) -> list[Offer]:
        """The facts that a step here may draw on, oldest first."""
        cited = {*cited, *self.facts[-1:]}
        derived = [fact for fact in self.facts if not isinstance(fact.derivation, Assumed)]
        forgotten = set(derived[:-EARLIER_CLAIMS]) - cited
        return [(fact, _relevance(fact, cited)) for fact in self.facts if fact not in forgotten]


@dataclass(frozen=True, slots=True, eq=False)
class Closed:
    scope: Scope
    inside: Place  # at its end
    exports: tuple[Fact, ...]

    @property
    def fixed(self) -> list[Var]:
        return [var for o in self.inside.own_openings if not o.chosen for var in o.variables]

    @property
    def supposed(self) -> list[Term]:
        return [o.term for o in self.inside.own_openings if o.term and not o.chosen]


def citing(facts: Iterable[Fact]) -> list[Offer]:
    return [(fact, Relevance.CITED) for fact in facts]


def _relevance(fact: Fact, cited: Collection[Fact]) -> Relevance:
    if fact.rests_on:
        return Relevance.FAILED
    if fact in cited:
        return Relevance.CITED
    return Relevance.GIVEN if isinstance(fact.derivation, Assumed) else Relevance.EARLIER
