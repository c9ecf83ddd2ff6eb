"""Rewrites and mistakes of a formula, and an evaluator, that share no logic with the judge."""

from leanside.logic.formula import Formula, names, symbols, term
from leanside.logic.situations import random_situation

DUAL = {"∧": "∨", "∨": "∧", "∀": "∃", "∃": "∀"}


def holds(formula, situation):
    """Compile the formula to a Python expression and run it. Typed names go in only as strings."""

    def code(node, bound):
        op, parts, name = node
        if op in "∀∃":
            variable = f"v{len(bound)}"
            body = code(parts[0], [*bound, name])
            return f"{'all' if op == '∀' else 'any'}({body} for {variable} in things)"
        inner = [code(part, bound) for part in parts]
        if op == "term":
            places = [index for index, each in enumerate(bound) if each == name]
            return f"v{places[-1]}" if places else f"names[{name!r}]"
        if op == "atom":
            return f"(({''.join(f'{each},' for each in inner)}) in predicates[{name!r}])"
        if op == "¬":
            return f"(not {inner[0]})"
        joint = {"∧": "and", "∨": "or", "→": "<=", "↔": "==", "=": "==", "⊕": "!="}[op]
        return f"({f' {joint} '.join(inner)})"

    return eval(
        code(formula, []), situation.model_dump() | {"things": range(1, situation.size + 1)}
    )


def surely_differ(first, second, random):
    worlds = (random_situation(symbols(first, second), n, random) for n in (1, 2, 3, 4) * 50)
    return any(holds(first, world) != holds(second, world) for world in worlds)


def no(formula):
    return Formula("¬", (formula,))


def rewrites(gold):
    """Three equivalent formulas, each changed throughout."""

    def dualised(node):
        op, parts, name = node.with_parts(map(dualised, node.parts))
        if op in DUAL:
            return no(Formula(DUAL[op], tuple(map(no, parts)), name))
        return Formula("∨", (no(parts[0]), parts[1])) if op == "→" else Formula(op, parts, name)

    def turned(node, bound=()):
        if node.op in "∀∃":
            return Formula(node.op, (turned(node.parts[0], (*bound, node.name)),), f"{node.name}1")
        op, parts, name = node.with_parts(turned(part, bound) for part in node.parts)
        if op == "→":
            return Formula(op, (no(parts[1]), no(parts[0])))
        if op == "term" and name in bound:
            return term(f"{name}1")
        return Formula(op, parts if op in ("atom", "term") else parts[::-1], name)

    def pushed(node, true=True):
        op, parts, name = node
        if op == "¬":
            return pushed(parts[0], not true)
        if op == "→":
            return pushed(Formula("∨", (no(parts[0]), parts[1])), true)
        if op in "↔⊕":
            both_ways = Formula("∧", (Formula("→", parts), Formula("→", parts[::-1])))
            return pushed(both_ways, true == (op == "↔"))
        if op in DUAL:
            return Formula(op if true else DUAL[op], tuple(pushed(p, true) for p in parts), name)
        return node if true else no(node)

    return [dualised(gold), turned(gold), no(pushed(gold, False))]


def mistakes(gold, random):
    """One seeded edit of each kind that the formula allows."""
    constants = names(gold)

    def local(node):
        op, parts, name = node
        if op == "→":
            yield "conditional-reversed", Formula(op, parts[::-1])
        if op == "↔":
            yield "conditional-for-biconditional", Formula("→", parts)
        if op in "∧∨→⊕":
            yield "connective", Formula("∨" if op in "∧⊕" else "∧", parts)
        if op in "∀∃":
            yield "quantifier", Formula(DUAL[op], parts, name)
        if op in "∀∃¬" and parts[0].op in "∀∃¬" and parts[0].op != op:
            yield "scope", parts[0].with_parts([node.with_parts(parts[0].parts)])
        if op == "atom":
            yield "negation", no(node)
        if op == "atom" and parts != parts[::-1]:
            yield "argument-order", Formula(op, parts[::-1], name)
        if op == "term" and name in constants:
            yield "constant", term(random.choice([*(c for c in constants if c != name), "other"]))

    def everywhere(node):
        yield from local(node)
        for index, part in enumerate(node.parts):
            yield from ((kind, node.with_part(index, new)) for kind, new in everywhere(part))

    found = list(everywhere(gold))
    random.shuffle(found)
    return dict(found).items()
