"""Proves an instructor's lemma before it is accepted, or says why it is not."""

from collections.abc import Callable
from typing import TypeVar

from leanside.assemble import Reasoner
from leanside.assemble.facts import assumed
from leanside.assemble.places import citing
from leanside.course.model import CourseLemma, LeanProof, Problem, RubricItem, SideLemma, Strategy
from leanside.course.setting import Setting, StatedLemma, setting_of
from leanside.course.shelf import Shelf
from leanside.errors import InputError
from leanside.informalize import write_report
from leanside.notation.shapes import same
from leanside.notation.to_text import text
from leanside.proof.goals import Counterexample, Goal
from leanside.proof.report import FeedbackType

_Lemma = TypeVar("_Lemma", bound=CourseLemma)


class LemmaRefusedError(InputError):
    """A lemma is false, or was not proved."""


class _NoProofError(LemmaRefusedError):
    """No proof was given or found, and no counterexample either."""

    def __init__(self, goal: Goal) -> None:
        super().__init__(
            "It may well be true, but no proof was found. Write it a proof of a few steps."
        )
        self.goal = goal


def with_side_lemma(
    problem: Problem, lemma: SideLemma, reasoner: Reasoner, *, ask_model: bool = False
) -> Problem:
    """The problem with one more side lemma, and its proof in the library."""
    if any(known.lemma == lemma.lemma for known in problem.side_lemmas):
        raise LemmaRefusedError("The problem has this lemma already.")

    def extended(last: SideLemma) -> Problem:
        return problem.model_copy(update={"side_lemmas": (*problem.side_lemmas, last)})

    if lemma.in_lean:
        check_lean_lemma(lemma, Shelf(setting_of(problem), reasoner))
        return extended(lemma)
    return _added(problem, extended, lemma, reasoner, ask_model)


def with_item(
    problem: Problem,
    strategy: str,
    item: RubricItem,
    reasoner: Reasoner,
    *,
    ask_model: bool = False,
) -> Problem:
    """The problem with `item` at the end of a strategy, which is begun if it is new."""
    items = {each.name: each.items for each in problem.strategies}
    if any(known.lemma == item.lemma for known in items.get(strategy, ())):
        raise LemmaRefusedError("The strategy has this lemma already.")

    def extended(last: RubricItem) -> Problem:
        longer = items | {strategy: (*items.get(strategy, ()), last)}
        strategies = tuple(Strategy(name=name, items=each) for name, each in longer.items())
        return problem.model_copy(update={"strategies": strategies})

    return _added(problem, extended, item, reasoner, ask_model)


def proof_of(lemma: StatedLemma, setting: Setting, shelf: Shelf, reasoner: Reasoner) -> LeanProof:
    """Raises `LemmaRefusedError`, with a counterexample if one is found."""
    problem, own = setting.statement.theorem, lemma.statement.theorem
    if same(lemma.claim, problem.conclusion):
        raise LemmaRefusedError("It is what the problem asks for, so it cannot be a step to it.")
    attempt = shelf.attempt(lemma)
    if attempt.proof:
        return attempt.proof
    givens = citing(map(assumed, (*problem.hypotheses, *own.hypotheses)))
    if example := reasoner.refute(own.conclusion, givens):
        raise LemmaRefusedError(f"It is false{in_example(example)}.")
    if attempt.complaint:
        raise LemmaRefusedError(f"Lean does not accept its proof: {attempt.complaint}")
    if attempt.outcome is None:
        raise _NoProofError(shelf.lean_goal(lemma))
    feedback = write_report(attempt.outcome, lemma.source.proof, 0).feedback
    errors = (each.message for each in feedback if each.type is FeedbackType.STEP_ERROR)
    raise LemmaRefusedError(f"Its proof does not go through. {next(errors, 'It stops short.')}")


def check_lean_lemma(lemma: SideLemma, shelf: Shelf) -> None:
    reply = shelf.check_lean(lemma.lemma, lemma.lean_proof)
    if not reply.proved:
        raise LemmaRefusedError(f"Lean does not accept it: {reply.error}")


def reading(problem: Problem, lemma: str) -> str:
    """What a lemma is taken to say, printed from its formal claim."""
    return text(setting_of(problem).state(CourseLemma(lemma=lemma)).claim)


def in_example(example: Counterexample) -> str:
    """Words to follow "it is false"."""
    values = ", ".join(f"{letter} = {value}" for letter, value in example.values)
    words = values and f" when {values}"
    if example.sides:
        words += ": the left side is {} and the right side is {}".format(*example.sides)
    return words


def _added(
    problem: Problem,
    extended: Callable[[_Lemma], Problem],
    lemma: _Lemma,
    reasoner: Reasoner,
    ask_model: bool,
) -> Problem:
    """A model's proof becomes the lemma's `lean_proof`, so the course never needs the model."""
    setting_of(problem).state(lemma)  # refuses wording that cannot be read
    try:
        return _proved(extended(lemma), lemma, reasoner)
    except _NoProofError as error:
        if not (script := ask_model and reasoner.draft_script(error.goal)):
            raise
    lemma = lemma.model_copy(update={"lean_proof": script})
    return _proved(extended(lemma), lemma, reasoner)


def _proved(after: Problem, lemma: CourseLemma, reasoner: Reasoner) -> Problem:
    setting = setting_of(after)
    stated = [s for s in (*setting.side_lemmas, *setting.rubric_lemmas) if s.source == lemma]
    if not stated:
        raise LemmaRefusedError(f"Mend its strategy first. {setting.unread[0]}")
    proof = proof_of(stated[-1], setting, Shelf(setting, reasoner), reasoner)
    return after.model_copy(update={"library": tuple(dict.fromkeys([*after.library, proof]))})
