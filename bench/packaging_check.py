"""Install LeanSide as users do, and check a proof with it from outside the checkout.

    python bench/packaging_check.py

It tries a wheel built from the working tree, then `pip install` of the last commit by its git URL.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def check_demo(programs: Path, folder: Path) -> None:
    for name, status, verdict in (("right", 0, "complete"), ("wrong", 1, "flawed")):
        proof = shutil.copy(CHECKOUT / "bench/demo" / f"{name}.tex", folder)
        command = [programs / "leanside", "check", "frobenius-homogeneous", proof, "--json"]
        run = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE)
        if run.returncode != status or json.loads(run.stdout)["verdict"] != verdict:
            sys.exit(f"The {name} proof ended with status {run.returncode}: {run.stdout.decode()}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv/bin"

        def pip(*arguments: str | Path) -> None:
            quiet = ["--quiet", "--disable-pip-version-check"]
            subprocess.run([programs / "pip", *arguments, *quiet], cwd=folder, check=True)

        pip("wheel", "--no-deps", CHECKOUT)
        (wheel,) = folder.glob("leanside-*.whl")
        for label, source in {"wheel": wheel, "git URL": f"git+{CHECKOUT.as_uri()}"}.items():
            pip("install", source)
            check_demo(programs, folder)
            pip("uninstall", "--yes", "leanside")
            print(f"{label}: ok")


if __name__ == "__main__":
    main()
