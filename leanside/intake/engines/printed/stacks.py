"""Finds what is built upwards and downwards: fractions, roots, and sums with their limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from leanside.intake.engines.blots import Blot, strokes
from leanside.intake.transcript import Box

SCRIPT_SIZE = 0.72
AXIS = 0.57
"""How far above the baseline a minus sign is, in units."""


@dataclass(frozen=True, eq=False)
class Part:
    """What stands in one place of a stack, and the LaTeX that opens that place."""

    opening: str
    nodes: "Sequence[Node]"
    size: float  # relative to the text around the stack


@dataclass(frozen=True, eq=False)
class Stack:
    command: str
    parts: tuple[Part, ...]
    box: Box
    axis: float
    """The height on the page at which a minus sign beside it would be."""


Node = Blot | Stack


def find_stacks(blots: Sequence[Node], unit: float) -> list[Node]:
    """The widest are taken first, so that an outer stack claims the ones inside it."""
    nodes = list(blots)
    for blot in sorted(blots, key=lambda blot: -blot.box.width):
        if not isinstance(blot, Blot) or blot.box.width < 0.6 * unit or blot not in nodes:
            continue
        finder = _finder(blot, unit)
        if stack := (finder and finder(blot, nodes, unit)) or _fused_fraction(blot, nodes, unit):
            taken = {blot, *(node for part in stack.parts for node in part.nodes)}
            parts = (replace(p, nodes=find_stacks(p.nodes, unit * p.size)) for p in stack.parts)
            nodes = [node for node in nodes if node not in taken]
            nodes.append(replace(stack, parts=tuple(parts)))
    return nodes


def _fused_fraction(blot: Blot, nodes: list[Node], unit: float) -> Stack | None:
    """In running text a bracket or a descender often touches the bar."""
    if blot.box.width < 1.65 * unit or not (cut := blot.cut_at_rule()):
        return None
    bar, pieces = cut
    near = [n for n in nodes if n is not blot and n.box.shared_height(bar.box) > -2.5 * unit]
    stack = _fraction(bar, [*near, *pieces], unit) if bar.box.height < 0.3 * unit else None
    if stack is None or stack.parts[0].size == 1:
        return None
    held = {node for part in stack.parts for node in part.nodes}
    return stack if held > set(pieces) else None


def _finder(blot: Blot, unit: float) -> Callable[[Blot, list[Node], float], Stack | None] | None:
    box = blot.box
    if blot.is_bar and box.height < 0.35 * unit:
        return _fraction
    if box.height < 1.5 * unit or box.width < 1.5 * unit:
        return None
    roof = blot.mask[: max(box.height // 8, 2), -box.width // 4 :].any(axis=0)
    if (
        blot.fill < 0.25
        and roof.all()
        and not blot.mask[box.height // 4 :, -box.width // 5 :].any()
    ):
        return _root
    return _operator if box.height > 2.05 * unit and 0.7 < box.width / box.height < 1.25 else None


def _stack(command: str, sign: Blot, axis: float, *parts: Part) -> Stack:
    filled = tuple(part for part in parts if part.nodes)
    box = Box.around([sign.box, *(node.box for part in filled for node in part.nodes)])
    return Stack(command, filled, box, axis)


def _fraction(bar: Blot, nodes: list[Node], unit: float) -> Stack | None:
    slack = 0.25 * unit
    near = [n for n in nodes if n is not bar and n.box.shared_width(bar.box) > n.box.width / 2]
    if any(0 <= bar.box.top - n.box.bottom < 0.22 * unit for n in near):
        # Set so tight, it is in running text, where the lines above and below come close.
        near = [n for n in near if abs(n.box.y - bar.box.y) < 1.65 * unit]
    above = _pile([n for n in near if n.box.bottom <= bar.box.y], bar.box, 1.3 * unit, unit)
    below = _pile([n for n in near if n.box.top >= bar.box.y], bar.box, 1.4 * unit, unit)
    if not above or not below or any(_belongs_to_sign(side, bar, unit) for side in (above, below)):
        return None
    top, bottom = (Box.around(node.box for node in side) for side in (above, below))
    widest = max(top.width, bottom.width)
    centred = all(abs(side.x - bar.box.x) < 1.3 * slack for side in (top, bottom))
    if not centred or not -slack < bar.box.width - widest < 0.9 * unit:
        return None
    size = 1.0 if bottom.bottom - top.top > 3.75 * unit else SCRIPT_SIZE
    return _stack(r"\frac", bar, bar.box.y, Part("{", above, size), Part("{", below, size))


def _belongs_to_sign(side: list[Node], bar: Blot, unit: float) -> bool:
    """Whether this is the rest of an =, ≤, ⊆ or ±, and no numerator or denominator."""
    nearest = min(side, key=lambda node: abs(node.box.y - bar.box.y))
    if not isinstance(nearest, Blot) or abs(nearest.box.width - bar.box.width) > 0.15 * unit:
        return False
    return nearest.is_bar or (nearest.box.width > 1.1 * unit and strokes(nearest.column(0.5)) == 2)


def _pile(candidates: list[Node], sign: Box, reach: float, unit: float) -> list[Node]:
    """The candidate nearest to the sign, with all that are on a level with it."""
    nearest = max(candidates, key=lambda node: node.box.shared_height(sign), default=None)
    if nearest is None or nearest.box.shared_height(sign) < -reach:
        return []
    pile = [nearest]
    for member in pile:  # which grows
        pile += [node for node in candidates if node not in pile and _joins(node, member, unit)]
    return pile


def _joins(node: Node, member: Node, unit: float) -> bool:
    """Level with it, or its dot, or on the other side of an inner bar."""
    gap = -node.box.shared_height(member.box) / unit
    loose = any(is_dot(n, unit) or (isinstance(n, Blot) and n.is_bar) for n in (node, member))
    return gap < 0 or (loose and gap < 0.4 and node.box.shared_width(member.box) > 0)


def is_dot(node: Node, unit: float) -> bool:
    return max(node.box.width, node.box.height) < 0.42 * unit


def _root(sign: Blot, nodes: list[Node], unit: float) -> Stack | None:
    box = sign.box
    inside = [
        n
        for n in nodes
        if n is not sign and box.left < n.box.x < box.right and box.top < n.box.y < box.bottom
    ]
    roof_start = box.left + int(sign.mask[: max(box.height // 12, 2)].any(axis=0).argmax())
    if not inside or any(node.box.x < roof_start for node in inside):
        return None  # a cube root is left in pieces, which will not pass for a square root
    size = 1.0 if box.height > 1.95 * unit else SCRIPT_SIZE
    main = max(inside, key=lambda node: node.box.width * min(node.box.height, 1.5 * unit))
    axis = main.box.y if main.box.height > 2 * unit else main.box.bottom - AXIS * unit * size
    return _stack(r"\sqrt", sign, axis, Part("{", inside, size))


def _operator(sign: Blot, nodes: list[Node], unit: float) -> Stack | None:
    if not sign.has_rule(0, 0.1):
        return None
    middle = strokes(sign.row(0.5))
    if middle == 1 and sign.has_rule(0.9, 1) and not sign.row(0.5)[: sign.box.width // 4].any():
        command = r"\sum"
    elif middle == 2 and strokes(sign.column(0.5)) == 1:
        command = r"\prod"
    else:
        return None
    if sign.box.height < 2.7 * unit:  # in running text, its limits are ordinary scripts
        return _stack(command, sign, sign.box.y)
    near = [
        n for n in nodes if n.box.shared_width(sign.box) > -1.2 * unit and n.box.height < 1.8 * unit
    ]
    above = _pile([n for n in near if n.box.bottom <= sign.box.top], sign.box, 0.8 * unit, unit)
    below = _pile([n for n in near if n.box.top >= sign.box.bottom], sign.box, 0.8 * unit, unit)
    limits = (
        Part("_{", _centred(below, sign.box), SCRIPT_SIZE),
        Part("^{", _centred(above, sign.box), SCRIPT_SIZE),
    )
    return _stack(command, sign, sign.box.y, *limits)


def _centred(limit: list[Node], sign: Box) -> list[Node]:
    """A limit reaches as far to the left as to the right. The rest is a neighbour's."""
    if not limit:
        return []
    box = Box.around(node.box for node in limit)
    reach = min(sign.x - box.left, box.right - sign.x)
    return [node for node in limit if abs(node.box.x - sign.x) <= max(reach, sign.width / 2)]
