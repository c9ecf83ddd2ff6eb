"""The exercises that anyone may practise on: the bundled ones, and those of `--course` folders."""

from collections.abc import Mapping
from functools import cache
from typing import get_args

from leanside import logic
from leanside.course import Course, load_courses, load_problems
from leanside.logic.banks import COURSE_SUBFOLDER, Level
from leanside.web.models.courses import Exercise
from leanside.web.startup import current_site


@cache
def courses() -> list[Course]:
    return load_courses(current_site().courses)


@cache
def logic_exercises() -> tuple[logic.Exercise, ...]:
    folders = [each for each in current_site().courses if (each / COURSE_SUBFOLDER).is_dir()]
    banks = map(logic.load_bank, (*folders, None))
    return tuple(exercise for bank in banks for exercise in sorted(bank.exercises, key=_difficulty))


def _difficulty(exercise: logic.Exercise) -> tuple[bool, int]:
    first = exercise.tasks[0]
    return isinstance(first, logic.Sentence), get_args(Level).index(first.level)


@cache
def exercises() -> Mapping[str, Exercise]:
    """By id. The ids of logic tasks have a slash in them, and those of problems have none."""
    tasks = {task.id: task for exercise in reversed(logic_exercises()) for task in exercise.tasks}
    return {**load_problems(current_site().courses), **tasks}
