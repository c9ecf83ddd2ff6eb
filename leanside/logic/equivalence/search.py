"""Best-first search for a short proof, from both ends at once.

The two halves meet when they reach rearrangements of one formula, so neither spends its budget on
reordering. The budget counts formulas, never seconds: a question always gets the same proof.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from leanside.logic.equivalence.arranging import Shapes, alignments, rearrange
from leanside.logic.equivalence.laws import REWRITES, Law, Move
from leanside.logic.formula import Formula, size, walk


class Strategy(NamedTuple):
    """A budget of formulas to look at, and a guess at the steps that each node will cost.

    Every node costs something, so both halves make for the simplest form. One that the other end
    lacks is strange, and costs more.
    """

    budget: int
    per_node: float
    per_strange_node: float
    per_arrow: float
    per_negated_node: float


# The bold search finds a proof of nearly anything; the careful one then looks for a shorter.
BOLD = Strategy(12_000, per_node=1.1, per_strange_node=0.3, per_arrow=2, per_negated_node=0.5)
CAREFUL = Strategy(4_000, per_node=0.25, per_strange_node=0.5, per_arrow=0, per_negated_node=0)

# How many more formulas to look at once there is a proof to improve on.
POLISH = 1_500


class Node(NamedTuple):
    formula: Formula
    steps: int = 0
    law: Law | None = None
    parent: "Node | None" = None

    def path(self) -> list[Move]:
        if self.parent is None or self.law is None:
            return []
        return [*self.parent.path(), Move(self.law, self.formula)]


def backwards(start: Formula, moves: list[Move]) -> list[Move]:
    """The same proof, from its last line to `start`."""
    lines = [start, *(move.result for move in moves)]
    return [Move(move.law, line) for move, line in zip(moves, lines, strict=False)][::-1]


class _Half:
    """The formulas reached from one end."""

    def __init__(self, start: Formula, goal: Formula, shape: Shapes, strategy: Strategy) -> None:
        self.shape = shape
        self.strategy = strategy
        self.familiar = set(map(shape, walk(goal)))
        self.distances: dict[Formula, float] = {}
        root = Node(start)
        self.reached = {start: root}
        self.by_shape = {shape(start): root}
        self.queue = [(0.0, 0, root)]
        self.added = 0

    def add(self, node: Node) -> bool:
        known = self.reached.get(node.formula)
        if known and known.steps <= node.steps:
            return False
        self.reached[node.formula] = node
        self.added += 1
        rival = self.by_shape.setdefault(self.shape(node.formula), node)
        if node.steps < rival.steps:
            self.by_shape[self.shape(node.formula)] = node
        # A rearrangement of what is known seldom leads anywhere new, unless that was its purpose.
        repeated = rival is not node and node.law not in (Law.ASSOCIATIVITY, Law.COMMUTATIVITY)
        priority = node.steps + self.distance(node.formula) + 2 * repeated
        heapq.heappush(self.queue, (priority, self.added, node))
        return True

    def distance(self, formula: Formula) -> float:
        distance = self.distances.get(formula)
        if distance is None:
            distance = self.distances[formula] = self._guess(formula)
        return distance

    def _guess(self, formula: Formula) -> float:
        op, parts, _ = formula
        _, per_node, per_strange_node, per_arrow, per_negated_node = self.strategy
        if op in ("⊤", "⊥"):
            return 0
        inside = sum(map(self.distance, parts))
        if self.shape(formula) in self.familiar or (op == "¬" and not parts[0].parts):
            return per_node + inside
        own = per_node + per_strange_node + inside
        if op in ("↔", "⊕"):
            return 2 * (own + per_arrow)
        return own + per_arrow * (op == "→") + per_negated_node * inside * (op == "¬")

    def smallest(self) -> Node:
        return min(self.by_shape.values(), key=lambda node: (size(node.formula), node.steps))


class Search:
    def __init__(self, start: Formula, goal: Formula) -> None:
        self.start, self.goal = start, goal
        self.shape = Shapes()
        self.best: list[Move] | None = None
        self._moves: dict[Formula, list[Move]] = {}

    def run(self) -> list[Move] | None:
        self._explore(BOLD)
        if self.best is not None and len(self.best) > 2:
            self._explore(CAREFUL)
        return self.best

    def _explore(self, strategy: Strategy) -> None:
        self.forward = _Half(self.start, self.goal, self.shape, strategy)
        self.backward = _Half(self.goal, self.start, self.shape, strategy)
        earlier, spent, budget = self.best, 0, strategy.budget
        self._meet(self.forward.reached[self.start], self.forward)
        while spent < budget and (halves := [h for h in (self.forward, self.backward) if h.queue]):
            half = min(halves, key=lambda each: each.added)
            _, _, node = heapq.heappop(half.queue)
            if self.best is not earlier:
                budget = min(budget, spent + POLISH)
            if self.best is not None and node.steps + 1 >= len(self.best):
                continue
            for law, result in self._moves_from(node.formula):
                spent += 1
                child = Node(result, node.steps + 1, law, node)
                if half.add(child):
                    self._meet(child, half)

    def _meet(self, node: Node, half: _Half) -> None:
        other = self.backward if half is self.forward else self.forward
        alike = other.by_shape.get(self.shape(node.formula))
        if alike is None:
            return
        for match in (other.reached.get(node.formula), alike):
            if match and (self.best is None or node.steps + match.steps < len(self.best)):
                near, far = (node, match) if half is self.forward else (match, node)
                bridge = rearrange(near.formula, far.formula, self.shape)
                proof = [*near.path(), *bridge, *backwards(self.goal, far.path())]
                if self.best is None or len(proof) < len(self.best):
                    self.best = proof

    def _moves_from(self, formula: Formula) -> list[Move]:
        moves = self._moves.get(formula)
        if moves is None:
            moves = self._moves[formula] = list(self._new_moves(formula)) if formula.parts else []
        return moves

    def _new_moves(self, formula: Formula) -> Iterator[Move]:
        for law, rewrite in REWRITES:
            for result in rewrite(formula):
                yield Move(law, result)
        yield from alignments(formula, self.shape)
        for index, part in enumerate(formula.parts):
            for law, result in self._moves_from(part):
                yield Move(law, formula.with_part(index, result))
