"""One answer for each student and problem: exams are split, and what is lacking is noted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from leanside.grading.layouts import natural
from leanside.grading.points import Reason
from leanside.grading.sections import split_answers
from leanside.grading.students import Student
from leanside.grading.submissions import WHOLE_EXAM, Exam, LeftOver
from leanside.grading.versions import digest


@dataclass(frozen=True, slots=True)
class Answer:
    student: Student
    problem: str
    text: str = ""
    files: tuple[str, ...] = ()
    content: str = ""  # a hash of what was handed in
    signed: str = ""  # under which id
    draft: bool = False  # the text is a transcript that nobody has confirmed
    fault: str = ""
    doubts: tuple[Reason, ...] = ()

    @property
    def id(self) -> str:
        """The same for as long as the work is. The letter keeps Excel from taking a number."""
        return f"w{digest(self.signed or self.student.id, self.problem, self.content)[:12]}"

    def doubted(self, reason: Reason) -> "Answer":
        return replace(self, doubts=(*self.doubts, reason))


def arrange(
    work: Sequence[Answer], left_over: Sequence[LeftOver], exam: Exam, roster: Sequence[Student]
) -> tuple[list[Answer], list[LeftOver]]:
    """The answers by student and problem, and all that is left over."""
    answers = {(each.student.id, each.problem): each for each in work if each.problem != WHOLE_EXAM}
    left = list(left_over)
    for whole in (each for each in work if each.problem == WHOLE_EXAM):
        parts = list(_parts(whole, exam))
        if not any(part.text for part in parts) and (whole.text or whole.fault):
            reason = whole.fault or 'It has no heading such as "Problem 1".'
            left.append(LeftOver(", ".join(whole.files) or "A row", reason, whole.student))
        for part in parts:
            own = answers.setdefault((part.student.id, part.problem), part)
            if own is not part and part.text:
                answers[part.student.id, part.problem] = own.doubted(Reason.SEVERAL)
    for absent in _absences(work, left, exam, roster):
        answers.setdefault((absent.student.id, absent.problem), absent)
    order = {problem: position for position, problem in enumerate(exam.problems)}

    def place(answer: Answer) -> tuple[object, ...]:
        student, problem = answer.student.id, answer.problem
        return natural(student), student, order.get(problem, len(order)), natural(problem)

    return sorted(answers.values(), key=place), left


def _parts(whole: Answer, exam: Exam) -> Iterator[Answer]:
    texts = split_answers(whole.text, exam.problems)
    for problem in exam.problems:
        part = replace(whole, problem=problem, text=texts.get(problem, ""))
        yield part.doubted(Reason.NOT_FOUND) if whole.text and problem not in texts else part


def _absences(
    work: Sequence[Answer], left_over: Sequence[LeftOver], exam: Exam, roster: Sequence[Student]
) -> Iterator[Answer]:
    """An empty answer wherever one is due. With no exam and no roster, few are known to be."""
    problems = exam.problems or {each.problem for each in work if exam.includes(each.problem)}
    for student in (each.student for each in left_over if each.student):
        yield from (Answer(student, each, doubts=(Reason.NOT_FOUND,)) for each in problems)
    if exam.problems or roster:
        present = {each.student.id: each.student for each in work}
        everyone = {student.id: student for student in roster} | present
        # Work that matches nobody on the roster, or names nobody, may be an absent student's.
        unclaimed = bool(roster) and (
            not present.keys() <= {student.id for student in roster}
            or any(each.student is None for each in left_over)
        )
        for student in everyone.values():
            doubts = (Reason.NOT_FOUND,) if unclaimed and student.id not in present else ()
            yield from (Answer(student, problem, doubts=doubts) for problem in problems)
