"""Signs that are surer told by their shape than by the network, which was trained on prose."""

import numpy as np

from leanside.intake.engines.blots import Blot, strokes
from leanside.intake.engines.printed.scripts import Glyph

_ONLY_SIZE_DIFFERS = "cosuvwxz"
_BLACKBOARD = {
    "Z": ("ℤ", 1),
    "N": ("ℕ", 1),
    "C": ("ℂ", 1),
    "S": ("𝕊", 1),
    "R": ("ℝ", 2),
    "Q": ("ℚ", 3),
}
"""Each doubled letter, and the fewest holes that its outline has."""


def known_sign(glyph: Glyph) -> str:
    """The sign that the glyph plainly is, or ""."""
    if len(glyph.parts) > 1:
        return _compound(glyph)
    blot, middle = glyph.blot, (glyph.bottom + glyph.top) / 2
    square = 0.75 < glyph.width / glyph.height < 1.3
    if blot.is_bar and glyph.height < 0.3:
        return "-" if glyph.width < 2 else "—"
    if blot.is_upright_bar and glyph.height > 1.85 and glyph.bottom < -0.2:
        return "|"
    if max(glyph.width, glyph.height) < 0.45:
        return "·" if 0.35 < middle < 0.85 else "." if 0 < middle < 0.25 else ""
    if glyph.height > 2.1 and glyph.height > 2.5 * glyph.width:
        return _angle_bracket(blot)
    if square and blot.fill > 0.7 and glyph.height > 0.8:
        return "∎" if blot.fill > 0.9 else "•" if blot.holes == 0 else ""
    if square and _is_frame(blot):
        return "∎"
    if square and glyph.bottom > 0.09 and glyph.height < 1 and blot.holes == 1 and not glyph.depth:
        return "∘"
    if glyph.width > 1.15 and glyph.height > 1.9:
        return _struck(blot)
    return _open_sign(glyph) if glyph.width > 1.1 and glyph.height > 1.1 else ""


def _angle_bracket(blot: Blot) -> str:
    """Two straight arms, where a parenthesis bulges."""
    across = blot.mask @ np.arange(blot.box.width) / blot.mask.sum(axis=1)
    from_middle = abs(np.linspace(-1, 1, blot.box.height))
    opening, point = np.polyfit(from_middle, across, 1)
    straight = np.std(across - point - opening * from_middle) < 0.04 * abs(opening)
    return ("⟨" if opening > 0 else "⟩") if straight and abs(opening) > blot.box.width / 2 else ""


def _is_frame(blot: Blot) -> bool:
    edges = (
        blot.mask[:2].any(axis=0),
        blot.mask[-2:].any(axis=0),
        blot.mask[:, :2].any(axis=1),
        blot.mask[:, -2:].any(axis=1),
    )
    return all(edge.mean() > 0.93 for edge in edges)


def _compound(glyph: Glyph) -> str:
    upper, *lower = glyph.parts
    if not all(part.is_bar for part in lower):
        return ""
    if upper.is_bar:
        return {1: "=", 2: "≡"}.get(len(lower), "")
    return (
        {"<": "≤", ">": "≥", "⊂": "⊆", "⊃": "⊇", "≻": "⪰"}.get(_wedge(upper), "")
        if len(lower) == 1
        else ""
    )


def _wedge(blot: Blot) -> str:
    """<, >, ⊂ or ⊃: two strokes that meet at one side, in a point or a curve."""
    if strokes(blot.column(0.5)) != 2 or strokes(blot.row(0.5)) != 1:
        return ""
    opens_right = blot.row(0.5).argmax() < blot.box.width / 3
    rounded = blot.column(0.5)[: blot.box.height // 8 + 1].any()
    arms = np.flatnonzero(blot.column(0.5))
    if not opens_right and arms[-1] - arms[0] < 0.45 * blot.box.height:
        return "≻"
    return ("⊂" if opens_right else "⊃") if rounded else ("<" if opens_right else ">")


def _struck(blot: Blot) -> str:
    """A relation with a slash through it. Only the strokes of the relation reach the sides."""
    rules = strokes(blot.mask.mean(axis=1) > 0.85)
    if blot.holes == 0 and rules in (2, 3) and not blot.has_rule(0, 0.12):
        return "≠" if rules == 2 else "≢"
    return "∉" if rules == 1 and blot.holes and strokes(blot.column(0.9)) >= 3 else ""


def _open_sign(glyph: Glyph) -> str:
    """∪, ∩ and ∈ have no serifs, and strokes of one thickness."""
    blot = glyph.blot
    if blot.holes or blot.fill > 0.33 or glyph.top > 1.47:
        return ""
    if glyph.bottom < -0.04 and strokes(blot.column(0.8)) == 3 and blot.has_rule(0.45, 0.55):
        return "∈"
    if strokes(blot.column(0.5)) == 1 and strokes(blot.row(0.5)) == 2 and glyph.top > 1.25:
        straight = (
            blot.mask[:, :3].any(axis=1).mean() > 0.6 and blot.mask[:, -3:].any(axis=1).mean() > 0.6
        )
        return ("∩" if blot.column(0.5).argmax() < blot.box.height / 4 else "∪") if straight else ""
    return ""


def _double_arrow(blot: Blot) -> str:
    """Only a head reaches the top."""
    top, half = blot.row(0.05), blot.box.width // 2
    heads = (bool(top[:half].any()), bool(top[half:].any()))
    return {(True, False): "⇐", (False, True): "⇒", (True, True): "⇔"}.get(heads, "")


def by_size(text: str, glyph: Glyph) -> str:
    """The network's reading of one glyph, corrected by its height and its outline."""
    if text.lower() in _ONLY_SIZE_DIFFERS:
        text = text.upper() if glyph.height > 1.3 else text.lower()
    elif text in "∈e" and glyph.height < 1.15 and not glyph.blot.holes and glyph.width < 0.9:
        text = "ε" if text == "∈" or strokes(glyph.blot.row(0.25)) == 1 else text
    elif (
        text in "1lIJ"
        and len(glyph.parts) == 2
        and glyph.parts[0].box.height < glyph.blot.box.height / 3
    ):
        text = "j" if text == "J" or glyph.height > 1.85 else "i"
    elif text in "⇒⇔":
        text = _double_arrow(glyph.blot) or text
    elif text in "pP" and not glyph.depth:
        text = "p" if glyph.bottom < -0.25 else "P"
    elif text in ",'" and not glyph.depth:
        text = "," if glyph.top < 0.6 else "'"
    elif text == "0" and glyph.top < 1.15 and not glyph.depth:
        text = "o"
    if text == "O" and glyph.width < 0.7 * glyph.height:
        return "0"
    doubled, holes = _BLACKBOARD.get(text, (text, 0))
    return doubled if holes and glyph.blot.holes >= holes else text
