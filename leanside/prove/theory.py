"""How a branch of mathematics plugs into the prover.

    @rule("abs")
    def _nonnegative(atom: App, search: Search) -> Iterator[Fact]:
        yield fact(le(0, atom), "abs_nonneg {}", atom.args[0], theorem="abs_nonneg")

The search negates the claim and gathers facts, in rounds, until Z3 finds them contradictory. It
asks for facts of low effort first. A fact states its side conditions as premises, and the search
sees to them, even quantified ones. An equation rewrites, and a disjunction splits cases.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from leanside.proof.goals import Effort, Rules
from leanside.proof.terms import App, Term, Type, Var
from leanside.prove.case import Case
from leanside.prove.facts import Fact
from leanside.prove.polynomials import Poly


class Search(Protocol):
    """What a theory may know and ask. None of it calls Lean."""

    claim: Term  # with its leading `∀`, `→` and `∧` taken apart
    hypotheses: Sequence[Term]  # those in play, including the claim's own premises
    rules: Rules
    effort: Effort  # the most that is being tried now
    depth: int  # of nested calls to `prove`
    case: Case  # the one that the facts so far leave open
    offered: list[Term]

    def atoms(self, *ops: str) -> Sequence[App]:
        """The terms with these operations, outside binders, the claim's first."""

    def terms(self, type_: Type) -> Sequence[Term]:
        """The variables of this type, and its terms that are arguments of something."""

    def arguments(self) -> Iterator[Term]:
        """The arguments of every operation that is not arithmetic."""

    def asserted(self, *ops: str) -> Sequence[App]:
        """The atomic statements that may be supplied. `a ≠ b` occurs as a denied `eq`."""

    def wanted(self, *ops: str) -> Sequence[App]:
        """The atomic statements that it may help to prove: claims, premises, denials."""

    def generation(self, term: Term) -> int:
        """0 for the goal's own terms; one more for those that a fact about a term brought in."""

    def is_named(self, term: Term) -> bool:
        """Whether all its variables are the goal's own, and none a witness of the search's."""

    def once(self, *identity: object) -> bool:
        """True the first time only, so that a survey does not repeat itself."""

    def spend(self, work: int) -> None:
        """Charge the budget for work that yields no facts. A unit is about as much as one fact."""

    def fresh(self, name: str, type_: Type) -> Var:
        """A variable that occurs nowhere."""

    def offer(self, term: Term) -> None:
        """Propose a witness for existential claims and an instance for universal hypotheses."""

    def witness(self, quantified: App) -> Fact:
        """`(∃ x, p x) → p c` or `p c → ∀ x, p x`, for a new variable `c`."""

    def reduced(self, term: Term) -> Poly:
        """A number's normal form modulo the equations of the case that is still open."""

    def current(self, statement: Term) -> bool:
        """Its truth in the case that is still open."""

    def holds(self, statement: Term) -> bool:
        """Whether the hypotheses and the facts so far give this. One quick call to Z3."""

    def holding(self, statements: Sequence[Term]) -> list[Term]:
        """Those of the statements that hold. Much quicker than asking about each."""

    def prove(self, claim: Term, effort: Effort | None = None) -> Fact | None:
        """A search of its own from `hypotheses`. The claim may start with `∀` and `→`."""


Rule = Callable[[App, Search], Iterable[Fact]]
Survey = Callable[[Search], Iterable[Fact]]
Method = Callable[[App, Search], Fact | None]


@dataclass(frozen=True, slots=True)
class Entry:
    """When a rule, survey or method applies."""

    ops: tuple[str, ...]
    effort: Effort
    generations: int = 0
    side: bool | None = None
    ages: bool = True


RULES: dict[str, list[tuple[Rule, Entry]]] = {}  # by operation
SURVEYS: dict[Survey, Entry] = {}
METHODS: dict[Method, Entry] = {}
FOLDED: set[tuple[str, bool]] = set()  # notions, with the side on which they are not unfolded


def keep_folded(*ops: str, asserted: bool) -> None:
    """Leave these notions to a theory's rules, which get further than their definitions would."""
    FOLDED.update((op, asserted) for op in ops)


def rule(
    *ops: str,
    effort: Effort = Effort.IMMEDIATE,
    generations: int = 4,
    asserted: bool | None = None,
    ages: bool = True,
) -> Callable[[Rule], Rule]:
    """Call this once for each term with one of `ops` whose generation is below `generations`.

    For statements, `asserted=True` keeps to those that may be supplied, and `False` to those that
    are wanted. The facts cost at least `effort`. A rule that cannot loop may set `ages=False`,
    and its terms then keep the generation of the one that they came from.
    """

    def register(function: Rule) -> Rule:
        for op in ops:
            entry = Entry(ops, effort, generations, asserted, ages)
            RULES.setdefault(op, []).append((function, entry))
        return function

    return register


def survey(*ops: str, effort: Effort = Effort.IMMEDIATE) -> Callable[[Survey], Survey]:
    """Call this each round in which one of `ops` occurs, for facts about terms taken together."""

    def register(function: Survey) -> Survey:
        SURVEYS[function] = Entry(ops, effort)
        return function

    return register


def method(*ops: str, effort: Effort = Effort.IMMEDIATE) -> Callable[[Method], Method]:
    """Call this once on a claim with one of `ops` outermost, for a proof of the whole of it."""

    def register(function: Method) -> Method:
        METHODS[function] = Entry(ops, effort)
        return function

    return register
