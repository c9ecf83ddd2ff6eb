"""The model engines in the order of the pipeline, for one proof."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from leanside.assemble import Outcome, Reasoner
from leanside.assist.chain import Chain
from leanside.assist.explainer import explained
from leanside.assist.passages import passages_of, without_falsehoods
from leanside.assist.prover import AidedProver, ModelProver
from leanside.assist.scaffolder import Reading, Scaffolder
from leanside.assist.source import Source, overlap
from leanside.assist.statements import restated
from leanside.course import Problem
from leanside.course.setting import Setting, setting_of
from leanside.informalize import with_notices
from leanside.informalize.catalogue import Message, Phrase, listed
from leanside.informalize.notices import remark
from leanside.llm import ModelError, Session, Stage
from leanside.proof.report import Feedback, Remark, Report, Status, Step
from leanside.proof.span import Span
from leanside.prove.theorems import lean_names
from leanside.scaffold import UnreadStatementError


class Assistant:
    """Each method gives back the built-in result when there is no model, or the model fails.

    An `eager` assistant also has guessed readings and the wording of errors done by the model.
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

    def read(self, setting: Setting, text: str, reasoner: Reasoner) -> Reading:
        plain = setting.read(text)
        if session := self._serving(Stage.PREPROCESS, Stage.SCAFFOLD):
            source = Source(text, setting.statement.letters)
            chain = self._chain = Chain(session, setting.problem.statement, source)
            passages = passages_of(plain, source, eager=self._eager)
            passages = without_falsehoods(
                passages, plain, source, lambda claim: bool(reasoner.refute(claim, []))
            )
            with suppress(ModelError):
                if parts := passages and chain.run(passages):
                    return Scaffolder(chain, setting, plain).read(parts)
        return Reading(plain)

    def judged(
        self, setting: Setting, reasoner: Reasoner, judge: Callable[[Reasoner], Outcome]
    ) -> Outcome:
        """Judge with the built-in prover, and again if the model proves what that left open."""
        outcome, session = judge(reasoner), self._serving(Stage.PROVE)
        if session is None:
            return outcome
        forbidden = lean_names(setting.uncitable)
        lemmas = ModelProver(session, reasoner.pool, outcome, forbidden).lemmas()
        if not lemmas:
            return outcome
        self._notices.append(remark(Message.PROVED_WITH_MODEL))
        return judge(replace(reasoner, prover=AidedProver(reasoner.pool, lemmas)))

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
