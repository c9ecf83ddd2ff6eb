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

# How many formulas to look at: before giving up, and in all once there is a proof to improve on.
BUDGET = 12_000
POLISH = 2_500

# What a formula's distance from the other end is guessed to be, in steps.
PER_STRANGE_NODE = 0.5
PER_NODE = 0.25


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

    def __init__(self, start: Formula, goal: Formula, shape: Shapes) -> None:
        self.shape = shape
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
            strange = self.shape(formula) not in self.familiar
            distance = PER_NODE + PER_STRANGE_NODE * strange
            distance += sum(map(self.distance, formula.parts))
            self.distances[formula] = distance
        return distance

    def smallest(self) -> Node:
        return min(self.by_shape.values(), key=lambda node: (size(node.formula), node.steps))


class Search:
    def __init__(self, start: Formula, goal: Formula) -> None:
        self.goal = goal
        self.shape = Shapes()
        self.forward = _Half(start, goal, self.shape)
        self.backward = _Half(goal, start, self.shape)
        self.best: list[Move] | None = None
        self._moves: dict[Formula, list[Move]] = {}
        self._meet(self.forward.reached[start], self.forward)

    def run(self) -> list[Move] | None:
        spent, budget = 0, BUDGET
        while spent < budget and (halves := [h for h in (self.forward, self.backward) if h.queue]):
            half = min(halves, key=lambda each: each.added)
            _, _, node = heapq.heappop(half.queue)
            if self.best is not None:
                budget = min(budget, max(POLISH, spent + POLISH // 2))
                if node.steps + 1 >= len(self.best):
                    continue
            for law, result in self._moves_from(node.formula):
                spent += 1
                child = Node(result, node.steps + 1, law, node)
                if half.add(child):
                    self._meet(child, half)
        return self.best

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
