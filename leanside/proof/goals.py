"""What the prover and the refuter are asked, and what they answer."""

from dataclasses import dataclass
from enum import IntEnum

from leanside.proof.terms import Term, Var, for_all, free_variables, implies


class Relevance(IntEnum):
    """How likely a hypothesis is to be what a step draws on; lower is likelier."""

    CITED = 0  # named as the reason, or the line just before
    GIVEN = 1  # from the statement, an assumption, a definition or a witness
    EARLIER = 2
    FAILED = 3  # an earlier claim that was not verified: the last resort


@dataclass(frozen=True, slots=True)
class Hypothesis:
    term: Term
    relevance: Relevance = Relevance.GIVEN


@dataclass(frozen=True, slots=True)
class Goal:
    """A claim under hypotheses, oldest first, for all values of their free variables."""

    hypotheses: tuple[Hypothesis, ...]
    claim: Term

    @property
    def variables(self) -> tuple[Var, ...]:
        return free_variables(self._implication())

    @property
    def statement(self) -> Term:
        """The closed lemma: for all `variables`, each hypothesis in turn implies the claim."""
        return for_all(self.variables, self._implication())

    def _implication(self) -> Term:
        return implies((hypothesis.term for hypothesis in self.hypotheses), self.claim)


class Effort(IntEnum):
    """How much of its own the prover had to bring."""

    # Logic, substitution, unfolding definitions, expanding and collecting terms, linear
    # arithmetic, and witnesses that can be read off the hypotheses.
    IMMEDIATE = 0
    # One standard move: multiplying or summing inequalities, taking roots, one known theorem.
    ROUTINE = 1
    # A search: an invented witness, square or case split, or several theorems together.
    INVENTIVE = 2


@dataclass(frozen=True, slots=True)
class Rules:
    """What the prover may use on a goal."""

    effort: Effort = Effort.INVENTIVE
    cited: frozenset[str] = frozenset()  # the names of the step's evidence, tried first
    forbidden: frozenset[str] = frozenset()  # library theorems, by Lean name
    ex_falso: bool = False  # whether contradictory hypotheses may prove any claim


@dataclass(frozen=True, slots=True)
class Lemma:
    """A goal, cut down to the hypotheses used, with a tactic block that Lean accepted."""

    goal: Goal
    script: str  # proves `goal.statement`, starting with its `intro`
    effort: Effort = Effort.IMMEDIATE
    work: int = 0  # library facts applied, definitions unfolded, cases split, witnesses found
    theorems: frozenset[str] = frozenset()  # the library theorems that the prover chose to apply


@dataclass(frozen=True, slots=True)
class Counterexample:
    """Values, confirmed by Lean, that meet a goal's hypotheses and break its claim."""

    values: tuple[tuple[str, str], ...]  # letter and value, in course notation
    sides: tuple[str, str] | None = None  # the left and right side of the relation that fails
    part: str = ""  # the part of the claim that fails, where it has several
    workings: tuple[tuple[str, str], ...] = ()  # what a failing property is said of, worked out
    of_reasons: bool = False  # it meets only the lines drawn on, in an impossible scope
    over_reals: bool = False  # it gives real values to integers, in an impossible scope
