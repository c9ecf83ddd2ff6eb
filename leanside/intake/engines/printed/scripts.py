"""Lays a line out flat: its glyphs in reading order, with LaTeX where the layout was."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from leanside.intake.engines.blots import Blot, merged
from leanside.intake.engines.printed.lines import TextLine, fit_line
from leanside.intake.engines.printed.stacks import SCRIPT_SIZE, Node, Stack, is_dot


@dataclass(frozen=True, eq=False)
class Glyph:
    """The ink of one character, or of several that touch. Lengths are in its line's units."""

    parts: tuple[Blot, ...]
    blot: Blot
    unit: float
    bottom: float
    top: float
    gap: float  # to whatever is on its left
    depth: int  # how many scripts and stacks it is inside

    @property
    def width(self) -> float:
        return self.blot.box.width / self.unit

    @property
    def height(self) -> float:
        return self.top - self.bottom


_Cluster = list[Node]


def flatten(line: TextLine, depth: int = 0) -> Iterator[Glyph | str]:
    clusters = _clusters(line)
    levels = [_level(cluster, line) if depth < 4 else "" for cluster in clusters]
    levels[0] = ""
    _raise_commas(clusters, levels, line)
    right = None
    for is_script, grouped in groupby(
        zip(clusters, levels, strict=True), lambda pair: bool(pair[1])
    ):
        run = list(grouped)
        for sign in "_^" if is_script else "":
            if nodes := [node for cluster, level in run if level == sign for node in cluster]:
                yield from (
                    sign + "{",
                    *flatten(fit_line(nodes, line.unit * SCRIPT_SIZE), depth + 1),
                    "}",
                )
        for cluster, _ in run:
            left = min(node.box.left for node in cluster)
            if not is_script:
                yield from _base(
                    cluster, line, 0 if right is None else (left - right) / line.unit, depth
                )
            right = max(right or 0, *(node.box.right for node in cluster))


def _base(cluster: _Cluster, line: TextLine, gap: float, depth: int) -> Iterator[Glyph | str]:
    if isinstance(stack := cluster[0], Stack):
        yield from [" ", stack.command] if gap > 0.55 else [stack.command]
        for part in stack.parts:
            yield from (
                part.opening,
                *flatten(fit_line(part.nodes, line.unit * part.size), depth + 1),
                "}",
            )
        return
    parts = sorted((node for node in cluster if isinstance(node, Blot)), key=lambda b: b.box.y)
    accent = _accent(parts, line)
    parts = parts[1:] if accent else parts
    blot = merged(parts)
    glyph = Glyph(
        tuple(parts), blot, line.unit, *line.extent(blot.box), 0 if accent else gap, depth
    )
    if accent and gap > 0.55:
        yield " "
    yield from (accent + "{", glyph, "}") if accent else (glyph,)


def _accent(parts: list[Blot], line: TextLine) -> str:
    """An arrow, a bar or a hat over a letter."""
    mark = parts[0]
    if len(parts) < 2 or line.extent(mark.box)[0] < 1.0 or mark.box.width < 0.45 * line.unit:
        return ""
    if parts[-1].box.height < 0.8 * line.unit or mark.box.height > 0.65 * line.unit:
        return ""
    return r"\bar" if mark.is_bar else r"\vec" if mark.has_rule(0.3, 0.7) else r"\hat"


def _clusters(line: TextLine) -> list[_Cluster]:
    """Blots that make one character: the bars of =, the dot of i, but not a pair of scripts."""
    clusters: list[_Cluster] = []
    dots = [node for node in line.nodes if is_dot(node, line.unit)]
    for node in sorted((n for n in line.nodes if n not in dots), key=lambda node: node.box.left):
        home = next((c for c in reversed(clusters[-3:]) if _same_character(c, node, line)), None)
        if home:
            home.append(node)
        else:
            clusters.append([node])
    for dot in sorted(dots, key=lambda dot: -dot.box.top):
        homes = [(gap, c) for c in clusters if (gap := _dot_gap(dot, c, line)) is not None]
        if homes:
            min(homes, key=lambda home: home[0])[1].append(dot)
        elif dot.box.width * dot.box.height > (0.16 * line.unit) ** 2 or not clusters:
            clusters.append([dot])
    return sorted(clusters, key=lambda cluster: cluster[0].box.x)


def _same_character(cluster: _Cluster, node: Node, line: TextLine) -> bool:
    other = cluster[0]
    if isinstance(other, Stack) or isinstance(node, Stack):
        return False
    shared = other.box.shared_width(node.box)
    upper, lower = sorted((other, node), key=lambda blot: blot.box.y)
    if _accent([upper, lower], line) and abs(line.extent(lower.box)[0]) < 0.6:
        is_letter = line.extent(lower.box)[1] > 0.9
        return is_letter and shared > 0.45 * min(upper.box.width, lower.box.width)
    if shared < 0.75 * min(other.box.width, node.box.width):
        return False
    if shared > 0.8 * max(other.box.width, node.box.width) and lower.is_bar:
        return -upper.box.shared_height(lower.box) < 0.6 * line.unit or len(cluster) > 1
    return _level([other], line) == _level([node], line) and shared > 0.5 * max(
        other.box.width, node.box.width
    )


def _dot_gap(dot: Node, cluster: _Cluster, line: TextLine) -> float | None:
    """How far the dot is from the rest of an i, j, colon or exclamation mark, if this is one."""
    stem = cluster[0].box
    if (
        isinstance(cluster[0], Stack)
        or not stem.left - 1 <= dot.box.x <= stem.right + 0.2 * line.unit
    ):
        return None
    gap = -dot.box.shared_height(stem) / line.unit
    if dot.box.y > stem.y and stem.width > line.unit:
        return None
    return gap if 0 <= gap < 0.75 else None


def _level(cluster: _Cluster, line: TextLine) -> str:
    """ "^" for a superscript, "_" for a subscript, and "" for the rest."""
    if isinstance(stack := cluster[0], Stack):
        return (
            "^"
            if not stack.command.startswith((r"\sum", r"\prod"))
            and line.baseline(stack.box.x) - stack.axis > 1.1 * line.unit
            else ""
        )
    box = merged([node for node in cluster if isinstance(node, Blot)]).box
    bottom, top = line.extent(box)
    width = box.width / line.unit
    is_tick = len(cluster) == 1 and width < 0.55 and top - bottom < 0.85  # a comma or a quote
    if bottom > 0.33 and top > 1.17:
        return "" if is_tick else "^"
    if is_tick:
        return ""
    sunk = (bottom < -0.17 and top < 0.87) or top < 0.35 or (bottom < -0.6 and top < 0.95)
    return "_" if sunk else ""


def _raise_commas(clusters: list[_Cluster], levels: list[str], line: TextLine) -> None:
    """The comma in a subscript "i,j" hangs lower than one in the text."""
    for index in range(1, len(clusters) - 1):
        if not levels[index] and levels[index - 1] == levels[index + 1] == "_":
            levels[index] = "_" if line.extent(clusters[index][0].box)[1] < 0.05 else ""
