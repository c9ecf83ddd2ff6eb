"""An answer to a logic exercise as a report of one step, so that it is graded like a proof."""

from leanside import logic
from leanside.grading.paper import LogicTask, revision
from leanside.lean import Pool
from leanside.proof.report import Action, Feedback, FeedbackType, Report, Status, Step, Verdict

_OUTCOMES = {
    "correct": (Verdict.COMPLETE, Status.VERIFIED),
    "incomplete": (Verdict.INCOMPLETE, Status.VERIFIED),
    "incorrect": (Verdict.FLAWED, Status.REFUTED),
    "ill-formed": (Verdict.UNSURE, Status.UNREADABLE),
    "not-a-sentence": (Verdict.FLAWED, Status.ILL_FORMED),
}
_UNDECIDED = (Verdict.UNSURE, Status.UNVERIFIED)


def logic_report(task: LogicTask, text: str, pool: Pool) -> Report:
    result = logic.grade(task, text, pool)
    verdict, status = _OUTCOMES.get(result.status, _UNDECIDED)
    if status.green and not result.confirmed:
        verdict, status = _UNDECIDED
    step = Step(span=(0, len(text)), text=text, action=Action.ASSERTION, status=status, reading="")
    feedback = Feedback(
        type=FeedbackType.CONTINUATION_ERROR if status.green else FeedbackType.STEP_ERROR,
        step=0,
        code=result.status,
        slip=result.mistake,
        message=result.message,
    )
    return Report(
        verdict=verdict,
        seconds=0,
        statement=task.prompt,
        revision=revision(task),
        steps=(step,),
        feedback=() if verdict is Verdict.COMPLETE else (feedback,),
    )
