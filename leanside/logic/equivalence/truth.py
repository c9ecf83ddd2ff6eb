"""Truth tables, with a whole column in one integer."""

from functools import reduce
from operator import and_, or_

from leanside.errors import InputError
from leanside.logic.equivalence.arranging import ungrouped
from leanside.logic.formula import Formula, size, symbols, walk

MAX_LETTERS = 12
MAX_SYMBOLS = 500
MAX_OPERANDS = 40


def require_small(*formulas: Formula) -> None:
    """The laws act on pairs of operands, so their work grows much faster than a formula."""
    for formula in formulas:
        widest = max(len(node.parts) for node in walk(ungrouped(formula)))
        if size(formula) > MAX_SYMBOLS or widest > MAX_OPERANDS:
            raise InputError(
                f"A line may have {MAX_SYMBOLS} symbols, and {MAX_OPERANDS} operands in a chain."
            )


def difference(first: Formula, second: Formula) -> dict[str, bool] | None:
    """An assignment that makes just one of the formulas true, or None if they are equivalent."""
    letters = sorted(symbol.name for symbol in symbols(first, second))
    if len(letters) > MAX_LETTERS:
        raise InputError(f"A question may use {MAX_LETTERS} letters; this uses {len(letters)}.")
    columns: dict[str, int] = {}
    rows = 1
    for letter in letters:
        columns = {name: column | column << rows for name, column in columns.items()}
        columns[letter] = (1 << rows) - 1
        rows *= 2
    differing = (_column(first, columns) ^ _column(second, columns)) & ((1 << rows) - 1)
    if not differing:
        return None
    row = differing & -differing
    return {letter: bool(column & row) for letter, column in columns.items()}


def describe_assignment(assignment: dict[str, bool]) -> str:
    return ", ".join(f"{letter} is {str(value).lower()}" for letter, value in assignment.items())


def truth_value(formula: Formula, assignment: dict[str, bool]) -> bool:
    return bool(_column(formula, {name: int(value) for name, value in assignment.items()}) & 1)


def _column(formula: Formula, columns: dict[str, int]) -> int:
    parts = [_column(part, columns) for part in formula.parts]
    match formula.op:
        case "atom":
            return columns[formula.name]
        case "¬":
            return ~parts[0]
        case "∧":
            return reduce(and_, parts)
        case "∨":
            return reduce(or_, parts)
        case "→":
            return ~parts[0] | parts[1]
        case "↔":
            return ~(parts[0] ^ parts[1])
        case "⊕":
            return parts[0] ^ parts[1]
        case _:
            return -1 if formula.op == "⊤" else 0
