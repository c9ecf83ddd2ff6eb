"""A plainer wording for a problem's statement that the built-in reader cannot read."""

from collections.abc import Iterator

from leanside.assist import guards
from leanside.assist.source import Source, Stretch, parts_of
from leanside.course import Problem
from leanside.course.setting import Setting, setting_of
from leanside.errors import InputError
from leanside.llm import Answer, Session, Stage, prompt
from leanside.llm.prompts import block
from leanside.notation.shapes import among
from leanside.proof.terms import FALSE, TRUE


class Statement(Answer):
    statement: str | None


def restated(session: Session, problem: Problem, complaint: str) -> Setting | None:
    """The problem with its statement in the model's words, if any pass the guards."""
    original = Source(problem.statement).whole
    if original.damaged:
        return None
    request = prompt("statement", problem=problem.statement, complaint=complaint)
    for _ in range(session.config.attempts):
        reply = session.ask(Stage.SCAFFOLD, request, Statement)
        if not (wording := " ".join((reply.statement or "").split())):
            return None
        try:
            faults = list(guards.form_faults(wording))
            setting = setting_of(problem.model_copy(update={"statement": wording}))
            if not (faults := faults or list(_faults(original, setting))):
                return setting
        except InputError as error:
            faults = [str(error)]
        again = block("statement", "again", faults=faults)
        request = request.followed_by(reply.model_dump_json(), again)
    return None


def _faults(original: Stretch, setting: Setting) -> Iterator[str]:
    text, theorem = setting.problem.statement, setting.statement.theorem
    units = setting.language.units(text, frozenset())
    rewording = guards.Rewording(original, Source(text).whole, units)
    yield from guards.changed_formulas(rewording, relations=True)
    yield from guards.changed_formulas(rewording, relations=False)
    yield from guards.lost_words(rewording)
    yield from guards.invented(rewording, set(parts_of(expr for expr, _ in original.formulas)))
    if theorem.conclusion == TRUE or among(theorem.conclusion, theorem.hypotheses):
        yield "This leaves nothing to show."
    if FALSE in theorem.hypotheses:
        yield "The problem supposes no contradiction."
