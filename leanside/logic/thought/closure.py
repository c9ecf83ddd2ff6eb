"""Extending implications by double negation, contraposition and transitivity."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from leanside.logic.formula import Formula, implies, names, opposite, substitute, term

Rule = Literal["double negation", "contraposition", "transitivity"]

# No typed name has this character, so the variable cannot clash with one.
_ANY = term("·")


class Derivation(NamedTuple):
    formula: Formula
    rule: Rule
    sources: tuple[Formula, ...]


class _Implication(NamedTuple):
    condition: Formula
    result: Formula
    variable: str | None
    """The variable to write for `_ANY`, if the implication is about everything."""

    @property
    def formula(self) -> Formula:
        body = implies(self.condition, self.result)
        if self.variable is None:
            return body
        return Formula("∀", (substitute(body, {_ANY.name: term(self.variable)}),), self.variable)

    def about(self, name: str) -> "_Implication":
        condition, result = (substitute(side, {_ANY.name: term(name)}) for side in self[:2])
        return _Implication(condition, result, None)


def derive(premises: Sequence[Formula]) -> Iterator[Derivation]:
    """Every new implication, those with the shortest chains first."""
    links: list[tuple[_Implication, Formula]] = []
    for premise in premises:
        plain = _cancelled(premise)
        if plain != premise:
            yield Derivation(plain, "double negation", (premise,))
        links += [(each, plain) for each in _implications(plain)]
    seen = {link[:2] for link, _ in links}
    for link, source in links.copy():
        turned = _Implication(opposite(link.result), opposite(link.condition), link.variable)
        if turned[:2] not in seen:
            seen.add(turned[:2])
            links.append((turned, turned.formula))
            yield Derivation(turned.formula, "contraposition", (source,))
    # The list grows while it is read, which makes the search breadth-first.
    chains = links.copy()
    for first, first_source in chains:
        for second, second_source in links:
            joined = _joined(first, second)
            if joined and joined.condition != joined.result and joined[:2] not in seen:
                seen.add(joined[:2])
                chains.append((joined, joined.formula))
                yield Derivation(joined.formula, "transitivity", (first_source, second_source))


def _cancelled(formula: Formula) -> Formula:
    if formula.op == "¬" and formula.parts[0].op == "¬":
        return _cancelled(formula.parts[0].parts[0])
    return formula.with_parts(map(_cancelled, formula.parts))


def _implications(formula: Formula) -> Iterator[_Implication]:
    variable = formula.name if formula.op == "∀" else None
    body = substitute(formula.parts[0], {variable: _ANY}) if variable else formula
    if body.op in ("→", "↔"):
        yield _Implication(body.parts[0], body.parts[1], variable)
    if body.op == "↔":
        yield _Implication(body.parts[1], body.parts[0], variable)


def _joined(first: _Implication, second: _Implication) -> _Implication | None:
    if first.result == second.condition:
        variable = first.variable or second.variable
        if variable in names(first.condition, second.result):
            return None
        return _Implication(first.condition, second.result, variable)
    # A rule about everything meets one about a named thing.
    if first.variable and not second.variable:
        pairs = [(first.about(name), second) for name in names(second.condition)]
    elif second.variable and not first.variable:
        pairs = [(first, second.about(name)) for name in names(first.result)]
    else:
        return None
    fitting = (
        _Implication(a.condition, b.result, None) for a, b in pairs if a.result == b.condition
    )
    return next(fitting, None)
