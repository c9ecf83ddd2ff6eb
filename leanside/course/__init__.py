"""Problems, as instructors keep them: a folder a course, a readable file a problem."""

from leanside.course.problems import Problem, load_problems

__all__ = ["Problem", "load_problems"]
