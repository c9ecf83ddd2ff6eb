"""The result of checking a proof. Its JSON form is public: see docs/reports.md."""

from enum import StrEnum, auto

from pydantic import BaseModel, ConfigDict, Field, field_validator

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


class Reference(_Frozen):
    """Something that a step leans on without spelling it out, and what it was taken to be."""

    text: str = Field(description="The student's words, such as “this”, “(2)” or “by the IH”.")
    span: tuple[int, int]
    meaning: str = Field(description="What the words were taken to stand for.")
    step: int | None = Field(default=None, description="The step referred to, if it is one.")


class Remark(_Frozen):
    """A message that calls for no change to the proof."""

    code: str = Field(description="A stable name for the kind of message.")
    message: str


class Step(_Frozen):
    """One unit of the proof, as it was read and judged."""

    span: tuple[int, int] = Field(description="Code-point offsets into the text as submitted.")
    text: str
    action: Action
    status: Status
    reading: str = Field(description="The statement checked, printed from the formal claim.")
    lean: str = Field(default="", description="The step's lemmas; an unproved one ends in `sorry`.")
    rests_on: tuple[int, ...] = Field(default=(), description="Failed steps that it relies on.")
    uses: tuple[int, ...] = Field(default=(), description="The steps that its proof draws on.")
    references: tuple[Reference, ...] = ()
    question: str = Field(default="", description="What the student must settle for a reading.")
    notes: tuple[Remark, ...] = Field(default=(), description="Why it holds, and minor remarks.")
    read_by_model: bool = Field(default=False, description="A model supplied its meaning.")


class Example(_Frozen):
    """Values that break a claim, as Lean confirmed."""

    values: tuple[tuple[str, str], ...] = Field(description="Each letter with its value.")
    sides: tuple[str, str] | None = Field(default=None, description="Both sides, worked out.")


class Feedback(_Frozen):
    """A message that asks for a change to the proof, or suggests one."""

    type: FeedbackType
    step: int | None = Field(default=None, description="An index into `steps`, if it is about one.")
    message: str
    code: str = Field(description="A stable name for the kind of message.")
    span: tuple[int, int] | None = Field(default=None, description="The phrase at fault.")
    example: Example | None = None
    slip: str | None = Field(default=None, description="The code of the slip that it names.")
    hints: tuple[str, ...] = Field(default=(), description="Those asked for, the gentlest first.")
    more_hints: bool = Field(default=False, description="A higher level of hints would add one.")
    explanation: str = Field(default="", description="A model's words for it; they are unchecked.")


class RubricResult(_Frozen):
    item: str
    points: float
    shown: bool


class ModelUsage(_Frozen):
    """What a check asked of language models."""

    models: tuple[str, ...]
    requests: int = 0
    stored_replies: int = Field(default=0, description="Replies reused, which cost nothing.")
    input_tokens: int = 0
    output_tokens: int = 0


class Report(_Frozen):
    """Everything that LeanSide found out about one proof."""

    format_version: int = FORMAT_VERSION
    id: str | int | None = None
    verdict: Verdict
    seconds: float
    statement: str = Field(default="", description="The problem's statement, as it was read.")
    revision: str = Field(default="", description="A hash of the problem that judged the proof.")
    steps: tuple[Step, ...] = Field(default=(), description="In text order.")
    feedback: tuple[Feedback, ...] = ()
    strategy: str = Field(default="", description="The rubric's strategy that the steps follow.")
    rubric: tuple[RubricResult, ...] = ()
    given_theorems: tuple[str, ...] = Field(
        default=(), description="What the proof uses that the course grants without proof."
    )
    unconfirmed_transcript: bool = Field(
        default=False, description="The text was read from an image, and nobody has checked it."
    )
    notices: tuple[Remark, ...] = Field(default=(), description="About the check as a whole.")
    model_usage: ModelUsage | None = Field(default=None, description="None if no model was asked.")
    lean: str = Field(default="", exclude=True, description="The whole proof, as a file for Lake.")

    @field_validator("format_version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        if version > FORMAT_VERSION:
            raise ValueError("This report was written by a newer version of LeanSide.")
        return version
