"""MathML, as web editors write it, as LaTeX."""

from xml.etree.ElementTree import Element

from leanside.intake.typed import writing

_UNSEEN = frozenset({"annotation", "annotation-xml", "mphantom", "none"})


def to_latex(node: Element) -> str:
    """The LaTeX that the editor kept beside the formula, or else a translation."""
    for note in node.iter("annotation"):
        if note.get("encoding", "").lower() in ("application/x-tex", "latex", "tex") and note.text:
            return note.text
    return _convert(node)


def _convert(node: Element) -> str:
    text = (node.text or "").strip()
    parts = [_convert(child).strip() for child in node if child.tag not in _UNSEEN]
    match node.tag, parts:
        case "mi" | "mo", _ if node.get("mathvariant") == "double-struck":
            return rf"\mathbb{{{text}}}"
        case "mi" | "mo", _ if len(text) > 1 and text.isalpha():
            return rf"\mathrm{{{text}}}"
        case "mtext", _:
            return rf"\text{{{node.text or ''}}}"
        case "mfrac", [above, below]:
            barless = node.get("linethickness") in ("0", "0px", "0pt", "0em")
            return (r"\binom" if barless else r"\frac") + f"{{{above}}}{{{below}}}"
        case "msqrt", _:
            return writing.root(" ".join(parts))
        case "mroot", [radicand, degree]:
            return writing.root(radicand, degree)
        case "msub" | "munder", [base, below]:
            return writing.scripted(base, below)
        case "msup", [base, above]:
            return writing.scripted(base, above=above)
        case "msubsup" | "munderover", [base, below, above]:
            return writing.scripted(base, below, above)
        case "mover", [base, mark]:
            return writing.accented(base, mark)
        case "mfenced", _:
            opening, closing = map(writing.maths, (node.get("open", "("), node.get("close", ")")))
            return opening + node.get("separators", ",")[:1].join(parts) + closing
        case "mtable", _:
            rows = [[_convert(cell) for cell in row] for row in node]
            aligned = any(cell.lstrip()[:1] in tuple("=<>≤≥") for row in rows for cell in row)
            return writing.table("aligned" if aligned else "matrix", rows)
        case "menclose" | "mmultiscripts", _:
            return rf"\{node.tag}{{{' '.join(parts)}}}"  # unknown to the reader, which will say so
    # Digits that an editor wrote one by one are one number, and letters stay apart.
    joined = writing.maths(text)
    for part in parts:
        joined += part if joined[-1:].isdigit() and part[:1].isdigit() else " " + part
    return joined.strip()
