"""Proves an instructor's lemma before it is accepted, or says why it is not."""

from leanside.assemble import Reasoner
from leanside.assemble.facts import assumed
from leanside.assemble.places import citing
from leanside.course.model import CourseLemma, LeanProof, Problem, RubricItem, SideLemma, Strategy
from leanside.course.setting import Setting, StatedLemma, setting_of
from leanside.course.shelf import Attempt, Shelf
from leanside.errors import InputError
from leanside.informalize import write_report
from leanside.notation.shapes import same
from leanside.notation.to_text import text
from leanside.proof.goals import Counterexample
from leanside.proof.report import FeedbackType


class LemmaRefusedError(InputError):
    """A lemma is false, or was not proved."""


def with_side_lemma(problem: Problem, lemma: SideLemma, reasoner: Reasoner) -> Problem:
    """The problem with one more side lemma, and its proof in the library."""
    if any(known.lemma == lemma.lemma for known in problem.side_lemmas):
        raise LemmaRefusedError("The problem has this lemma already.")
    extended = problem.model_copy(update={"side_lemmas": (*problem.side_lemmas, lemma)})
    if lemma.in_lean:
        check_lean_lemma(lemma, Shelf(setting_of(problem), reasoner))
        return extended
    return _proved(problem, extended, lemma, reasoner)


def with_item(problem: Problem, strategy: str, item: RubricItem, reasoner: Reasoner) -> Problem:
    """The problem with `item` at the end of a strategy, which is begun if it is new."""
    items = {each.name: each.items for each in problem.strategies}
    if any(known.lemma == item.lemma for known in items.get(strategy, ())):
        raise LemmaRefusedError("The strategy has this lemma already.")
    items[strategy] = (*items.get(strategy, ()), item)
    strategies = tuple(Strategy(name=name, items=each) for name, each in items.items())
    return _proved(problem, problem.model_copy(update={"strategies": strategies}), item, reasoner)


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
    raise LemmaRefusedError(_why_unproved(lemma.source, attempt))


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


def _proved(before: Problem, after: Problem, lemma: CourseLemma, reasoner: Reasoner) -> Problem:
    setting_of(before).state(lemma)  # refuses wording that cannot be read
    setting = setting_of(after)
    stated = [s for s in (*setting.side_lemmas, *setting.rubric_lemmas) if s.source == lemma]
    if not stated:
        raise LemmaRefusedError(f"Mend its strategy first. {setting.unread[0]}")
    proof = proof_of(stated[-1], setting, Shelf(setting, reasoner), reasoner)
    return after.model_copy(update={"library": tuple(dict.fromkeys([*after.library, proof]))})


def _why_unproved(lemma: CourseLemma, attempt: Attempt) -> str:
    if attempt.complaint:
        return f"Lean does not accept its proof: {attempt.complaint}"
    if attempt.outcome is None:
        return "It may well be true, but no proof was found. Write it a proof of a few steps."
    feedback = write_report(attempt.outcome, lemma.proof, 0).feedback
    errors = [each.message for each in feedback if each.type is FeedbackType.STEP_ERROR]
    return f"Its proof does not go through. {errors[0] if errors else 'It stops short.'}"
