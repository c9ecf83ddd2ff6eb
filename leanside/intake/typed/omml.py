"""Word's equations (Office Math Markup Language) as LaTeX."""

from xml.etree.ElementTree import Element

from leanside.intake.typed import writing

_ALPHABETS = {"double-struck": r"\mathbb", "script": r"\mathcal", "fraktur": r"\mathfrak"}


def tag(node: Element) -> str:
    return node.tag.rpartition("}")[2]


def attribute(node: Element, name: str) -> str | None:
    return next((text for key, text in node.items() if key.rpartition("}")[2] == name), None)


def setting(node: Element, name: str, default: str = "") -> str:
    """One of an element's properties, which its child `…Pr` holds. A bare one is "on"."""
    for properties in (child for child in node if tag(child).endswith("Pr")):
        if (found := properties.find("{*}" + name)) is not None:
            value = attribute(found, "val")
            return "on" if value is None else value
    return default


def is_on(node: Element, name: str) -> bool:
    return setting(node, name, "off") not in ("off", "0", "false")


def is_hidden(node: Element) -> bool:
    """Whether it was deleted with changes tracked, struck through, or made invisible."""
    hidden = any(is_on(node, name) for name in ("strike", "dstrike", "vanish"))
    return tag(node) in ("del", "moveFrom") or tag(node).endswith("Pr") or hidden


def to_latex(node: Element) -> str:
    def part(name: str) -> str:
        return "".join(parts(name)).strip()

    def parts(name: str) -> list[str]:
        return [to_latex(child) for child in node.findall("{*}" + name)]

    if is_hidden(node):
        return ""
    match tag(node):
        case "r":
            return _run(node)
        case "f":
            command = r"\binom" if setting(node, "type") == "noBar" else r"\frac"
            return f"{command}{{{part('num')}}}{{{part('den')}}}"
        case "sSup" | "sSub" | "sSubSup":
            return writing.scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return writing.scripted("{}", part("sub"), part("sup")) + part("e")
        case "limLow":
            return writing.scripted(_function(part("e")), below=part("lim"))
        case "limUpp":
            return rf"\overset{{{part('lim')}}}{{{part('e')}}}"
        case "nary":
            operator = writing.maths(setting(node, "chr", "∫"))
            return f"{writing.scripted(operator, part('sub'), part('sup'))} {part('e')}"
        case "rad":
            return writing.root(part("e"), part("deg"))
        case "d":
            return _delimited(node, parts("e"))
        case "func":
            return f"{_function(part('fName'))} {part('e')}"
        case "acc":
            return writing.accented(part("e"), setting(node, "chr", "\u0302"))
        case "bar":
            command = r"\overline" if setting(node, "pos") == "top" else r"\underline"
            return f"{command}{{{part('e')}}}"
        case "m":
            rows = node.findall("{*}mr")
            return writing.table("matrix", [[to_latex(cell) for cell in row] for row in rows])
        case "eqArr":
            return writing.table("aligned", [[line] for line in parts("e")])
    return "".join(map(to_latex, node))


def _run(node: Element) -> str:
    text = "".join(piece.text or "" for piece in node.findall("{*}t"))
    if is_on(node, "nor"):
        return rf"\text{{{text}}}"
    if alphabet := _ALPHABETS.get(setting(node, "scr")):
        # The style covers a whole run, such as "∈R", and changes only its letters.
        return "".join(f"{alphabet}{{{c}}}" if c.isalpha() else writing.maths(c) for c in text)
    if setting(node, "sty") == "p" and len(text) > 1 and text.isalpha():
        return f" {_function(text)} "
    return writing.maths(text)


def _function(name: str) -> str:
    return rf"\mathrm{{{name}}}" if name.isalpha() and len(name) > 1 else name


def _delimited(node: Element, inside: list[str]) -> str:
    opening, closing = setting(node, "begChr", "("), setting(node, "endChr", ")")
    body = setting(node, "sepChr", "|").join(inside)
    if (opening, closing) == ("{", "") and body.startswith((r"\begin{aligned}", r"\begin{matrix}")):
        return body.replace("{aligned}", "{cases}").replace("{matrix}", "{cases}")
    if opening in ("|", "‖", "∥") and closing == opening:
        return rf"\left{opening}{body}\right{closing}"
    return writing.maths(opening) + body + writing.maths(closing)
