"""Markup in a proof, a name or a model's reply stays text."""

import json
from html.parser import HTMLParser

import pytest

from leanside.web.mathml import typeset, typeset_in_place, typeset_reading
from leanside.web.models import Attempt, Course, Grade, User
from tests.web.school import BEGUN

MARKUP = "</script></textarea>\"'><img src=x onerror=alert(1)>"


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes = set(), set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)


@pytest.mark.parametrize(
    "text",
    [
        MARKUP,
        f"${MARKUP}$",
        f"$\\text{{{MARKUP}}}$",
        "$\\text{&lt;img src=x&gt;}$",
        "$\\href{javascript:alert(1)}{x}$",
        '$\\color{" onclick="alert(1)}{x} \\style{position:fixed}{x} \\hspace{"onclick="x}$',
        f"$\\frac{{{MARKUP}$",
        "$\\def\\a{\\a\\a}\\a$",
        "$" + "{" * 2000 + "$",
    ],
)
def test_the_typesetter_writes_only_mathematics(text):
    found = Tags(typeset(text) + typeset_in_place(text) + typeset_reading(text))
    assert {tag for tag in found.tags if not tag.startswith("m")} <= {"span", "code", "wbr"}
    assert not found.attributes & {"href", "src", "style", "onclick", "onerror"}


def test_formulas_become_mathml():
    assert typeset("So $n^2$ < 4.") == "So <math><msup><mi>n</mi><mn>2</mn></msup></math> &lt; 4."
    assert typeset("\\(n\\).") == "<math><mi>n</mi><mtext>.</mtext></math>"
    assert 'display="block"' in typeset("\\[ \\begin{matrix} a \\\\[2pt] b \\end{matrix} \\]")
    assert "mtable" in Tags(typeset("\\begin{align*} a &= b \\\\ &= c \\end{align*}")).tags


def test_a_reading_gets_real_scripts():
    reading = "‖P‖_F² < ∑(i=1..n) 2^(i + 1)"
    assert typeset_reading(reading) == "‖P‖<sub>F</sub>² &lt; ∑<sub>i=1…n</sub> 2<sup>i + 1</sup>"


def test_no_page_lets_markup_through(school):
    task, student, instructor = school.set_task(title=MARKUP), school.student, school.instructor
    Course.objects.update(title=MARKUP)
    User.objects.update(name=MARKUP)
    grade = school.hand_in(task, [*BEGUN, MARKUP])
    report = json.loads(grade.attempt.result)
    report["steps"][0] |= {"reading": MARKUP, "read_by_model": True}
    report["feedback"][0] |= {"message": MARKUP, "explanation": f"The answer is {MARKUP}"}
    Attempt.objects.update(result=json.dumps(report))
    instructor.page(f"/grades/{grade.pk}/", {"comment": MARKUP})
    Grade.objects.update(released=True)
    receipt = f"/receipts/{grade.submission.receipt}/"
    course, assignment = f"/courses/{school.course.pk}/", f"/assignments/{task.assignment_id}/"

    for_staff = [course, f"{course}people/", assignment, f"{assignment}edit/"]
    for_staff += [f"{assignment}extensions/", f"/tasks/{task.pk}/grades/", f"/grades/{grade.pk}/"]
    pages = [
        student.page(receipt, {"reason": MARKUP}),
        student.page("/own/", {"statement": MARKUP}),
        *map(student.page, ["/", course, f"/tasks/{task.pk}/"]),
        *map(instructor.page, for_staff),
    ]
    for page in pages:
        assert "&lt;img src=x" in page
        assert "onerror" not in Tags(page).attributes
    assert "unchecked: The answer is" in pages[-1]
    assert "The answer is" not in pages[0]
    steps = student.api("GET", f"/attempts/{grade.attempt_id}")["steps"]
    [message] = [item["message_html"] for step in steps for item in step["feedback"]]
    assert Tags(message).tags == set()
    assert "The answer is" not in json.dumps(steps)  # a model may not help with homework
    assert student.get("/")["Content-Security-Policy"].startswith("default-src 'self'")
