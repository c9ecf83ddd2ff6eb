"""A proof cut into smallest progression units: one move of the argument each."""

from dataclasses import dataclass
from enum import StrEnum, auto

from leanside.proof.expr import Expr
from leanside.proof.span import Span


class Move(StrEnum):
    """What a unit does, as far as its words tell."""

    ASSERT = auto()  # a claim; a contradiction is the claim SAID "false"
    SUPPOSE = auto()  # "suppose", "assume", "if …, then"
    LET = auto()  # "let", "take", "fix", "write", "define", "where", "for any x,"
    CASE = auto()  # "Case 2:", with its assumption if it has one; "otherwise" has none
    GOAL = auto()  # "we must show", "it suffices to show", "Claim:"
    METHOD = auto()  # "by induction on n"; `topic` says which
    PART = auto()  # a heading such as "Base case" or "(⇐)"; `topic` says which
    SIMILARLY = auto()  # a whole case or direction left to symmetry
    CONCLUDE = auto()  # "QED", "we are done", "as required"
    REMARK = auto()  # a plan, an aside or an instruction that asserts nothing
    UNREAD = auto()


class Topic(StrEnum):
    """The method that a METHOD announces, or the part that a PART heads."""

    INDUCTION = auto()
    STRONG_INDUCTION = auto()
    CONTRADICTION = auto()
    CONTRAPOSITIVE = auto()
    CASES = auto()
    BOTH_WAYS = auto()  # double inclusion, both directions, both bounds
    COUNTEREXAMPLE = auto()  # "the statement is false"
    BASE = auto()
    HYPOTHESIS = auto()
    STEP = auto()
    FORWARD = auto()  # ⇒, ⊆, ≤, "only if"
    BACKWARD = auto()  # ⇐, ⊇, ≥, "conversely", "the other direction"
    SCRATCH = auto()  # "Scratch work:"
    HINT = auto()  # "Hint:", in a problem
    OTHER = auto()  # any other heading: "Symmetric:", "Upper bound.", "(b)", "Proof."


class Cue(StrEnum):
    """What the wording around a unit says about its place in the argument."""

    ARBITRARY = auto()  # LET: "any", "arbitrary", "fix", "given"
    CHOSEN = auto()  # LET: "write", "choose", "pick", "for some"
    WLOG = auto()
    FOR_CONTRADICTION = auto()
    CONDITIONAL = auto()  # SUPPOSE or LET that heads one sentence: "if", "when", "for n = 1,"
    ARROW = auto()  # CONDITIONAL, and written "A ⇒ B", which students also use for "A, so B"
    THEREFORE = auto()  # offered as following from what came before
    KNOWN = auto()  # offered as known: "recall", "we know", "by a theorem from class"
    REASON = auto()  # given as the reason for another unit
    CANCELS = auto()  # it is reached by "cancelling" or "dividing"
    CONTINUES_CHAIN = auto()  # a link of a chain, other than its first
    ALL_CASES = auto()  # "in either case", "since x was arbitrary", "both directions hold"
    BY_INDUCTION = auto()
    SIMILARLY = auto()  # ASSERT: "similarly", "by the same argument"
    SUFFICES = auto()  # GOAL: "it is enough to show"
    LEMMA = auto()  # GOAL: "Claim:", "we claim", which asserts it and owes its proof
    GUESSED = auto()  # a pointer such as "they" was settled by a guess
    STUCK = auto()  # REMARK: the student says that the proof is unfinished
    RESTATES = auto()  # ASSERT or GOAL: "that is", "in other words"
    REVERSIBLE = auto()  # REMARK: "every step can be reversed"
    FORBIDS = auto()  # REMARK in a problem: "do not use" its evidence
    UNDECIDED = auto()  # GOAL in a problem: "prove or disprove"
    FIND = auto()  # GOAL in a problem: "find a formula for" it, or "find all" `names` that meet it


@dataclass(frozen=True, slots=True)
class Evidence:
    """A reason that names something and asserts nothing."""

    name: str  # "(2)", "hypothesis", "previous", or a lexicon name such as "cauchy_schwarz"
    span: Span


@dataclass(frozen=True, slots=True)
class Unit:
    """One move. Units come in logical order: a reason precedes what it supports."""

    move: Move
    span: Span
    consequent: Expr | None = None  # what is claimed, assumed, aimed at, or required of `names`
    names: tuple[Expr, ...] = ()  # the letters that it introduces, or inducts on
    antecedents: tuple[int, ...] = ()  # positions of the units that it is said to follow from
    evidence: tuple[Evidence, ...] = ()
    cues: frozenset[Cue] = frozenset()
    topic: Topic | None = None
    label: str = ""  # how later lines cite it, such as "(2)"
    sentence: int = 0
    paragraph: int = 0
    obstacle: Span | None = None  # UNREAD: the phrase that could not be read
    suggestion: str = ""  # UNREAD: a wording that can be read
