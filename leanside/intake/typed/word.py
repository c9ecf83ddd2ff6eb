"""Word documents (.docx): paragraphs, lists, tables, footnotes, scripts and equations."""

import io
import zipfile
import zlib
from collections import Counter
from itertools import groupby
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from leanside.errors import InputError
from leanside.intake.typed import omml, writing
from leanside.intake.typed.omml import attribute, is_hidden, setting, tag
from leanside.intake.uploads import MAX_MEGABYTES, Upload

_SCRIPTS = {"superscript": "^", "subscript": "_"}
_BLANKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}

# The Symbol font draws these signs in the places of other characters.
_SYMBOL_FONT = dict(
    zip(
        '"$abdeflmpqsDLS£¥®±³´¹º»ÆÇÈÌÍÎÏÖ×ØÙÚÛÞå\\^',
        "∀∃αβδεφλμπθσΔΛΣ≤∞→±≥×≠≡≈∅∩∪⊂⊆∈∉√·¬∧∨⇔⇒∑∴⊥",
        strict=True,
    )
) | {same: same for same in " !()+,-./0123456789:;<=>[]{|}"}


def word_text(upload: Upload) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
            return _Document(upload.name, archive).text()
    except (
        zipfile.BadZipFile,
        zlib.error,
        ParseError,
        EOFError,
        RuntimeError,  # a password, an unknown compression, or nesting without end
        ValueError,
    ) as error:
        raise InputError(f"{upload.name} is damaged. Save it again, or as a PDF.") from error


class _Document:
    def __init__(self, name: str, archive: zipfile.ZipFile) -> None:
        self._name, self._archive = name, archive
        self._numbering = self._part("numbering")
        self._notes = {
            kind + "Reference": self._part(kind + "s") for kind in ("footnote", "endnote")
        }
        self._items = Counter[tuple[str | None, str | None]]()

    def text(self) -> str:
        body = self._part("document").find("{*}body")
        if body is None:
            raise InputError(
                f"{self._name} is a zip archive or another program's document, not a .docx file. "
                "Unpack it, or save the proof as .docx, PDF or plain text."
            )
        return writing.tidy(self._inside(body))

    def _part(self, name: str) -> Element:
        paths = (f"word/{name}.xml", f"word/{name}2.xml")  # Word for the web writes the second
        path = next((path for path in paths if path in self._archive.namelist()), None)
        if path is None:
            return Element(name)
        if self._archive.getinfo(path).file_size > MAX_MEGABYTES * 10**6:
            raise InputError(f"{self._name} unpacks to over the limit of {MAX_MEGABYTES} MB.")
        return fromstring(self._archive.read(path))

    def _inside(self, node: Element) -> str:
        """Word cuts text into runs at will, so neighbours that are raised alike are joined."""
        shown = [
            child for child in node if not is_hidden(child) and (len(child) or tag(node) != "p")
        ]
        text = ""
        for sign, runs in groupby(shown, lambda run: _SCRIPTS.get(setting(run, "vertAlign"))):
            joined = "".join(map(self._convert, runs))
            text += writing.script(sign, joined) if sign else joined
        return text

    def _convert(self, node: Element) -> str:
        match name := tag(node):
            case "p":
                return self._label(node) + self._inside(node).strip("\n") + "\n"
            case "tr":
                cells = (self._inside(cell).strip() for cell in node.findall("{*}tc"))
                return "\t".join(cells) + "\n"
            case "r" if self._is_in_symbol_font(node):
                return "".join(map(self._symbol, "".join(node.itertext())))
            case "t":
                return node.text or ""
            case "sym":
                code = int(attribute(node, "char") or "0", 16)
                return self._symbol(chr(code) if attribute(node, "font") == "Symbol" else "\0")
            case "oMath":
                return writing.formula(omml.to_latex(node), displayed=False)
            case "oMathPara":
                lines = (writing.formula(omml.to_latex(line), displayed=True) for line in node)
                return "".join(lines).replace("\n\n", "\n")
            case "footnoteReference" | "endnoteReference":
                notes = (
                    n for n in self._notes[name] if attribute(n, "id") == attribute(node, "id")
                )
                return "".join(f" ({self._inside(note).strip()})" for note in notes)
            case "drawing" | "pict" | "object" | "altChunk":
                raise InputError(
                    f"{self._name} holds a picture, a text box or an equation of the old kind, "
                    "which cannot be read from a .docx file. Save the document as a PDF."
                )
        return _BLANKS.get(name) or self._inside(node)

    def _label(self, paragraph: Element) -> str:
        """The number or bullet of a list's item, which later lines may cite."""
        item = paragraph.find("{*}pPr/{*}numPr")
        number, level = _value(item, "numId"), _value(item, "ilvl") or "0"
        if number in (None, "0"):
            return ""
        style = _value(_child(self._numbering, "num", "numId", number), "abstractNumId")
        levels = _child(self._numbering, "abstractNum", "abstractNumId", style)
        form = _child(levels, "lvl", "ilvl", level)
        if _value(form, "numFmt") != "decimal":
            return "• "
        self._items[number, level] += 1
        return f"{int(_value(form, 'start') or 1) + self._items[number, level] - 1}. "

    def _is_in_symbol_font(self, run: Element) -> bool:
        fonts = run.find("{*}rPr/{*}rFonts")
        has_text = run.find("{*}t") is not None
        return has_text and fonts is not None and attribute(fonts, "ascii") == "Symbol"

    def _symbol(self, character: str) -> str:
        if sign := _SYMBOL_FONT.get(chr(ord(character) & 0xFF)):
            return sign
        raise InputError(
            f"{self._name} has a sign from a symbol font that cannot be read. "
            "Type it with Insert > Equation, or save the document as a PDF."
        )


def _value(node: Element | None, name: str) -> str | None:
    child = None if node is None else node.find("{*}" + name)
    return None if child is None else attribute(child, "val")


def _child(node: Element | None, name: str, key: str, wanted: str | None) -> Element | None:
    children = [] if node is None else node.findall("{*}" + name)
    return next((child for child in children if attribute(child, key) == wanted), None)
