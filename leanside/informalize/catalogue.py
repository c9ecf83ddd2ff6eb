"""Everything that a report says to a student, but for the words for slips in `slips.py`.

A `Message` has a code, which is its name and is public: reword freely, but never rename. The
tables below hold the fragments that messages are filled with. None of them shows Lean, names a
tactic or blames anyone, and only those with evidence behind them say that something is wrong.
"""

from enum import Enum, unique

from leanside.assemble.gaps import Lack
from leanside.notation.notions import ConditionKind
from leanside.proof.units import Topic


class _Wording(Enum):
    def __call__(self, **fields: object) -> str:
        return str(self.value).format(**fields)


@unique
class Message(_Wording):
    @property
    def code(self) -> str:
        return self.name.lower().replace("_", "-")

    # Steps that are shown wrong
    FALSE_CLAIM = "{subject} does not hold. {example}"
    NO_WITNESS = "There need not be any {letters} {such_that}. {example}"
    ONE_EXAMPLE = (
        "This step fixes particular values, {claim}, so what follows checks one example. The "
        "statement is about every case that the problem allows, and needs a general argument."
    )
    UNDEFINED = "This step {operation}, which makes sense only if {condition}. {example}"
    SHAPE_MISMATCH = "This step has no meaning as written. {detail}"
    DEPENDENT_CHOICE = (
        "This choice depends on {letter}, but it has to be made before {letter} is known: "
        "one value must work for every {letter}."
    )
    CIRCULAR = (
        "This step takes for granted that {claim}, which is what has to be proved, so the argument "
        "is circular. {way_round}"
    )
    BAD_CHOICE = (
        "This choice does not do what is needed, which is that {claim}. {example} "
        "Work out first what the value has to satisfy, and choose it from that."
    )
    ORDER_OF_CHOICES = (
        "This step chooses {letter}, but the claim is about every {letter}: it is given first, and "
        "the other value has to be chosen to suit it. The two quantifiers have changed places."
    )
    WRONG_NEGATION = (
        "This is not the negation of the claim that {claim}: the claim could fail in another way, "
        "and the contradiction does not rule that out. {example}"
    )
    FORBIDDEN_THEOREM = "The problem rules out {theorem}, so this step needs another reason."
    EXTRA_ASSUMPTION = (
        "This step assumes that {claim}, which the problem does not give, so the argument covers "
        "only a special case. {example} Drop the assumption, or treat the other cases too."
    )
    CASES_MISSING = (
        "The conclusion is drawn in general, but the argument covers only what happens when "
        "{claim}. {example}"
    )
    WRONG_GOAL = (
        "This sets out to show the {variant} of the statement, which is a different claim: one can "
        "hold without the other. To prove “if P, then Q”, suppose P and reach Q, or take the "
        "contrapositive: suppose that Q fails and show that P fails. {roles}"
    )
    LETTER_REUSED = (
        "The letter {letter} already stands for a value chosen earlier. The value needed here may "
        "be a different one, yet later steps treat the two as equal. Give it a letter of its own."
    )

    # Steps about which nothing is known
    NOT_VERIFIED = (
        "LeanSide could not confirm that {claim}. The step may well be right: "
        "add a line in between, or name the fact that it uses."
    )
    GOAL_NOT_VERIFIED = (
        "LeanSide could not get from the earlier lines to the conclusion that {claim}. "
        "The step may well be right: add the lines that lead to it."
    )
    WITNESS_NOT_VERIFIED = (
        "LeanSide could not confirm that there is such a choice of {letters}. "
        "The step may well be right: say why one exists."
    )
    CONTRADICTION_NOT_VERIFIED = (
        "LeanSide could not find the contradiction. The step may well be right: "
        "write out the two statements that conflict."
    )
    CONDITION_NOT_VERIFIED = (
        "This step {operation}, which makes sense only if {condition}. LeanSide could not confirm "
        "that. The step may well be right: add a line that says why it holds."
    )
    SYMMETRY_NOT_VERIFIED = (
        "This step assumes without loss of generality that {claim}. LeanSide could not get the "
        "other cases from this one by exchanging letters. The step may well be right, but it "
        "needs a reason: say how the other cases reduce to this one, or treat them too."
    )
    UNREADABLE_WORDING = (
        "LeanSide could not read “{phrase}”, so this step is unchecked and may well be right. "
        "{advice}"
    )
    UNCLEAR_MEANING = (
        "LeanSide could not settle what “{phrase}” means, so this step is unchecked and may well "
        "be right. {detail}"
    )

    AFTER_UNREAD = (
        "An earlier line could not be read, so this step is unchecked and may well be right. "
        "Reword that line first."
    )

    # Large jumps
    LEAP = (
        "It is true that {claim}, but showing it is the heart of the problem. "
        "Write out the steps that lead to it."
    )
    SKIPPED_ITEMS = "This step is right, but it leaps over work that should be shown: {items}."

    # Continuations
    NOT_STARTED = "The argument has not begun yet. The goal is to show that {goal}. {way_on}"
    UNFINISHED = "{so_far} {remaining} {way_on}"
    NEEDS_DETAIL = (
        "Every step is true, but the earlier lines do not lead up to the claim that {claim}. It is "
        "as hard as the problem itself, and cannot be taken for granted. "
        "{so_far} {remaining} {way_on}"
    )
    ASSEMBLY_NOT_CONFIRMED = (
        "Every step holds, but LeanSide could not confirm that together they give the statement. "
        "The proof may well be right: end with a line that states the conclusion."
    )
    OTHER_METHOD = (
        "Your steps do prove the statement, but the problem asks for a proof by {method}. "
        "Recast the argument in that form."
    )
    STATEMENT_UNREAD = "The problem's statement could not be read, so nothing was checked. {detail}"

    # Suggestions
    LAST_STEP_FILLED_IN = (
        "LeanSide filled in a last routine step. The proof would read better with a line or two "
        "that lead to {goal}."
    )
    ITEMS_FILLED_IN = "The proof stands. A marker may also look for this: {items}."

    # Notes on green steps
    WHY = "{reason}."
    TRIVIAL = "This holds only because {reason}. Is that what you meant to say?"
    REASON_NOT_NEEDED = "This step does not need {theorem}."
    UNUSED = "This is true, but no later step needs it."
    GUESSED = "This reading rests on a guess about your notation. Check that it is what you meant."

    # Notices
    UNCONFIRMED_TRANSCRIPT = (
        "This text was read from an image. Compare it with your page before you rely on the result."
    )
    LEAN_CRASHED = (
        "Part of the check was cut short by a fault on this machine, so a step may be left "
        "unchecked for that reason alone. Check the proof again."
    )
    READ_BY_MODEL = (
        "A language model supplied the meaning of {steps}. Check that each reading is what was "
        "meant: only the readings were checked."
    )
    STATEMENT_READ_BY_MODEL = (
        "A language model restated the problem as “{wording}” Check that this is what was asked."
    )
    PROVED_WITH_MODEL = (
        "A language model found the reasoning behind some steps. It was checked like any other."
    )
    MODEL_FAILED = "{detail} Where the model gave no answer, the built-in result stands."


@unique
class Phrase(_Wording):
    # What a step says
    THE_CLAIM = "The claim that {claim}"
    THIS_STEP = "This step"
    SUCH_THAT = "such that {claim}"
    FROM_GIVENS = (
        "To derive something true or given from it shows at most the converse. "
        "Start from what is given, and let this be the last line."
    )
    FROM_HYPOTHESIS = (
        "The induction hypothesis is about one fixed value, and says nothing of the next. "
        "Start from it, and let this be the last line of the induction step."
    )
    BY_DEFINITION = "By definition, the goal here is that {meaning}."
    ROLES = "Here P is “{premise}” and Q is “{conclusion}”."
    A_CONTRADICTION = "the suppositions contradict each other"
    AS_DESCRIBED = "with all the properties that this step asks for"

    # Examples
    WITH_VALUES = "With {values}, {result}."
    WITH_REASONS = "The lines that it draws on hold with {values}, where {result}."
    WITH_REALS = (
        "It does not follow from the earlier lines by algebra: they hold with {values}, where "
        "{result}."
    )
    WITHOUT_VALUES = "Worked out, {result}."
    SIDES = "the left side is {left} and the right side is {right}"
    SIDES_OF_PART = "the left side of {part} is {left} and the right side is {right}"
    WORKING = "{expression} is {value}"
    FAILS = "the assumptions hold and the claim fails"
    FAILS_REASONS = "the lines that it draws on hold and the claim fails"
    PART_FAILS = "it is false that {part}"
    BECAUSE = "{result}, since {workings}"
    NONE_EXISTS = "there is none"
    NOT_COVERED = "It leaves out {values}, for example."
    CONDITION_FAILS = "that condition fails"

    # Slips
    TERM_IN = "the term in {letters}"
    LIKELY = "The likely cause: {slip}"
    CONSTANT_TERM = "the constant term"
    NOT_FROM = "Knowing that {premise} is not enough for it."

    # Unreadable steps
    TRY_FORMULA = "Try one claim a sentence, with a formula, as in “Since a ≤ b, we have a² ≤ b².”"
    WHAT_IS_MEANT = "What is meant by “{phrase}”?"
    TWO_READINGS = "This fails on one reading of it. Can you write it out as a formula?"
    AS_MODEL_READ = "{message} If the reading is not what you meant, put the step in a formula."
    CHECK_TRANSCRIPT = (
        "Check the transcript: this line may differ from your page. As transcribed: {message}"
    )

    # What is shown, and what is not
    SO_FAR = "So far your steps show that {results}."
    SO_FAR_SET_UP = "So far your steps set the argument up."
    SUPPOSING = "Supposing that {assumption}, your steps show that {results}."
    RULED_OUT = "Supposing that {assumption} has led to a contradiction."
    IMPOSSIBLE = "Your steps show that the hypotheses contradict each other."
    BASE_DONE = "The base case is done."
    CASE_DONE = "The case where {assumption} is done."
    UNUSED_GIVENS = "No step has yet used that {claims}."
    BOUND_OPEN = "That is one bound; the other, {goal}, is still open."
    REMAINS = "It remains to show that {goal}."
    PART_OPEN = "This part is still open: {goal}."
    DIRECTION_OPEN = "This direction is still open: {goal}."
    INCLUSION_OPEN = "The inclusion {goal} is still open."
    CONTRADICTION_OPEN = "What is still missing is the contradiction, from supposing that {goal}."
    CASE_OPEN = "The case where {goal} is opened, but not carried through to the goal."
    COVERAGE_OPEN = "The cases so far do not add up to the goal: every other case is still open."
    BASE_OPEN = "The base case is still open: {goal}."
    INDUCTION_STEP_OPEN = "The induction step is still open: {goal}."

    # The way on
    NEXT_ITEM = "In the strategy “{strategy}”, the next item missing is {item}."
    FIRST_ITEMS = "One way on is the strategy “{strategy}”, which goes through {item}."
    ONE_STRATEGY = "One way in: {strategies}."
    STRATEGIES = "Ways in to choose from: {strategies}."
    BY_DEFINITIONS = "write out the definitions and work from what is given"
    BY_CONTRAPOSITIVE = "prove the contrapositive"
    BY_CONTRADICTION = "suppose the opposite and reach a contradiction"
    BY_INDUCTION = "use induction"
    BY_HALVES = "prove its parts one at a time"
    IDEA_DEFINITION = "Ask what the goal means by its definition, and aim for that."
    IDEA_HALVES = "Split the goal into its parts, and prove each by itself."
    IDEA_SUPPOSE = "Suppose the “if” part, and work towards the “then” part."
    IDEA_ARBITRARY = "Take an arbitrary value, and prove the claim for it."
    IDEA_WITNESS = "Name a value that should work, and check that it does."
    IDEA_DENY = "To show that something is not so, suppose that it is, and find a contradiction."
    IDEA_SIDES = "Start from one side, and work towards the other, one small change a line."
    HINT = "Hint: {hint}"
    AIM_FOR = "Aim for this: {goal}."

    # Why a step holds
    FOLLOWS = "Follows from {sources}"
    FOLLOWS_BY = "Follows from {sources}, using {theorems}"
    HOLDS_BY = "Holds by {theorems}"
    HOLDS_ALONE = "Holds by definitions and calculation"
    GIVEN = "the given fact that {claim}"
    WHAT_IS_GIVEN = "what is given"
    STEP = "step {numbers}"
    STEPS = "steps {numbers}"
    SAME_SIDES = "both sides are the same expression"
    ZERO_SIDES = "both sides are 0"

    # Readings
    TAKE = "Take any {letters}."
    SUPPOSE = "Suppose that {claim}."
    CHOOSE = "Choose {letters} such that {claim}."
    DEFINE = "Let {letter} stand for {value}."
    ONLY_KINDS = "This only restates what kind of thing each letter is."
    CONTRADICTION = "This is a contradiction."
    TO_SHOW = "To show: {goal}."
    GIVENS = "Given: {claims}."


# What a step does that brings a side condition with it.
OPERATIONS: dict[str, str] = {
    ConditionKind.DIVISOR: "divides",
    ConditionKind.ROOT: "takes a square root",
    ConditionKind.INDEX: "picks out an entry",
    ConditionKind.EXPONENT: "takes a power",
    ConditionKind.INVERTIBLE: "inverts a matrix",
    ConditionKind.CANCELLABLE: "cancels a matrix",
    ConditionKind.NONEMPTY: "takes a largest or smallest value",
    ConditionKind.DOMAIN: "applies a function",
}

LACKS = {
    Lack.PART: Phrase.PART_OPEN,
    Lack.CASE: Phrase.CASE_OPEN,
    Lack.COVERAGE: Phrase.COVERAGE_OPEN,
    Lack.BASE: Phrase.BASE_OPEN,
    Lack.INDUCTION_STEP: Phrase.INDUCTION_STEP_OPEN,
}

METHODS = {
    Topic.INDUCTION: "induction",
    Topic.STRONG_INDUCTION: "strong induction",
    Topic.CONTRADICTION: "contradiction",
    Topic.CONTRAPOSITIVE: "contraposition",
    Topic.CASES: "cases",
}


def listed(parts: list[str], last: str = "and", comma: str = ",") -> str:
    """The parts as English lists them: "a, b and c"."""
    if len(parts) < 2:
        return "".join(parts)
    before_last = "" if comma == "," else comma
    return f"{f'{comma} '.join(parts[:-1])}{before_last} {last} {parts[-1]}"


def sentences(*parts: str) -> str:
    """The parts that are not empty, as running text."""
    return " ".join(" ".join(parts).split())
