"""The model engines in the order of the pipeline, for one proof."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from leanside.assemble import Outcome, Reasoner
from leanside.assist.chain import Chain
from leanside.assist.disputes import left_open, wrong_in_opening, wrong_steps
from leanside.assist.explainer import explained
from leanside.assist.passages import first_unread, may_be_misread, passages_of, without_falsehoods
from leanside.assist.prover import AidedProver, ModelProver
from leanside.assist.scaffolder import Reading, second_reading
from leanside.assist.source import Source, overlap
from leanside.assist.statements import restated
from leanside.course import Problem
from leanside.course.setting import Setting, setting_of
from leanside.informalize import with_notices
from leanside.informalize.catalogue import Message, Phrase, listed
from leanside.informalize.notices import remark
from leanside.llm import ModelError, Session, Stage
from leanside.proof.report import Feedback, Remark, Report, Status, Step, Verdict
from leanside.proof.span import Span
from leanside.prove.theorems import lean_names
from leanside.scaffold import UnreadStatementError

Judging = Callable[[Reading, Reasoner], Outcome]


class Assistant:
    """Each method gives back the built-in result when there is no model, or the model fails.

    An `eager` assistant has the model read all loose words, and explain the errors.
    """

    def __init__(self, session: Session | None, *, eager: bool = False) -> None:
        self._session, self._eager = session, eager
        self._chain: Chain | None = None
        self._notices: list[Remark] = []

    def setting(self, problem: Problem) -> Setting:
        try:
            return setting_of(problem)
        except UnreadStatementError as error:
            with suppress(ModelError):
                session = self._serving(Stage.SCAFFOLD)
                if setting := session and restated(session, problem, str(error)):
                    wording = setting.problem.statement
                    self._notices.append(remark(Message.STATEMENT_READ_BY_MODEL, wording=wording))
                    return setting
            raise

    def judged(
        self, setting: Setting, text: str, reasoner: Reasoner, judging: Judging
    ) -> tuple[Reading, Outcome]:
        """Read and judge a proof, and judge it again if the model proves what was left open."""
        reading, outcome = self._read(setting, text, reasoner, judging)
        if session := self._serving(Stage.PROVE):
            forbidden = lean_names(setting.uncitable)
            if lemmas := ModelProver(session, reasoner.pool, outcome, forbidden).lemmas():
                self._notices.append(remark(Message.PROVED_WITH_MODEL))
                aided = replace(reasoner, prover=AidedProver(reasoner.pool, lemmas))
                outcome = judging(reading, aided)
        return reading, outcome

    def _read(
        self, setting: Setting, text: str, reasoner: Reasoner, judging: Judging
    ) -> tuple[Reading, Outcome]:
        """The built-in reading, unless loose words spoil it and the model has a second one."""
        plain = Reading(setting.read(text))
        built_in = cache(lambda: judging(plain, reasoner))
        if (session := self._serving(Stage.PREPROCESS, Stage.SCAFFOLD)) is None:
            return plain, built_in()
        source = Source(text, setting.statement.letters)
        passages = without_falsehoods(
            passages_of(plain.proof, source), plain.proof, source, reasoner
        )
        unread = first_unread(plain.proof, passages)
        if not (passages and (self._eager or unread or may_be_misread(built_in(), passages))):
            return plain, built_in()

        chain = self._chain = Chain(session, setting.problem.statement, source)
        reading = second_reading(chain, setting, plain.proof, passages)
        if not reading.by_model:
            return plain, built_in()
        outcome = judging(reading, reasoner)
        if outcome.verdict is Verdict.FLAWED:
            return reading, outcome

        if unread:
            disputed = wrong_in_opening(setting, text[: unread.span.start], reasoner)
        else:
            disputed = wrong_steps(built_in())
        chain.questions |= dict.fromkeys(disputed, Phrase.TWO_READINGS())
        reading = left_open(setting, reading, disputed) if disputed else reading
        return reading, judging(reading, reasoner) if disputed else outcome

    def finish(self, report: Report) -> Report:
        """The report, with the model's questions and explanations, and its part in the check."""
        if self._session is None:
            return report
        if self._eager and self._serving(Stage.INFORMALIZE):
            with suppress(ModelError):
                report = explained(self._session, report)
        steps = tuple(map(self._annotated, report.steps))
        feedback = tuple(_qualified(item, steps) for item in report.feedback)
        changes = {"steps": steps, "feedback": feedback, "model_usage": self._session.usage}
        failures = [remark(Message.MODEL_FAILED, detail=f) for f in sorted(self._session.failures)]
        notices = [*self._notices, *_to_confirm(steps), *failures]
        return with_notices(report.model_copy(update=changes), notices)

    def _serving(self, *stages: Stage) -> Session | None:
        return self._session if self._session and self._session.serves(*stages) else None

    def _annotated(self, step: Step) -> Step:
        chain, span = self._chain, Span(*step.span)
        if chain and step.read_by_model:
            found = (item for item in chain.references if overlap(Span(*item.span), span))
            return step.model_copy(update={"references": tuple(found)})
        for passage, question in chain.questions.items() if chain else ():
            if step.status is Status.UNREADABLE and overlap(passage, span):
                return step.model_copy(update={"question": question})
        return step


def _qualified(item: Feedback, steps: tuple[Step, ...]) -> Feedback:
    """An error in a step that a model read may be an error in the reading."""
    if item.step is None or not steps[item.step].read_by_model:
        return item
    wrong = steps[item.step].status.shown_wrong
    message = Phrase.AS_MODEL_READ(message=item.message) if wrong else item.message
    return item.model_copy(update={"span": None, "message": message})


def _to_confirm(steps: tuple[Step, ...]) -> Iterator[Remark]:
    if numbers := [str(number) for number, step in enumerate(steps, 1) if step.read_by_model]:
        wording = Phrase.STEPS if len(numbers) > 1 else Phrase.STEP
        yield remark(Message.READ_BY_MODEL, steps=wording(numbers=listed(numbers)))
