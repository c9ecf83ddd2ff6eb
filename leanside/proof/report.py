"""The result of checking a proof. Its JSON form is public: see docs/reports.md."""

from enum import StrEnum, auto

from pydantic import BaseModel, ConfigDict, Field

FORMAT_VERSION = 1


class Action(StrEnum):
    ASSERTION = auto()
    INTRODUCE = auto()
    STATE_GOAL = auto()
    STRATEGY = auto()
    REPEAT_KNOWN = auto()
    CONCLUDE = auto()


class Status(StrEnum):
    VERIFIED = auto()
    DECLARED = auto()
    REFUTED = auto()
    ILL_FORMED = auto()
    UNJUSTIFIED = auto()
    UNVERIFIED = auto()
    UNREADABLE = auto()

    @property
    def green(self) -> bool:
        return self in {Status.VERIFIED, Status.DECLARED}

    @property
    def shown_wrong(self) -> bool:
        return self in {Status.REFUTED, Status.ILL_FORMED, Status.UNJUSTIFIED}


class Verdict(StrEnum):
    FLAWED = auto()
    UNSURE = auto()
    INCOMPLETE = auto()
    COMPLETE = auto()


class FeedbackType(StrEnum):
    STEP_ERROR = auto()
    LARGE_JUMP = auto()
    CONTINUATION_ERROR = auto()
    CONTINUATION_HINT = auto()
    SUGGESTION = auto()


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Step(_Frozen):
    """One unit of the proof, as it was read and judged."""

    span: tuple[int, int]
    text: str
    action: Action
    status: Status
    reading: str = Field(description="The statement checked, printed from the formal claim.")
    lean: str = Field(default="", description="The step's lemmas; an unproved one ends in `sorry`.")
    rests_on: tuple[int, ...] = Field(
        default=(), description="Failed steps that it relies on."
    )
    notes: tuple[str, ...] = Field(
        default=(), description="Why it holds, and minor remarks."
    )


class Feedback(_Frozen):
    type: FeedbackType
    step: int | None = Field(default=None, description="An index into `steps`, if it is about one.")
    message: str
    code: str = Field(description="A stable name for the kind of message.")


class RubricResult(_Frozen):
    item: str
    points: float
    shown: bool


class Report(_Frozen):
    """Everything that LeanSide found out about one proof."""

    format_version: int = FORMAT_VERSION
    id: str | int | None = None
    verdict: Verdict
    seconds: float
    statement: str = Field(default="", description="The problem's statement, as it was read.")
    steps: tuple[Step, ...] = ()
    feedback: tuple[Feedback, ...] = ()
    rubric: tuple[RubricResult, ...] = ()
    lean: str = Field(default="", exclude=True, description="The whole proof, as a file for Lake.")
