"""Courses, as instructors keep them: a folder a course, a readable TOML file a problem.

    course = load_course("my-course")
    course.problems["odd-square"].strategies[0].items[0].sentence

A loaded `Problem` is complete in itself: it has taken in what its course says about theorems and
words, and the proofs of its lemmas. See docs/courses.md.
"""

from leanside.course.folder import Course, find_problem, load_course, load_courses, load_problems
from leanside.course.model import (
    Allowance,
    GivenTheorem,
    Problem,
    RubricItem,
    Sample,
    SideLemma,
    Strategy,
)

__all__ = [
    "Allowance",
    "Course",
    "GivenTheorem",
    "Problem",
    "RubricItem",
    "Sample",
    "SideLemma",
    "Strategy",
    "find_problem",
    "load_course",
    "load_courses",
    "load_problems",
]
