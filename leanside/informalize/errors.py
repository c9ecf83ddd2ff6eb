"""The message for a step that is not green."""

from leanside.assemble.diagnosis import Diagnosis, Slip
from leanside.assemble.findings import Fault, Finding, Flaw
from leanside.informalize.catalogue import OPERATIONS, SLIPS, Message, Phrase, listed, sentences
from leanside.notation.notions import ConditionKind
from leanside.notation.to_text import text
from leanside.proof.goals import Counterexample
from leanside.proof.report import Example, Feedback, FeedbackType, Status
from leanside.proof.span import Span
from leanside.proof.terms import FALSE, prop
from leanside.proof.tree import Assume, Define, Have, Line, Obstacle, Obtain, Role, Unread
from leanside.prove.theorems import THEOREMS

LONGEST_QUOTE = 80
LONGEST_CLAIM = 100  # characters; the reading beside the message shows a longer one

MESSAGES = {
    Flaw.FALSE: Message.FALSE_CLAIM,
    Flaw.NO_WITNESS: Message.NO_WITNESS,
    Flaw.UNDEFINED: Message.UNDEFINED,
    Flaw.NOT_PROVED: Message.NOT_VERIFIED,
    Flaw.CONDITION_NOT_PROVED: Message.CONDITION_NOT_VERIFIED,
    Flaw.CIRCULAR: Message.CIRCULAR,
    Flaw.FORBIDDEN: Message.FORBIDDEN_THEOREM,
    Flaw.EXTRA_ASSUMPTION: Message.EXTRA_ASSUMPTION,
    Flaw.WRONG_GOAL: Message.WRONG_GOAL,
    Flaw.NO_SYMMETRY: Message.SYMMETRY_NOT_VERIFIED,
    Flaw.CASES_MISSING: Message.CASES_MISSING,
    Flaw.BAD_CHOICE: Message.BAD_CHOICE,
    Flaw.LETTER_REUSED: Message.LETTER_REUSED,
}


def step_error(step: int, finding: Finding, diagnosis: Diagnosis | None, phrase: str) -> Feedback:
    """`phrase` is the part of the student's text that is at fault."""
    line, fault = finding.line, finding.fault
    assert fault
    if isinstance(line, Unread):
        message = _unread_message(line, finding.status)
        advice = line.detail or Phrase.TRY_FORMULA()
        words = message(phrase=phrase, detail=line.detail, letter=line.detail, advice=advice)
    else:
        message = _message(line, fault)
        words = message(**_fields(line, fault))
    slip, example = None, fault.counterexample
    if diagnosis and isinstance(diagnosis.kind, Slip):
        slip = diagnosis.kind.code
        condition = text(diagnosis.condition) if diagnosis.condition else ""
        words = sentences(words, SLIPS[diagnosis.kind].format(condition=condition))
    return Feedback(
        type=FeedbackType.STEP_ERROR,
        step=step,
        code=message.code,
        message=sentences(words),
        span=line.span if isinstance(line, Unread) else None,
        example=Example(values=example.values, sides=example.sides) if example else None,
        slip=slip,
    )


def question(finding: Finding, phrase: str) -> str:
    """What the student has to settle, where the words were read and their meaning was not."""
    line = finding.line
    if not (isinstance(line, Unread) and line.obstacle is Obstacle.MEANING):
        return ""
    return line.detail if line.detail.endswith("?") else Phrase.WHAT_IS_MEANT(phrase=phrase)


def quoted(finding: Finding, unit_span: Span, source: str) -> str:
    """The words at fault, or else the whole step, short enough to stand in a sentence."""
    span = finding.line.span if isinstance(finding.line, Unread) else None
    words = sentences(span.of(source) if span else "") or sentences(unit_span.of(source))
    return words if len(words) <= LONGEST_QUOTE else f"{words[:LONGEST_QUOTE]}…"


def _unread_message(line: Unread, status: Status) -> Message:
    match line.obstacle:
        case Obstacle.WORDING:
            return Message.UNREADABLE_WORDING
        case Obstacle.MEANING:
            return Message.UNCLEAR_MEANING
        case Obstacle.SHAPES:
            return Message.SHAPE_MISMATCH if status.shown_wrong else Message.UNCLEAR_MEANING
        case Obstacle.DEPENDENT_CHOICE:
            return Message.DEPENDENT_CHOICE if status.shown_wrong else Message.AFTER_UNREAD


def _message(line: Line, fault: Fault) -> Message:
    match line if fault.flaw is Flaw.NOT_PROVED else None:
        case Obtain():
            return Message.WITNESS_NOT_VERIFIED
        case Have(term) if term == FALSE:
            return Message.CONTRADICTION_NOT_VERIFIED
        case Have(_, Role.AIM):
            return Message.GOAL_NOT_VERIFIED
    return MESSAGES[fault.flaw]


def _fields(line: Line, fault: Fault) -> dict[str, str]:
    own = _statement(line)
    at_fault = text(fault.term) if fault.term else own
    is_short = len(own) <= LONGEST_CLAIM
    theorem = THEOREMS.get(fault.detail)
    return {
        "subject": Phrase.THE_CLAIM(claim=own) if is_short else Phrase.THIS_STEP(),
        "such_that": Phrase.SUCH_THAT(claim=own) if is_short else Phrase.AS_DESCRIBED(),
        "claim": own if fault.flaw is Flaw.EXTRA_ASSUMPTION else at_fault,
        "condition": at_fault,
        "example": _example(fault.counterexample, fault.flaw) if fault.counterexample else "",
        "letters": listed([*map(text, line.variables)]) if isinstance(line, Obtain) else "",
        "letter": fault.detail,
        "variant": fault.detail,
        "theorem": theorem.phrase if theorem else fault.detail.replace("_", " "),
        "operation": OPERATIONS.get(fault.detail, OPERATIONS[ConditionKind.DOMAIN]),
    }


def _statement(line: Line) -> str:
    if isinstance(line, Define):
        return text(prop("eq", line.variable, line.value))
    return text(line.term) if isinstance(line, Have | Assume | Obtain) else ""


def _example(example: Counterexample, flaw: Flaw) -> str:
    values = listed([f"{letter} = {value}" for letter, value in example.values])
    if flaw in (Flaw.EXTRA_ASSUMPTION, Flaw.CASES_MISSING):
        return Phrase.NOT_COVERED(values=values) if values else ""
    if flaw is Flaw.FALSE:
        result = _failure(example)
    else:
        result = Phrase.NONE_EXISTS() if flaw is Flaw.NO_WITNESS else Phrase.CONDITION_FAILS()
    if values:
        return Phrase.WITH_VALUES(values=values, result=result)
    return Phrase.WITHOUT_VALUES(result=result) if example.sides or example.workings else ""


def _failure(example: Counterexample) -> str:
    if example.sides:
        left, right = example.sides
        wording = Phrase.SIDES_OF_PART if example.part else Phrase.SIDES
        return wording(left=left, right=right, part=example.part)
    fails = Phrase.FAILS_REASONS() if example.of_reasons else Phrase.FAILS()
    result = Phrase.PART_FAILS(part=example.part) if example.part else fails
    workings = [Phrase.WORKING(expression=e, value=value) for e, value in example.workings]
    return Phrase.BECAUSE(result=result, workings=listed(workings)) if workings else result
