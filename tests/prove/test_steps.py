"""Every `.steps` file under this folder, against real Lean. `steps.py` describes the format."""

from pathlib import Path

import pytest

from leanside.prove import Prover
from tests.prove.steps import fault, read_steps

FOLDER = Path(__file__).parent
STEPS = [
    pytest.param(step, id=f"{path.stem}-{number}")
    for path in sorted([*FOLDER.glob("*.steps"), *FOLDER.glob("discrete/*.steps")])
    for number, step in enumerate(read_steps(path), start=1)
]


@pytest.mark.parametrize("step", STEPS)
def test_step(step, pool):
    assert fault(step, Prover(pool).prove(step.goal)) is None, step.line
