"""`leanside check --show units`: how the text was cut into units, and what each was read as."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from leanside.cli.output import printable
from leanside.proof.expr import Expr, Name, Number
from leanside.proof.span import Span
from leanside.proof.units import Unit


def print_units(units: Sequence[Unit], text: str, out: Console) -> None:
    for number, unit in enumerate(units, 1):
        heading = Text.assemble(
            f"{number:>3}  ", (f"{unit.move:<11}", "bold"), _quote(unit.span, text)
        )
        out.print(heading, soft_wrap=True)
        for label, value in _details(unit, text).items():
            if value:
                row = Text.assemble((f"{'':7}{label:<12}", "dim"), printable(value))
                out.print(row, soft_wrap=True)


def _details(unit: Unit, text: str) -> dict[str, str]:
    return {
        "topic": unit.topic or "",
        "label": unit.label,
        "names": ", ".join(map(_outline, unit.names)),
        "antecedent": ", ".join(f"unit {position + 1}" for position in unit.antecedents),
        "consequent": _outline(unit.consequent) if unit.consequent else "",
        "evidence": ", ".join(evidence.name for evidence in unit.evidence),
        "cues": ", ".join(sorted(unit.cues)),
        "obstacle": _quote(unit.obstacle, text) if unit.obstacle else "",
        "suggestion": unit.suggestion,
    }


def _quote(span: Span, text: str) -> str:
    return printable(" ".join(span.of(text).split()))


def _outline(expr: Expr) -> str:
    """The parse tree on one line, as in `link[≤](0, power(x, 2))`."""
    if isinstance(expr, Name):
        return expr.text
    if isinstance(expr, Number):
        return str(expr.value)
    word = f"[{expr.word}]" if expr.word else ""
    arguments = f"({', '.join(map(_outline, expr.args))})" if expr.args else ""
    return f"{expr.head}{word}{arguments}"
