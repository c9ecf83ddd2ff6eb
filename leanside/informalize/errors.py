"""The message for a step that is not green."""

from leanside.assemble import Outcome
from leanside.assemble.diagnosis.reminders import subjects
from leanside.assemble.findings import Fault, Finding, Flaw
from leanside.informalize.catalogue import OPERATIONS, Message, Phrase, listed, sentences
from leanside.informalize.slips import slip_words
from leanside.notation.notions import ConditionKind
from leanside.notation.shapes import arguments, is_app, is_bound, opened, peeled
from leanside.notation.to_text import text
from leanside.proof.goals import Counterexample, Relevance
from leanside.proof.report import Example, Feedback, FeedbackType, Status
from leanside.proof.span import Span
from leanside.proof.terms import (
    FALSE,
    INT,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    free_variables,
    prop,
    substitute,
)
from leanside.proof.tree import (
    Assume,
    Define,
    Have,
    Line,
    Obstacle,
    Obtain,
    Proof,
    Role,
    Rule,
    Theorem,
    Unread,
)
from leanside.proof.units import Cue
from leanside.prove.theorems import THEOREMS

LONGEST_QUOTE = 80
LONGEST_CLAIM = 160  # characters; the reading beside the message shows a longer one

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
    Flaw.ORDER_OF_CHOICES: Message.ORDER_OF_CHOICES,
    Flaw.WRONG_NEGATION: Message.WRONG_NEGATION,
    Flaw.LETTER_REUSED: Message.LETTER_REUSED,
}


def step_error(step: int, finding: Finding, outcome: Outcome, phrase: str) -> Feedback:
    """`phrase` is the part of the student's text that is at fault."""
    line, fault = finding.line, finding.fault
    diagnoses = outcome.diagnoses.get(line, ())
    assert fault
    if isinstance(line, Unread):
        message = _unread_message(line, finding.status)
        advice = line.detail or Phrase.TRY_FORMULA()
        words = message(phrase=phrase, detail=line.detail, letter=line.detail, advice=advice)
    else:
        message = _message(line, fault)
        words = message(**_fields(line, fault), **_advice(line, outcome.proof))
    example = fault.counterexample
    causes = [*map(slip_words, diagnoses)] or [_not_from(finding, outcome)]
    if message is Message.ONE_EXAMPLE:
        example, diagnoses, causes = None, (), []
    return Feedback(
        type=FeedbackType.STEP_ERROR,
        step=step,
        code=message.code,
        message=sentences(words, *causes),
        span=line.span if isinstance(line, Unread) else None,
        example=Example(values=example.values, sides=example.sides) if example else None,
        slip=diagnoses[0].kind.code if diagnoses else None,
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


def _not_from(finding: Finding, outcome: Outcome) -> str:
    """The line that a refuted claim was drawn from, which holds in the example."""
    claim, unit = finding.claim, finding.line.unit
    if finding.status is not Status.REFUTED or claim is None or unit is None:
        return ""
    if Cue.CONTINUES_CHAIN in outcome.proof.units[unit].cues:
        return ""
    cited = (fact.claim for fact, relevance in finding.context if relevance is Relevance.CITED)
    letters = set(subjects(claim))
    related = [text(term) for term in cited if letters and letters <= set(subjects(term))]
    short = related and len(related[-1]) <= LONGEST_QUOTE
    return Phrase.NOT_FROM(premise=related[-1]) if short else ""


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
    if isinstance(line, Obtain) and fault.flaw is Flaw.NO_WITNESS and _is_example(line):
        return Message.ONE_EXAMPLE
    if fault.flaw is Flaw.EXTRA_ASSUMPTION and _fixes_values(line):
        return Message.ONE_EXAMPLE
    match line if fault.flaw is Flaw.NOT_PROVED else None:
        case Obtain():
            return Message.WITNESS_NOT_VERIFIED
        case Have(term) if term == FALSE:
            return Message.CONTRADICTION_NOT_VERIFIED
        case Have(_, Role.AIM):
            return Message.GOAL_NOT_VERIFIED
    return MESSAGES[fault.flaw]


def _is_example(line: Obtain) -> bool:
    """In "let A = {1, 2}" for an abstract set, the numerals name the elements that are chosen."""
    return all(var.name.isdigit() for var in line.variables)


def _fixes_values(line: Line) -> bool:
    if not isinstance(line, Assume):
        return isinstance(line, Define)
    equations = [arguments(part, "eq") for part in conjuncts(_with_sizes(line.term))]
    return all(s and isinstance(s[0], Var) and not free_variables(s[1]) for s in equations)


def _advice(line: Line, proof: Proof) -> dict[str, str]:
    steps = (scope for scope in proof.root.scopes() if scope.rule is Rule.INDUCTION_STEP)
    inductive = any(line in scope.items for scope in steps)
    way_round = Phrase.FROM_HYPOTHESIS if inductive else Phrase.FROM_GIVENS
    return {"roles": _roles(proof.theorem), "way_round": way_round()}


def _roles(theorem: Theorem) -> str:
    meaning = opened(theorem.conclusion)
    if meaning != theorem.conclusion and peeled(meaning)[1]:
        return Phrase.BY_DEFINITION(meaning=text(meaning))
    premises = theorem.antecedents or [h for h in theorem.hypotheses if not is_bound(h)]
    premise, conclusion = text(conjunction(premises)), text(theorem.conclusion)
    plain = len(premises) == 1 and not is_app(meaning, "forall", "iff")
    return Phrase.ROLES(premise=premise, conclusion=conclusion) if plain else ""


def _fields(line: Line, fault: Fault) -> dict[str, str]:
    own = _statement(line)
    at_fault = text(fault.term) if fault.term else own
    if fault.flaw is Flaw.CIRCULAR and isinstance(line, Assume) and not fault.term:
        at_fault = text(conjunction(_beyond_bounds(line.term)))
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


def _beyond_bounds(term: Term) -> list[Term]:
    return [part for part in conjuncts(term) if not is_bound(part)] or [term]


def _statement(line: Line) -> str:
    if isinstance(line, Define):
        return text(prop("eq", line.variable, line.value))
    if isinstance(line, Obtain) and _is_example(line):
        return listed([text(part) for part in conjuncts(line.term) if is_app(part, "eq")])
    if isinstance(line, Assume | Obtain):
        return text(_with_sizes(line.term))
    return text(line.term) if isinstance(line, Have) else ""


def _with_sizes(term: Term) -> Term:
    """Once n = 2 is put in, a vector that is given entry by entry prints as (3, 4)."""
    parts = conjuncts(term)
    match arguments(parts[0], "eq") if parts else ():
        case (Var() as size, Num() as value) if parts[1:] and size.type is INT:
            return conjunction([parts[0], *(substitute(p, {size: value}) for p in parts[1:])])
    return term


def _example(example: Counterexample, flaw: Flaw) -> str:
    values = listed([f"{letter} = {value}" for letter, value in example.values])
    if flaw in (Flaw.EXTRA_ASSUMPTION, Flaw.CASES_MISSING, Flaw.WRONG_NEGATION):
        return Phrase.NOT_COVERED(values=values) if values else ""
    if flaw is Flaw.FALSE:
        result = _failure(example)
    else:
        result = Phrase.NONE_EXISTS() if flaw is Flaw.NO_WITNESS else Phrase.CONDITION_FAILS()
    if values:
        fitting = example.of_reasons and example.sides
        wording = Phrase.WITH_REASONS if fitting else Phrase.WITH_VALUES
        wording = Phrase.WITH_REALS if example.over_reals else wording
        return wording(values=values, result=result)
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
