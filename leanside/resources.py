"""Where the data folders are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path
from typing import Literal

DataFolder = Literal["lean_project", "lemma_library", "problems", "prompts"]

_PACKAGE = Path(__file__).resolve().parent


def data_folder(name: DataFolder) -> Path:
    packaged = _PACKAGE / "data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent) / name
