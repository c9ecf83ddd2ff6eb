"""The forms. Text areas with the class `maths` get a live preview."""

from datetime import UTC, datetime
from functools import cache
from typing import Any, ClassVar
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.contrib.auth.forms import UserCreationForm

from leanside.notation.limits import MAX_CHARACTERS
from leanside.web.models import Assignment, Course, CourseProblem, Mode, Role, Task, User

_MODES = {
    Mode.PRACTICE: "Practice: full feedback, hints and Lean proofs",
    Mode.HOMEWORK: "Homework: says which steps hold, with one hint, but not what comes next",
    Mode.EXAM: "Exam: shows only how each step was read",
}


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


def _text(label: str, note: str = "", *, rows: int = 3, required: bool = False) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "class": "maths"})
    return forms.CharField(
        label=label, help_text=note, widget=widget, required=required, max_length=MAX_CHARACTERS
    )


def _moment(label: str, note: str = "", *, required: bool) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=note, widget=widget, required=required)


def _on_the_clock(reading: datetime, zone: str) -> datetime:
    """The moment when clocks in `zone` show this."""
    if not 2000 <= reading.year <= 2200:
        raise forms.ValidationError({"due": "Check the year."})
    moment = reading.replace(tzinfo=ZoneInfo(zone))
    if moment.astimezone(UTC).astimezone(moment.tzinfo).time() != moment.time():
        raise forms.ValidationError({"due": f"The clocks in {zone} skip this time."})
    return moment


@cache
def _zones() -> list[tuple[str, str]]:
    return [(zone, zone) for zone in sorted(available_timezones() - {"localtime", "Factory"})]


class SignUp(UserCreationForm):  # type: ignore[type-arg]
    code = forms.CharField(label="Join code", help_text="Your instructor has it.", max_length=40)
    field_order: ClassVar = ["code", "name", "username"]  # type: ignore[misc]

    class Meta:
        model = User
        fields = ("name", "username")
        labels: ClassVar = {"name": "Your name", "username": "User name"}
        help_texts: ClassVar = {"username": "Use your student id if you have one."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].help_text = ""


class Join(Form):
    code = forms.CharField(label="Join code", max_length=40)


class OwnProblem(Form):
    statement = _text("What do you want to prove?", required=True)


class Titled(Form):
    title = forms.CharField(max_length=200)


class Member(Form):
    role = forms.ChoiceField(choices=Role.choices)
    roster_id = forms.CharField(
        help_text="Their id in uploaded batches and gradebooks, if it is not their user name.",
        max_length=150,
        required=False,
    )


class AssignmentForm(Form):
    title = forms.CharField(max_length=200)
    problems = forms.ModelMultipleChoiceField(
        CourseProblem.objects.none(), widget=forms.CheckboxSelectMultiple
    )
    mode = forms.ChoiceField(
        choices=_MODES.items(), widget=forms.RadioSelect, initial=Mode.HOMEWORK
    )
    due = _moment(
        "Due", "Later work is accepted, marked late, and held for review.", required=False
    )
    time_zone = forms.ChoiceField(choices=_zones, initial="UTC")
    show_rubric = forms.BooleanField(label="Show progress through the rubric", required=False)
    published = forms.BooleanField(label="Publish it to students", required=False)

    def __init__(self, data: Any, course: Course, assignment: Assignment | None = None) -> None:
        super().__init__(data, initial=_as_it_stands(assignment) if assignment else None)
        self._assignment = assignment or Assignment(course=course)
        problems = self.fields["problems"]
        assert isinstance(problems, forms.ModelMultipleChoiceField)
        problems.queryset = course.problems.select_related("revision")
        if assignment is None and data is None:
            self.fields["time_zone"].widget.attrs["data-own-zone"] = True

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("due") and "time_zone" in given:
            given["due"] = _on_the_clock(given["due"], given["time_zone"])
        dropped = Task.objects.filter(assignment=self._assignment.pk).exclude(
            problem__in=given.get("problems", ())
        )
        if begun := dropped.filter(sheets__isnull=False).first():
            self.add_error("problems", f"Work on “{begun.problem}” has begun, so it must stay.")

    def save(self) -> Assignment:
        assignment, given = self._assignment, dict(self.cleaned_data)
        problems = given.pop("problems")
        for field, value in given.items():
            setattr(assignment, field, value)
        assignment.save()
        assignment.tasks.exclude(problem__in=problems).delete()
        for problem in problems:
            assignment.tasks.get_or_create(problem=problem)
        return assignment


def _as_it_stands(assignment: Assignment) -> dict[str, object]:
    plain = ("title", "mode", "time_zone", "show_rubric", "published")
    return {field: getattr(assignment, field) for field in plain} | {
        "problems": [task.problem_id for task in assignment.tasks.all()],
        "due": assignment.due and assignment.in_zone(assignment.due).replace(tzinfo=None),
    }


class ExtensionForm(Form):
    student = forms.ModelChoiceField(User.objects.none())
    due = _moment("Their due time", required=True)

    def __init__(self, data: Any, assignment: Assignment) -> None:
        super().__init__(data)
        self._zone = self.fields["due"].help_text = assignment.time_zone
        student = self.fields["student"]
        assert isinstance(student, forms.ModelChoiceField)
        student.queryset = User.objects.filter(
            memberships__course=assignment.course_id, memberships__role=Role.STUDENT
        ).order_by("name", "username")

    def clean(self) -> None:
        if due := self.cleaned_data.get("due"):
            self.cleaned_data["due"] = _on_the_clock(due, self._zone)


class NewProblem(Form):
    title = forms.CharField(max_length=200)
    statement = _text(
        "Statement", "In ordinary mathematics, with LaTeX if you like.", required=True
    )
    solution = _text(
        "Model solution", "The rubric is drafted from it. Students never see it.", rows=6
    )
    other_solution = _text("A solution by another strategy, if there is one", rows=2)


class NewLemma(Form):
    lemma = _text("Lemma", "It may use the problem's letters.", rows=2, required=True)
    proof = _text("Its proof", "A few steps. Try without one first.", rows=2)
    sentence = forms.CharField(
        label="Make it a rubric item, described as",
        help_text="Leave this empty for a side lemma, which students may use without showing it.",
        required=False,
        max_length=500,
    )
    strategy = forms.CharField(label="The item's strategy", required=False, max_length=200)
    points = forms.FloatField(label="The item's points", required=False, min_value=0.01, initial=1)
    lean_proof = forms.CharField(
        label="A proof in Lean instead", widget=forms.Textarea({"rows": 2}), required=False
    )
    in_lean = forms.BooleanField(label="The lemma itself is stated in Lean", required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("sentence") and self.cleaned_data.get("in_lean"):
            self.add_error("in_lean", "A rubric item is stated in ordinary mathematics.")


class RubricItemForm(Form):
    sentence = forms.CharField(max_length=500)
    points = forms.FloatField(min_value=0.01, max_value=1000)
    idea = forms.CharField(label="First hint: the idea", required=False, max_length=1000)
    statement = forms.CharField(label="Second hint: the statement", required=False, max_length=1000)

    def clean(self) -> None:
        if self.cleaned_data.get("statement") and not self.cleaned_data.get("idea"):
            self.add_error("idea", "Homework shows the first hint, so give a gentle one here.")


class StrategyName(Form):
    name = forms.CharField(label="Its name, which hints mention", max_length=200)


class Upload(Form):
    file = forms.FileField()


class BatchUpload(Upload):
    template = forms.CharField(
        label="For one long scan: the pages of each exam",
        help_text="Such as -,odd-square*2,bernoulli for a cover, two pages and one.",
        required=False,
    )
    roster = forms.FileField(label="And a roster, in the order of the scan", required=False)


class PlatformSheet(Upload):
    column = forms.CharField(
        help_text="The heading of the column to fill, if the sheet has several.", required=False
    )
    partly = forms.BooleanField(label="Leave out students who have no row", required=False)


class Review(Form):
    set_points = forms.FloatField(label="Or give points outright", required=False, min_value=0)
    comment = _text("Comment to the student", rows=2)
    reply = _text("Reply to the dispute", rows=2)


class Reason(Form):
    reason = _text("What should be looked at again?", required=True)


class Passage(Form):
    passage = forms.CharField(widget=forms.Textarea({"rows": 4}), max_length=MAX_CHARACTERS)
    conclusion = forms.CharField(label="Does this follow?", required=False, max_length=1000)
