"""The files of a results folder. docs/grading.md describes each."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import jinja2

from leanside.grading import review
from leanside.grading.agreement import Comparison, explanation
from leanside.grading.batch import Result
from leanside.grading.folder import remove_others, write_file, write_json, writing
from leanside.grading.gradebook import Entry, Total, grades_csv, totals, totals_csv
from leanside.grading.gradescope import results_json
from leanside.grading.paper import Paper, revision
from leanside.grading.state import State
from leanside.grading.students import Student
from leanside.grading.submissions import LeftOver
from leanside.grading.summary import Tally
from leanside.grading.versions import Versions
from leanside.tables import as_text, write_table

FORMAT_VERSION = 1


class Change(NamedTuple):
    student: str
    problem: str
    old_verdict: str
    old_points: float | None
    verdict: str
    points: float | None
    why: str


@dataclass
class Ledger:
    """The little that is kept of each result once the student's files are written."""

    entries: list[Entry] = field(default_factory=list)
    explanations: dict[tuple[str, str], str] = field(default_factory=dict)
    tallies: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    review_rows: list[list[object]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def add(self, result: Result) -> None:
        answer, grade, report = result
        self.entries.append(Entry(answer.student, answer.problem, grade))
        self.explanations[answer.student.id, answer.problem] = explanation(result)
        self.tallies[answer.problem].add(grade, report)
        if answer.fault:
            self.faults.append(f"{answer.student}, {answer.problem}: {answer.fault}")
        if grade.review or grade.by_instructor:
            self.review_rows.append(review.review_row(result, _page(answer.student)))

    @property
    def totals(self) -> list[Total]:
        return totals(self.entries)


def write_students(
    folder: Path, results: Iterable[Result], paper: Paper, versions: Versions
) -> Ledger:
    """Each student's page and results.json, and grades.jsonl. `results` come by student."""
    ledger, written = Ledger(), list[Path]()
    with writing(folder / "grades.jsonl") as records:
        for student, group in groupby(results, key=lambda result: result.answer.student):
            own = list(group)
            for result in own:
                ledger.add(result)
                records.write(json.dumps(_record(result, paper, versions)) + "\n")
            written += [folder / _page(student), folder / "gradescope" / f"{student.slug}.json"]
            page = _render("student.html", student=student, results=own, paper=paper, made=versions)
            write_file(written[-2], page)
            write_json(written[-1], results_json(own))
    remove_others(folder, "feedback/*.html", written)
    remove_others(folder, "gradescope/*.json", written)
    if len(written) == 2:  # one student, as in an autograder, which looks for this name
        write_file(folder / "results.json", written[1].read_text("utf-8"))
    else:
        (folder / "results.json").unlink(missing_ok=True)
    return ledger


def write_class(
    folder: Path,
    ledger: Ledger,
    paper: Paper,
    left_over: Sequence[LeftOver],
    comparison: Comparison | None,
) -> None:
    write_file(folder / review.REVIEW_FILE, write_table(review.HEADER, ledger.review_rows))
    write_file(folder / "grades.csv", grades_csv(ledger.entries))
    write_file(folder / "totals.csv", totals_csv(ledger.totals))
    unused = ([each.name, each.student and each.student.id, each.reason] for each in left_over)
    write_file(folder / "left-over.csv", write_table(["file", "student", "why"], unused))
    if comparison:
        write_file(folder / "differences.csv", comparison.differences_csv())
        figures = {name: each._asdict() for name, each in comparison.figures.items()}
        write_json(folder / "agreement.json", {"format_version": FORMAT_VERSION, **figures})
    else:
        for stale in ("differences.csv", "agreement.json"):
            (folder / stale).unlink(missing_ok=True)
    context = {"paper": paper, "left_over": left_over, "comparison": comparison}
    write_file(folder / "summary.html", _render("class.html", ledger=ledger, page=_page, **context))


def write_changes(folder: Path, ledger: Ledger, state: State) -> list[Change]:
    """The grades that differ from those of the last run that finished."""
    changes = list(_changes(ledger, json.loads(state.get("run", "grades") or "[]")))
    write_file(folder / "changes.csv", write_table(Change._fields, changes))
    now = [[each.id, problem, g.verdict, g.points] for each, problem, g in ledger.entries]
    state.put("run", "grades", json.dumps(now))
    return changes


def _changes(
    ledger: Ledger, last: Iterable[tuple[str, str, str, float | None]]
) -> Iterator[Change]:
    before = {(student, problem): (verdict, points) for student, problem, verdict, points in last}
    for student, problem, grade in ledger.entries:
        key, now = (student.id, problem), (grade.verdict, grade.points)
        if before.get(key, now) != now:
            yield Change(*key, *before[key], *now, ledger.explanations[key])


def _page(student: Student) -> str:
    return f"feedback/{student.slug}.html"


def _record(result: Result, paper: Paper, versions: Versions) -> dict[str, object]:
    answer, grade, report = result
    task = paper.tasks.get(answer.problem)
    return {
        "format_version": FORMAT_VERSION,
        "student": answer.student.id,
        "name": answer.student.name,
        "problem": answer.problem,
        "verdict": grade.verdict,
        "points": grade.points,
        "max_points": grade.max_points,
        "review": grade.review,
        "by_instructor": grade.by_instructor,
        "error": answer.fault or None,
        "files": answer.files,
        "text": answer.text,
        "versions": versions._asdict() | {"problem": task and revision(task)},
        "report": report and report.model_dump(mode="json"),
    }


def _render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("leanside.grading"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = lambda value: as_text(value) or "–"
    return environment
