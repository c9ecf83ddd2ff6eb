"""HTML, as Canvas, Moodle and their like export a typed answer."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

from leanside.errors import InputError
from leanside.intake.typed import mathml, writing


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_EMPTY = _tags("br hr img meta link input col wbr base")
_UNSEEN = _tags("title style script template s strike del")
_BLOCKS = _tags("p h1 h2 h3 h4 h5 h6 blockquote pre ul ol dl table hr section article")
_LINES = _tags("div tr li dt dd center")
_PICTURES = _tags("img svg canvas object embed iframe")
_BARE_ATTRIBUTES = _tags("hidden nowrap noshade async defer contenteditable crossorigin reversed")
_MAX_DEPTH = 150

_OPENING = re.compile(r"\s*(?:<!doctype html|<\?xml|<(?:html|head|body|meta|div|p|h[1-6])[\s>])")
_CLOSING = re.compile(r"</(?:p|div|span|sup|sub|math)>|<br ?/?>")
_STRUCK = re.compile(r"display:\s*none|line-through")
_RAISED = re.compile(r"vertical-align:\s*(sup|sub)")


def is_html(name: str, text: str) -> bool:
    if name.lower().endswith((".html", ".htm", ".xhtml")) or _OPENING.match(text.lower()):
        return True
    return text.lstrip().startswith("<") and _CLOSING.search(text) is not None


def html_text(name: str, html: str) -> str:
    tree = _Tree(name)
    try:
        tree.feed(html + "\n")
    except AssertionError as error:  # how the parser refuses a malformed declaration
        raise InputError(f"{name} is not well-formed HTML.") from error
    if tree.rawdata.lstrip().startswith("<"):
        raise tree.stray_bracket()
    tree.close()
    _drop_repeated_title(tree.root)
    return writing.tidy(_Writer(name).inside(tree.root))


class _Tree(HTMLParser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.root = Element("root")
        self._name, self._open = name, [self.root]

    def stray_bracket(self) -> InputError:
        return InputError(
            f"{self._name} has a < on line {self.getpos()[0]} that starts no HTML tag, and would "
            "hide the text after it. Write it as &lt;, or hand in the proof as plain text."
        )

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # In "a<b and c>d" a browser sees a tag b, with the attributes `and` and `c`.
        bare = {key for key, value in attrs if value is None and not key.startswith("data-")}
        if bare - _BARE_ATTRIBUTES or not re.fullmatch(r"[a-z][a-z0-9:-]*", tag):
            raise self.stray_bracket()
        if tag in ("p", "li", "td", "tr") and self._open[-1].tag == tag:
            self._open.pop()
        node = SubElement(self._open[-1], tag, {key: value or "" for key, value in attrs})
        if tag not in _EMPTY:
            self._open.append(node)
        if len(self._open) > _MAX_DEPTH:
            raise InputError(f"{self._name} nests its tags more than {_MAX_DEPTH} deep.")

    def handle_endtag(self, tag: str) -> None:
        if depths := [depth for depth, node in enumerate(self._open) if depth and node.tag == tag]:
            del self._open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        if all(node.tag != "pre" for node in self._open):
            data = re.sub(r"[ \t\r\n]+", " ", data)
        parent = self._open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data


def _drop_repeated_title(root: Element) -> None:
    """Canvas puts "Assignment: Student" in the page's title, and again above the answer."""
    title, heading = root.find(".//title"), root.find(".//h1")
    if title is not None and heading is not None and heading.text == title.text:
        heading.text = f"Title: {heading.text}"


class _Writer:
    def __init__(self, name: str) -> None:
        self._name = name

    def inside(self, node: Element) -> str:
        text, start = node.text or "", node.get("start", "")
        number = int(start) if start.isdecimal() else 1
        for child in node:
            piece = self._convert(child)
            if child.tag == "li":
                piece = (f"{number}. " if node.tag == "ol" else "• ") + piece.strip()
                number += 1
            if child.tag in _LINES:
                text = text.rstrip(" ").removesuffix("\n") + "\n"
                piece = piece.strip() + "\n"
            text += piece + (child.tail or "")
        return text

    def _convert(self, node: Element) -> str:
        style, classes = node.get("style", ""), node.get("class", "").lower().split()
        if (formula := _formula(node)) is not None:
            return formula
        if node.tag in _UNSEEN or "hidden" in node.attrib or _STRUCK.search(style):
            return ""
        if {"katex-html", "hidden-readable", "mathjax_preview"}.intersection(classes):
            return ""  # a second copy of a formula
        if node.tag in _PICTURES:
            raise InputError(
                f"{self._name} holds a picture, which cannot be read from an HTML file. "
                "Hand in the picture itself, or print the page to a PDF."
            )
        text = self.inside(node)
        level = raised[1] if (raised := _RAISED.search(style)) else node.tag
        if level in ("sup", "sub"):
            return writing.script("^" if level == "sup" else "_", text)
        if node.tag in _BLOCKS:
            return f"\n\n{text}\n\n"
        return text + {"br": "\n", "td": "\t", "th": "\t"}.get(node.tag, "")


def _formula(node: Element) -> str | None:
    """The formula that this element stands for, in any of the editors' encodings."""
    kind, classes, alt = node.get("type", ""), node.get("class", ""), node.get("alt", "")
    if node.tag == "math":
        latex = mathml.to_latex(node)
    elif node.tag == "script" and kind.startswith("math/tex"):
        latex = node.text or ""
    elif node.tag == "img" and ("equation_image" in classes or "texrender" in classes):
        latex = node.get("data-equation-content") or alt.removeprefix("LaTeX:")
    elif "ql-formula" in classes:
        latex = node.get("data-value", "")
    else:
        return None
    displayed = node.get("display") == "block" or "mode=display" in kind
    return writing.formula(latex, displayed=displayed) if latex or node.tag == "math" else None
