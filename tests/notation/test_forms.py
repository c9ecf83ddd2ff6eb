"""When two statements count as saying the same thing. None of this needs Lean."""

import pytest

from leanside.course import Problem
from leanside.course.model import CourseLemma
from leanside.course.setting import setting_of
from leanside.notation.forms import COARSEST, DEFINITIONS, FINEST
from leanside.notation.sayings import Board, sayings

SETTING = r"""Let $n \ge 1$ be an integer, $x \in \mathbb{R}^n$ and $A \in \mathbb{R}^{n \times n}$.
Let $a \in \mathbb{R}$ and $b \in \mathbb{R}$. Show that $a = b$."""
GRAINS = (FINEST, DEFINITIONS, COARSEST)

# An item, what a student says, and the finest grain at which the one is found in the other.
PAIRS = [
    ("$a + 2b < 1$", r"$1 > b \cdot 2 + a$", FINEST),
    (r"$a \le b^2$", r"$a \le b \cdot b$", FINEST),
    ("$n$ is even", r"$n \equiv 0 \pmod{2}$", FINEST),
    ("$n$ is odd", "$n$ is not even", FINEST),
    (r"For every $i$, $x_i^2 \le a$", r"For every $j$, $|x_j|^2 \le a$", FINEST),
    (r"$x^\top A x = a$", r"$a = \langle x, Ax \rangle$", FINEST),
    ("There is an integer $m$ with $n = 2m + 1$", "$n = 1 + 2(n^2 + 3)$", FINEST),
    (r"$a \le b$", r"$a = 2n$ and $2n \le 3$ and $b = 3$", FINEST),
    (r"$\|x\|_2^2 \le a$", r"$\sum_{j=1}^n x_j^2 \le a$", DEFINITIONS),
    ("$A$ is symmetric", r"$A = A^\top$", DEFINITIONS),
    (r"$(a + b)^2 \le 4$", r"$a^2 + b^2 \le 4 - 2ab$", COARSEST),
    (r"$\sum_{i=1}^n a x_i \le na$", r"$a \sum_{i=1}^n x_i \le \sum_{i=1}^n a$", COARSEST),
    (r"$a \le b$", r"$b \le a$", None),
    ("$a = b$", r"$a \le 2$ and $2 \le b$", None),
    (r"For every $i$, $x_i^2 \le a$", r"$x_1^2 \le a$", None),
    ("There is an integer $m$ with $n = 2m + 1$", "$n = 3n^2 + 1$", None),
    (r"$\|x\|_2 \le a$", r"$\|x\|_1 \le a$", None),
    (r"$A^\top A = A$", r"$A A^\top = A$", None),
]


@pytest.mark.parametrize(("item", "said", "finest"), PAIRS)
def test_an_item_is_found_whatever_its_spelling(item, said, finest):
    setting = setting_of(Problem(statement=SETTING))
    (wanted,), spoken = (sayings(setting.state(CourseLemma(lemma=t)).claim) for t in (item, said))
    found = (grain for grain in GRAINS if any(Board(spoken, grain).find(wanted)))
    assert next(found, None) == finest
