"""Formulas of propositional and first-order logic, and how they are written out."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

Op = Literal["term", "atom", "=", "⊤", "⊥", "¬", "∧", "∨", "⊕", "→", "↔", "∀", "∃"]

CHAINS: tuple[Op, ...] = ("∧", "∨")
BINARY: tuple[Op, ...] = ("∧", "∨", "⊕", "→", "↔")
QUANTIFIERS: tuple[Op, ...] = ("∀", "∃")
DUAL: dict[Op, Op] = {"∧": "∨", "∨": "∧", "∀": "∃", "∃": "∀", "⊤": "⊥", "⊥": "⊤"}


class Formula(NamedTuple):
    """A formula or a term, grouped as it was written: `p ∧ q ∧ r` is one node with three parts.

    It is a tuple because the solver builds and hashes many thousands for one hint.
    """

    op: Op
    parts: tuple["Formula", ...] = ()
    name: str = ""
    """The letter or predicate of an atom, the name of a term, or a quantifier's variable."""

    def __str__(self) -> str:
        return _show(self)

    def with_parts(self, parts: Iterable["Formula"]) -> "Formula":
        return Formula(self.op, tuple(parts), self.name)

    def with_part(self, index: int, part: "Formula") -> "Formula":
        return Formula(self.op, (*self.parts[:index], part, *self.parts[index + 1 :]), self.name)


class Symbol(NamedTuple):
    """A predicate (`atom`) or a function (`term`). With no places, a letter or a name."""

    op: Op
    name: str
    places: int


TRUE = Formula("⊤")
FALSE = Formula("⊥")
UNIT: dict[Op, Formula] = {"∧": TRUE, "∨": FALSE}


def atom(name: str, *terms: Formula) -> Formula:
    return Formula("atom", terms, name)


def term(name: str, *terms: Formula) -> Formula:
    return Formula("term", terms, name)


def negation(formula: Formula) -> Formula:
    return Formula("¬", (formula,))


def opposite(formula: Formula) -> Formula:
    """The negation, without a double one."""
    return formula.parts[0] if formula.op == "¬" else negation(formula)


def implies(condition: Formula, result: Formula) -> Formula:
    return Formula("→", (condition, result))


def chain(op: Op, parts: Iterable[Formula]) -> Formula:
    """A conjunction or disjunction of any number of parts."""
    members = tuple(parts)
    if len(members) > 1:
        return Formula(op, members)
    return members[0] if members else UNIT[op]


def walk(formula: Formula) -> Iterator[Formula]:
    yield formula
    for part in formula.parts:
        yield from walk(part)


def size(formula: Formula) -> int:
    return 1 + sum(map(size, formula.parts))


def symbol_of(node: Formula) -> Symbol:
    return Symbol(node.op, node.name, len(node.parts))


def symbols(*formulas: Formula) -> list[Symbol]:
    """What a situation must interpret, in order of appearance: all but the bound variables."""

    def free(node: Formula, bound: frozenset[str]) -> Iterator[Symbol]:
        if node.op in QUANTIFIERS:
            bound |= {node.name}
        elif node.op == "atom" or (node.op == "term" and (node.parts or node.name not in bound)):
            yield symbol_of(node)
        for part in node.parts:
            yield from free(part, bound)

    return list(dict.fromkeys(found for each in formulas for found in free(each, frozenset())))


def names(*formulas: Formula) -> list[str]:
    """The terms that no quantifier binds: constants and free variables."""
    return [each.name for each in symbols(*formulas) if each.op == "term" and not each.places]


def substitute(formula: Formula, values: Mapping[str, Formula]) -> Formula:
    """Replace free variables, renaming any bound variable that would capture a value."""
    if formula.op == "term" and not formula.parts:
        return values.get(formula.name, formula)
    if formula.op in QUANTIFIERS:
        values = {name: value for name, value in values.items() if name != formula.name}
        if any(node.name == formula.name for value in values.values() for node in walk(value)):
            taken = [node.name for each in (formula, *values.values()) for node in walk(each)]
            fresh = max(taken, key=len) + "'"
            body = substitute(formula.parts[0], {formula.name: term(fresh), **values})
            return Formula(formula.op, (body,), fresh)
    return formula.with_parts(substitute(part, values) for part in formula.parts)


_KEYBOARD = str.maketrans({"¬": "~", "∧": "^", "∨": "v", "→": "->", "↔": "<->", "⊕": "xor"})


def on_keyboard(text: str) -> str:
    """A written propositional formula, with its connectives in ASCII."""
    return text.translate(_KEYBOARD)


def _show(formula: Formula) -> str:
    op, parts, name = formula
    if op in ("term", "atom"):
        return f"{name}({', '.join(map(_show, parts))})" if parts else name
    if op == "=":
        return f"{parts[0]} = {parts[1]}"
    if op == "¬":
        inner = parts[0]
        return f"{inner.parts[0]} ≠ {inner.parts[1]}" if inner.op == "=" else f"¬{_operand(inner)}"
    if op in QUANTIFIERS:
        body = parts[0]
        return f"{op}{name} {f'({body})' if body.op == '=' else _operand(body)}"
    if op in BINARY:
        return f" {op} ".join(map(_operand, parts))
    return "T" if op == "⊤" else "F"


def _operand(formula: Formula) -> str:
    """Every compound part is bracketed, so that no reader has to know a precedence."""
    return f"({_show(formula)})" if formula.op in BINARY else _show(formula)
