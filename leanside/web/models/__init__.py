"""What the database holds. Uploads are in it too, so that one backup keeps everything."""

from leanside.web.models.courses import (
    Assignment,
    Course,
    CourseProblem,
    Extension,
    Kind,
    Membership,
    Mode,
    Revision,
    Role,
    Task,
    User,
)
from leanside.web.models.jobs import Job, JobKind, JobState
from leanside.web.models.work import (
    Attempt,
    Batch,
    Dispute,
    Grade,
    Scan,
    ScanFile,
    ScanPage,
    Sheet,
    Submission,
)

__all__ = [
    "Assignment",
    "Attempt",
    "Batch",
    "Course",
    "CourseProblem",
    "Dispute",
    "Extension",
    "Grade",
    "Job",
    "JobKind",
    "JobState",
    "Kind",
    "Membership",
    "Mode",
    "Revision",
    "Role",
    "Scan",
    "ScanFile",
    "ScanPage",
    "Sheet",
    "Submission",
    "Task",
    "User",
]
