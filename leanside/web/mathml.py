"""Text with LaTeX in it, as HTML with MathML.

    typeset("So $n^2 < 4$.")  ->  'So <math><mrow><msup><mi>n</mi>…</math>.'

The converter copies parts of its input into attributes and text, so its tree is written out here,
with known elements and attributes only and all text escaped.
"""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from latex2mathml.converter import convert_to_element

# No formula runs past another opening of its kind, so that the search stays linear. A full stop
# after an inline one goes with it, or it could be left on a line by itself.
_FORMULA = re.compile(
    r"\$\$(?P<display>.+?)\$\$"
    r"|(?<!\\)\\\[(?P<bracketed>(?:(?!(?<!\\)\\\[).)+?)\\\]"
    r"|\\begin\{(?:align|equation|gather)\*?\}"
    r"(?P<lines>(?:(?!\\begin\{(?:align|equation|gather)).)+?)\\end\{(?:align|equation|gather)\*?\}"
    r"|(?:\\\((?P<parenthesised>(?:(?!\\\().)+?)\\\)|(?<!\\)\$(?P<inline>(?:\\.|[^$\\])+)\$)"
    r"(?P<stop>[.,;:]?)",
    re.DOTALL,
)
# Macros can expand without limit.
_DEFINES = re.compile(
    r"\\(?:(?:re)?new(?:command|environment)|[egx]?def|let|DeclareMathOperator)\b"
)
_LONGEST_FORMULA = 3000
_WORDS = re.compile(r"\S+|\s+")

# What a reading has to spell out, for want of raised and lowered characters.
_SCRIPTS = (
    (re.compile(r"(?<=‖)_([F∞])"), r"<sub>\1</sub>"),
    (re.compile(r"_\(([^()<>]{1,30})\)"), r"<sub>\1</sub>"),
    (re.compile(r"\^\(([^()<>]{1,30})\)"), r"<sup>\1</sup>"),
    (re.compile(r"([∑∏])\(([^()<>.]{3,20})\.\.([^()<>]{1,20})\)"), r"\1<sub>\2…\3</sub>"),
)

_ELEMENT = re.compile(
    "math|m(row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|under|over|underover"
    "|table|tr|td|style|padded|phantom)"
)
_ATTRIBUTE = re.compile(
    "display|displaystyle|mathvariant|stretchy|fence|form|accent|movablelimits|linethickness"
    "|columnalign|lspace|rspace|width|minsize|maxsize"
)
_PLAIN_VALUE = re.compile(r"[\w. -]{1,30}")
_FENCES = frozenset("()[]{}|‖⟨⟩")
_RELATIONS = frozenset("=<>≤≥≠≡⊆⇒⇔")
_BEFORE_A_TERM = _RELATIONS | frozenset("([{,")
_SHORTEST_LINE = 3  # elements


def typeset(text: str) -> SafeString:
    return mark_safe("".join(markup for _, _, markup in _pieces(text)))


def typeset_reading(text: str) -> SafeString:
    """For what LeanSide wrote: readings and messages. A student's own text is shown as typed."""
    pieces, position = [], 0
    for formula in _FORMULA.finditer(text):
        pieces += [_with_scripts(text[position : formula.start()]), _formula(formula)]
        position = formula.end()
    return mark_safe("".join([*pieces, _with_scripts(text[position:])]))


def _with_scripts(text: str) -> str:
    markup = html.escape(text)
    for pattern, replacement in _SCRIPTS:
        markup = pattern.sub(replacement, markup)
    return markup


def typeset_in_place(text: str) -> SafeString:
    """With each word's and formula's offsets on it, so that a page can light up a span."""
    return mark_safe(
        "".join(
            format_html('<span data-start="{}" data-end="{}">{}</span>', *piece)
            for piece in _pieces(text)
        )
    )


def has_formula(text: str) -> bool:
    return bool(_FORMULA.search(text))


def _pieces(text: str) -> Iterator[tuple[int, int, SafeString]]:
    position = 0
    for formula in (*_FORMULA.finditer(text), None):
        for word in _WORDS.finditer(text, position, formula.start() if formula else len(text)):
            yield *word.span(), escape(word[0])
        if formula:
            yield *formula.span(), _formula(formula)
            position = formula.end()


def _formula(found: re.Match[str]) -> SafeString:
    inline = found["inline"] or found["parenthesised"]
    lines = found["lines"] and rf"\begin{{array}}{{rl}}{found['lines']}\end{{array}}"
    latex = inline or lines or found["display"] or found["bracketed"]
    markup = len(latex) <= _LONGEST_FORMULA and _converted(latex, "inline" if inline else "block")
    if not markup:
        return format_html("<code>{}</code>", found[0])
    stop = f"<mtext>{found['stop']}</mtext>" if found["stop"] else ""
    return mark_safe(f"{markup.removesuffix('</math>')}{stop}</math>")


@lru_cache(maxsize=4096)
def _converted(latex: str, display: str) -> str:
    if _DEFINES.search(latex):
        return ""
    try:
        root = convert_to_element(latex, display=display)
        _space_as_tex_does(root)
        return "<wbr>".join(map(_written, _lines(root) if display == "inline" else [root]))
    except Exception:  # half-typed LaTeX raises all sorts, with no common base
        return ""


def _space_as_tex_does(root: Element) -> None:
    for parent in root.iter():
        for before, element in zip([None, *parent], parent, strict=False):
            if _sign(element) in _FENCES:  # only \left and \right stretch
                element.attrib = {
                    "stretchy": "false",
                    "lspace": "0",
                    "rspace": "0",
                } | element.attrib
            elif _sign(element) == "−" and before is not None and _sign(before) in _BEFORE_A_TERM:
                element.set("form", "prefix")
            elif element.tag == "mi" and element.text == ":":
                element.tag = "mo"


def _lines(root: Element) -> Iterator[Element]:
    """Browsers never break a formula, so a chain is cut after each relation."""
    line = Element("math")
    for element in root[0]:
        line.append(element)
        if _sign(element) in _RELATIONS and len(line) > _SHORTEST_LINE:
            element.set("form", "infix")
            yield line
            line = Element("math")
    yield line


def _sign(element: Element) -> str:
    return html.unescape(element.text or "") if element.tag == "mo" else ""


def _written(element: Element) -> str:
    tag = element.tag if _ELEMENT.fullmatch(element.tag) else "mrow"
    text = html.unescape(element.text or "")
    attributes = {
        name: value
        for name, value in element.attrib.items()
        if _ATTRIBUTE.fullmatch(name) and _PLAIN_VALUE.fullmatch(value)
    }
    opening = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{opening}>{html.escape(text)}{''.join(map(_written, element))}</{tag}>"
