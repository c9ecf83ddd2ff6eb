"""Seeded random proofs: the spelling and the choice of letters change nothing."""

import random
import re

import pytest

from leanside.course import Problem, load_problems
from leanside.course.setting import setting_of
from leanside.informalize.readings import reading
from leanside.proof.terms import canonical, for_all, free_variables

# How each construction is typed in LaTeX, on a keyboard, and in Unicode.
SPELLINGS = {
    "sum": ("{} + {}", "{} + {}", "{} + {}"),
    "difference": ("{} - ({})", "{} - ({})", "{} − ({})"),
    "product": (r"({}) \cdot ({})", "({})*({})", "({})·({})"),
    "square": (r"\left({}\right)^{{2}}", "({})^2", "({})²"),
    "half": (r"\frac{{{}}}{{2}}", "({})/2", "({})/2"),
    "size": (r"\lvert {} \rvert", "abs({})", "|{}|"),
    "at most": (r"${} \leq {}$", "{} <= {}", "{} ≤ {}"),
    "equal": ("${} = {}$", "{} = {}", "{} = {}"),
}
STYLES = range(3)
OPERATIONS = {"sum": 2, "difference": 2, "product": 2, "square": 1, "half": 1, "size": 1}


def expression(chance, depth):
    """A tree over the letters 0 and 1. Bars inside bars are left out: they may be a norm."""
    if depth == 0:
        return chance.choice([0, 1, 0, 1, "3"])
    name = chance.choice([name for name in OPERATIONS if name != "size" or depth == 1])
    return name, *(expression(chance, depth - 1) for _ in range(OPERATIONS[name]))


def typed(tree, style, letters):
    if not isinstance(tree, tuple):
        return letters[tree] if isinstance(tree, int) else tree
    text = SPELLINGS[tree[0]][style].format(*(typed(each, style, letters) for each in tree[1:]))
    return re.sub(r"(?<![st])\((\d)\)", r"\1", text)  # "(2)" would be a line's label


def exercise(seed, style, letters, right=True, depth=2):
    """A statement and its proof, that 2uv ≤ u² + v². A wrong one has the sign of 2uv wrong."""
    chance = random.Random(seed)
    u, v = ("sum", 0, expression(chance, depth)), ("half", ("product", 1, 1))
    twice, squares = ("product", "2", ("product", u, v)), ("sum", ("square", u), ("square", v))
    square, expanded = ("square", ("difference", u, v)), ("difference", squares, twice)
    claims = (
        ("at most", "0", square),
        ("equal", square, expanded if right else ("sum", squares, twice)),
        ("at most", twice, squares),
    )
    first, second, goal = (typed(claim, style, letters) for claim in claims)
    statement = f"Let {letters[0]} and {letters[1]} be real numbers. Show that {goal}."
    return statement, f"We have {first}. Also {second}. So {goal}."


def readings(problem, text):
    return [reading(line) for line in setting_of(problem).read(text).root.lines()]


@pytest.mark.parametrize("seed", range(15))
def test_three_spellings_have_one_reading(seed):
    exercises = (exercise(seed, style, "ab") for style in STYLES)
    latex, keyboard, unicode = (readings(Problem(statement=s), text) for s, text in exercises)
    assert latex == keyboard == unicode
    assert sum(map(bool, latex)) >= 3


@pytest.mark.parametrize("seed", range(4))
def test_spellings_and_letters_get_one_verdict(checker, seed):
    right, chance = seed % 2 == 0, random.Random(seed)
    for style in STYLES:
        statement, text = exercise(seed, style, chance.sample("abcpqstuwxyz", 2), right, depth=1)
        verdict = checker.check(text, statement=statement).verdict
        assert verdict == ("complete" if right else "flawed"), text


def renamed(text, old, new):
    """`text` with one letter replaced in its formulas, but not in their commands and words."""
    token = re.compile(rf"\\text\{{.*?\}}|\\[A-Za-z]+|{old}")
    parts = text.split("$")
    parts[1::2] = (token.sub(lambda m: new if m[0] == old else m[0], p) for p in parts[1::2])
    return "$".join(parts)


def renamings():
    """Each bundled sample that names a letter of its own, with that letter and an unused one."""
    chance = random.Random(0)
    for problem in load_problems().values():
        for sample in problem.samples:
            whole = f"{problem.statement} {sample.text}"
            named = sorted(set(re.findall(r"\$([a-z])\$", sample.text)))
            own = [x for x in named if renamed(problem.statement, x, "?") == problem.statement]
            if own:
                unused = [x for x in "bchpqstuwz" if renamed(whole, x, "?") == whole]
                values = problem, sample.text, chance.choice(own), chance.choice(unused)
                yield pytest.param(*values, id=problem.id)


@pytest.mark.parametrize(("problem", "text", "old", "new"), list(renamings()))
def test_renaming_a_letter_changes_no_claim(problem, text, old, new):
    def claims(written):
        lines = setting_of(problem).read(written).root.lines()
        terms = ((type(line), getattr(line, "term", None)) for line in lines)
        return [
            (kind, term and canonical(for_all(free_variables(term), term))) for kind, term in terms
        ]

    assert claims(renamed(text, old, new)) == claims(text)
