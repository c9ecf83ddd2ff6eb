"""Which lines of a proof show a rubric item.

An item is compared with the student's lines at every grain at which it still differs from the
goal, the givens and its fellow items. If there is none, as for the goal within one case, it is
told apart by what it assumes, and only then is the prover asked.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from leanside.assemble.audit.plain import is_substitution
from leanside.assemble.facts import Assumed, Fact, assumed
from leanside.assemble.findings import Finding
from leanside.assemble.places import citing
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.rubric import Item, Route
from leanside.notation.forms import FINEST, GRAINS, Grain, letter
from leanside.notation.sayings import Board, Match, Saying, sayings
from leanside.notation.shapes import (
    among,
    arguments,
    mentions,
    opened,
    parts,
    shifted,
    suppositions,
)
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    FALSE,
    INT,
    Term,
    Var,
    conjunction,
    conjuncts,
    exists,
    free_variables,
    prop,
    substitute,
)
from leanside.proof.tree import Assume, Define, Have, Line, Obtain, Proof, Role, Rule, Theorem

_MOST_PREMISE_CHECKS = 6  # for one saying


@dataclass(frozen=True, slots=True)
class _Wanted:
    """One way to say a piece of an item."""

    saying: Saying
    grains: tuple[Grain, ...]
    conditional: bool  # only its premises set it apart
    inductive: bool = False  # it is the goal itself, but for being the end of an induction step


_Statement = list[list[_Wanted]]  # every piece must be said, in any of its ways


class Showings:
    """The student's lines that hold, ready to be searched for items."""

    def __init__(self, proof: Proof, findings: Sequence[Finding], reasoner: Reasoner) -> None:
        self._theorem, self._reasoner = proof.theorem, reasoner
        self._findings = {finding.line: finding for finding in findings}
        self._goals = [proof.theorem.conclusion, opened(proof.theorem.conclusion)]
        defined = _definitions(proof.theorem)
        self._said: list[Saying] = []
        for line in proof.root.lines():
            if isinstance(line, Define) and not line.abbreviation:
                defined[line.variable] = substitute(line.value, defined)
            for saying in self._sayings(line):
                self._said += dict.fromkeys([saying, saying.with_values(defined)])
        self._said += self._base_cases(proof)
        steps = (scope for scope in proof.root.scopes() if scope.rule is Rule.INDUCTION_STEP)
        self._inductive = {line for scope in steps for line in scope.lines()}
        self._slips = {line: self._slips_behind(line) for line in self._findings}
        self._boards: dict[tuple[tuple[Saying, ...], Grain], Board] = {}

    def lines_showing(self, route: Route) -> dict[Item, tuple[Line, ...]]:
        """The lines that together state each item, in order; none for one that is not shown."""
        return {item: self._lines(item, route) for item in route.items}

    def _lines(self, item: Item, route: Route) -> tuple[Line, ...]:
        for statement in _statements(item, route, self._theorem):
            usable = [saying for saying in self._said if self._follows_through(saying, statement)]
            found = [self._first_match(ways, usable) for ways in statement]
            if all(found):
                lines = {saying.line for match in found if match for saying in match.sayings}
                return tuple(line for line in self._findings if line in lines)
        return ()

    def _sayings(self, line: Line) -> list[Saying]:
        if line not in self._findings or not self._findings[line].status.green:
            return []
        match line:
            case Have(term, role) if role is not Role.REPEAT:
                return sayings(term, line)
            case Obtain(_, term) | Assume(term):
                return sayings(term, line)
            case Define(var, value):
                return sayings(prop("eq", var, value), line)
        return []

    def _base_cases(self, proof: Proof) -> Iterator[Saying]:
        """A base case is seldom written out: both of its sides are worked out instead."""
        for scope in (scope for scope in proof.root.scopes() if scope.rule is Rule.BASE):
            claims = [line for line in scope.lines() if isinstance(line, Have)]
            if claims and all(self._fact(line) for line in claims):
                yield from sayings(scope.goal, claims[-1])

    def _fact(self, line: Line | None) -> Fact | None:
        return self._findings[line].fact if line in self._findings else None

    def _slips_behind(self, line: Line) -> list[Term]:
        """The claims that a line draws on and that were not shown: failed ones, and the goal."""
        fact = self._fact(line)
        return [
            source.claim
            for source in (fact.ancestry()[:-1] if fact else ())
            if source.line in self._findings
            and (
                not self._findings[source.line].status.green
                or (self._states_goal(source.line) and not self._states_goal(line))
            )
        ]

    def _states_goal(self, line: Line | None) -> bool:
        claim = self._findings[line].claim if line in self._findings else None
        return claim is not None and not isinstance(line, Assume) and among(claim, self._goals)

    def _follows_through(self, saying: Saying, statement: _Statement) -> bool:
        slips = self._slips.get(saying.line, []) if saying.line else []
        if any(among(slip, [FALSE, *self._goals]) for slip in slips):
            return False
        failed = [each for slip in slips for each in sayings(slip)]
        return not (failed and any(_is_said(way, failed) for ways in statement for way in ways))

    def _first_match(self, ways: Sequence[_Wanted], usable: Sequence[Saying]) -> Match | None:
        for wanted in ways:
            said = tuple(saying for saying in usable if self._may_show(saying, wanted))
            checks: dict[Line | None, bool] = {}
            for grain in wanted.grains:
                if (said, grain) not in self._boards:
                    self._boards[said, grain] = Board(said, grain)
                for match in self._boards[said, grain].find(wanted.saying):
                    line = match.sayings[-1].line
                    if line not in checks and len(checks) < _MOST_PREMISE_CHECKS:
                        checks[line] = not wanted.conditional or self._assumes(match, wanted.saying)
                    if checks.get(line):
                        return match
        return None

    def _may_show(self, saying: Saying, wanted: _Wanted) -> bool:
        if wanted.inductive and saying.line not in self._inductive:
            return False
        if isinstance(saying.line, Assume | Define):
            return bool(wanted.saying.witnesses)
        if self._states_goal(saying.line):
            fact = self._fact(saying.line)
            argued = fact and any(isinstance(f.line, Have) for f in fact.ancestry()[:-1])
            plain = fact and is_substitution(fact, of=0)  # at 0 there is nothing to work out
            return bool(wanted.conditional and wanted.saying.premises and (argued or plain))
        return True

    def _assumes(self, match: Match, wanted: Saying) -> bool:
        """Whether the item's premises hold where the student says its conclusion."""
        if not wanted.premises:
            return True
        last = match.sayings[-1]
        context = self._findings[last.line].context if last.line else ()
        known = [offer for offer in context if isinstance(offer[0].derivation, Assumed)]
        if direction := _direction(wanted, self._theorem):
            # It may well follow from the other direction's premise, so it has to be supposed.
            supposed = [part for fact, _ in known for part in conjuncts(fact.claim)]
            return among(direction, [*supposed, *last.premises])
        present = {letter(var): var for var in free_variables(last.term)}
        chosen = {
            var: present.get(match.bindings.get(letter(var), letter(var))) for var in wanted.letters
        }
        values = {
            v: c
            for v, c in chosen.items()
            if c and c.type == v.type and letter(v) in match.bindings
        }
        premise = conjunction(wanted.premises)
        unchosen = [var for var in wanted.letters if var not in values and mentions(premise, [var])]
        claim = substitute(exists(unchosen, premise), values)
        offers = [*known, *citing(map(assumed, last.premises))]
        return self._reasoner.prove(claim, offers, Effort.ROUTINE) is not None


def _is_said(wanted: _Wanted, said: Sequence[Saying]) -> bool:
    return any(any(Board(said, grain).find(wanted.saying)) for grain in wanted.grains)


def _definitions(theorem: Theorem) -> dict[Var, Term]:
    """The letters that the problem gives a value, as in "let A = QᵀQ"."""
    equations = filter(None, (arguments(hypothesis, "eq") for hypothesis in theorem.hypotheses))
    return {v: value for v, value in equations if isinstance(v, Var) and not mentions(value, [v])}


@lru_cache(maxsize=1 << 10)
def _statements(item: Item, route: Route, theorem: Theorem) -> list[_Statement]:
    """The item's lemma, and each other statement that earns it."""
    aims = [each for part in parts(theorem.conclusion) for each in sayings(opened(part))]
    claims = [*parts(theorem.conclusion), *theorem.hypotheses]
    claims += [c for other in route.items if other is not item for c in (other.claim, *other.also)]
    rivals = [*aims, *(each for claim in claims for each in sayings(claim))]
    return [
        [_ways(piece, rivals, theorem) for piece in _pieces(claim)]
        for claim in (item.claim, *item.also)
    ]


def _pieces(claim: Term) -> list[Saying]:
    """What is required of a witness besides its equation, such as q ≠ 0, may go unsaid."""
    pieces = sayings(claim)
    return [piece for piece in pieces if piece.witnesses and piece.is_equation] or pieces


def _ways(piece: Saying, rivals: Sequence[Saying], theorem: Theorem) -> list[_Wanted]:
    def distinct(saying: Saying) -> tuple[Grain, ...]:
        telling = (grain for grain in GRAINS if not saying.is_trivial(grain))
        return tuple(grain for grain in telling if not any(Board(rivals, grain).find(saying)))

    if not distinct(piece):
        grains = tuple(grain for grain in GRAINS if not piece.is_trivial(grain))
        return [_Wanted(piece, grains or (FINEST,), conditional=True)]
    ways = [piece, piece.with_values(_definitions(theorem))]
    # One student writes 2k + 1 and steps from k to k + 1; another writes 2k − 1 and steps to k.
    counters = [var for var in (*piece.letters, *piece.witnesses) if var.type is INT]
    if len(counters) == 1:
        ways.append(piece.with_values({counters[0]: shifted(counters[0], -1)}))
    wanted = []
    for way in dict.fromkeys(ways):
        grains = tuple(grain for grain in distinct(way) if grain in distinct(piece))
        if grains or way.premises:
            conditional = not grains or _direction(way, theorem) is not None
            wanted.append(_Wanted(way, grains or distinct(piece), conditional, not grains))
    return wanted


def _direction(piece: Saying, theorem: Theorem) -> Term | None:
    """The premise that places it in one direction of the proof, if it has one."""
    directions = [premise for premise, _ in suppositions(theorem.conclusion)]
    return next((premise for premise in piece.premises if among(premise, directions)), None)
