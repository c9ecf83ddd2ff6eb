"""Measure the logic course on public data.

    python bench/logic.py FOLDER [equivalences] [translations] [entailments] [proofwriter]

FOLDER holds the four .jsonl files of those names. The exit status is 1 if a target is missed.
"""

import json
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from logic_variants import holds, mistakes, rewrites, surely_differ

from leanside import logic
from leanside.lean import Pool
from leanside.settings import Settings

LABELS = {"follows": "True", "fails": "False", "open": "Unknown"}


def report(label, count, total, needed=None):
    print(f"  {label}: {count} of {total}", flush=True)
    return count >= (total if needed is None else needed)


def valid(premise, target, steps, pool=None):
    lines = [premise, *(step.statement for step in steps)]
    checks = [
        logic.check_step(line, step.rule, step.statement, pool)
        for line, step in zip(lines, steps, strict=False)
    ]
    arrives = logic.read_proposition(lines[-1]) == logic.read_proposition(target)
    return arrives and all(c.outcome == "right" and (c.confirmed or not pool) for c in checks)


def equivalences(rows, pool):
    seconds, processor = [], []

    def timed_plan(line, target):
        start, used = time.perf_counter(), time.process_time()
        found = logic.hint(line, target)
        seconds.append(time.perf_counter() - start)
        processor.append(time.process_time() - used)
        return found.plan if found else ()

    plans = [timed_plan(row["premise"], row["target"]) for row in rows]
    solved = [valid(r["premise"], r["target"], p, pool) for r, p in zip(rows, plans, strict=True)]
    checks = [
        logic.check_step(before["statement"], step["rule"], step["statement"], pool)
        for row in rows
        for before, step in pairwise(row["solution"])
    ]
    # As in LogicLearner's evaluation: 198 questions of 3 steps and 66 of 10.
    made = [logic.generate(seed, d) for d, count in ((3, 198), (10, 66)) for seed in range(count)]
    made_plans = [timed_plan(each.premise, each.target) for each in made]
    made_solved = [valid(q.premise, q.target, p) for q, p in zip(made, made_plans, strict=True)]
    steps = sum(map(len, plans))
    print(f"  steps in our solutions: {steps}; in the bank's: {len(checks)}")
    print(f"  steps for the generated: {sum(map(len, made_plans))}; to make them: {198 * 3 + 660}")
    for label, times in (("clock", seconds), ("processor", processor)):
        times.sort()
        median, high = times[len(times) // 2], times[int(len(times) * 0.95)]
        print(f"  hint, {label}: median {median:.3f} s, 95th {high:.3f} s, most {times[-1]:.3f} s")
    accepted = sum(check.outcome == "right" and check.confirmed for check in checks)
    return [
        report("solved, each step confirmed by Lean", sum(solved), len(rows)),
        report("bank steps accepted and confirmed", accepted, len(checks)),
        report("generated questions solved", sum(made_solved), len(made)),
        steps <= len(checks),
        seconds[int(len(seconds) * 0.95)] <= 1,
    ]


def translations(rows, pool):
    counts = Counter()
    for row in rows:
        gold, random = logic.read_formula(row["gold"]), Random(row["id"])
        for answer in rewrites(gold):
            judged = logic.judge(str(answer), row["gold"], key=row.get("key"), pool=pool)
            counts.update(rewrites=1, correct=judged.status == "correct", proved=judged.confirmed)
        for kind, answer in mistakes(gold, random):
            judged = logic.judge(str(answer), row["gold"], key=row.get("key"), pool=pool)
            if judged.status == "correct" and not surely_differ(gold, answer, random):
                counts.update(harmless=1, harmless_proved=judged.confirmed)
                continue
            world = judged.difference and judged.difference.situation
            shown = bool(world) and holds(gold, world) != holds(answer, world)
            counts.update(seeded=1, shown=shown, checked=judged.confirmed)
            counts.update(named=judged.mistake == kind)
    report("rewrites confirmed by Lean", counts["proved"], counts["rewrites"])
    report("edits that keep the meaning, confirmed", counts["harmless_proved"], counts["harmless"])
    report("situations confirmed by Lean", counts["checked"], counts["seeded"])
    report("mistakes named as they were seeded", counts["named"], counts["seeded"])
    return [
        report("rewrites correct", counts["correct"], counts["rewrites"]),
        report("mistakes incorrect, with a true situation", counts["shown"], counts["seeded"]),
    ]


def verdicts(rows, results, needed=None):
    right = 0
    for row, result in zip(rows, results, strict=True):
        if LABELS.get(result.verdict) == row["label"].replace("Uncertain", "Unknown"):
            right += 1
        else:
            print(f"  {row['id']}: {result.verdict}, labelled {row['label']}")
    report("confirmed by Lean", sum(result.confirmed for result in results), len(rows))
    return [report("agree with the label", right, len(rows), needed)]


def entailments(rows, pool):
    results = [logic.entails(r["premises_fol"], r["conclusion_fol"], pool=pool) for r in rows]
    return verdicts(rows, results)


def proofwriter(rows, pool):
    found = [logic.extend(row["context"], row["question"], pool=pool, limit=3) for row in rows]
    facts = [fact for each in found for fact in each.derived]
    report("passages read whole", sum(not each.unread for each in found), len(rows))
    report("first three derived facts confirmed", sum(fact.confirmed for fact in facts), len(facts))
    return verdicts(rows, [each.conclusion for each in found], needed=0.95 * len(rows))


def main():
    parts = {each.__name__: each for each in (equivalences, translations, entailments, proofwriter)}
    if len(sys.argv) < 2 or not parts.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    met = []
    with Pool(Settings(cache=False)) as pool:
        for name in sys.argv[2:] or parts:
            print(name)
            lines = (Path(sys.argv[1]) / f"{name}.jsonl").read_text("utf-8").splitlines()
            met += parts[name]([json.loads(line) for line in lines], pool)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
