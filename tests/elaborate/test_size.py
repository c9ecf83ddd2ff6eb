"""Formulas that would take for ever to read are refused."""

import pytest

from leanside.notation.reader import parse_formula
from leanside.scaffold.elaborate import Environment, Unclear, elaborate


def nested(template, depth):
    text = "A"
    for _ in range(depth):
        text = template.format(text)
    return text


@pytest.mark.parametrize("template", ["({})^2", "({})(A)"])
def test_a_formula_that_doubles_at_each_level_is_refused(template):
    env = elaborate(parse_formula(r"$A \in \mathbb{R}^{n \times n}$"), Environment()).env
    with pytest.raises(Unclear, match="too much"):
        elaborate(parse_formula(f"${nested(template, 30)} = A$"), env)


def test_side_conditions_are_found_under_many_connectives():
    formula = nested(r"(({}) \lor x = 1) \land x < 9", 20).replace("A", "1/y = 2")
    typed = elaborate(parse_formula(f"${formula}$"), Environment())
    assert [condition.kind for condition in typed.conditions] == ["divisor"]
