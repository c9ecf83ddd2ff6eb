"""Character error rate and seconds a page, for each engine, on folders of pages.

    python bench/ocr.py FOLDER...

Each image has its true text beside it in a .txt file, whose lines that start with # are notes.
Both texts are put in one spelling, without white space, before they are compared. A lost exponent
counts: `n2` is one error against `n^2`. Times leave out loading the networks.
The vision engine is measured too if LEANSIDE_MODEL names a model.
"""

import argparse
import re
import time
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pytesseract
from rapidfuzz.distance import Levenshtein
from rapidocr import RapidOCR

from leanside import InputError, Settings
from leanside.intake.choosing import transcribed
from leanside.intake.engines import EngineName
from leanside.intake.pages.networks import threads
from leanside.notation.scan import symbols

IMAGES = {".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff"}
SAME = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "′": "'", "∣": "|", "‖": "||"})


def one_spelling(text: str) -> str:
    def sign(command: re.Match[str]) -> str:
        _, known = symbols.SIGNS.get(command[0], (None, command[0][1:]))
        return symbols.GREEK.get(known, known)

    for mark, table in (("^", symbols.SUPERSCRIPTS), ("_", symbols.SUBSCRIPTS)):
        text = re.sub(f"[{''.join(table)}]+", rf"{mark}\g<0>", text)
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2", text)
    text = re.sub(r"\\mathbb\{(\w)\}", r"\1", text)
    text = re.sub(r"([\^_])\{([^{}]*)\}", r"\1\2", text)
    text = re.sub(r"\\[A-Za-z]+", sign, text).replace("⋯", "…").replace("···", "…")
    return re.sub(r"[\s$\\]", "", unicodedata.normalize("NFKC", text).translate(SAME))


@cache
def rapidocr() -> RapidOCR:
    options = {"EngineConfig.onnxruntime.intra_op_num_threads": threads()}
    return RapidOCR(params=options | {"Global.log_level": "critical", "Global.use_cls": False})


def plain_rapidocr(image: Path) -> str:
    """At its best: with no turning of lines, and with its boxes sorted into rows."""
    result = rapidocr()(image)
    found = zip(result.boxes, result.txts, strict=True) if result.txts else ()
    rows: list[list] = []
    for box, text in sorted(found, key=lambda pair: pair[0][:, 1].mean()):
        middle, height = box[:, 1].mean(), box[3, 1] - box[0, 1]
        if not rows or middle - rows[-1][0][1] > height / 2:
            rows.append([])
        rows[-1].append((box[0, 0], middle, text))
    return "\n".join(" ".join(text for _, _, text in sorted(row)) for row in rows)


def ours(engine: str) -> Callable[[Path], str]:
    def read(image: Path) -> str:
        try:
            return transcribed([image], "", Settings(), EngineName(engine)).text
        except InputError:
            return ""

    return read


READERS = {
    "LeanSide, rapidocr (default)": ours("rapidocr"),
    "LeanSide, tesseract": ours("tesseract"),
    "plain rapidocr": plain_rapidocr,
    "plain Tesseract": lambda image: pytesseract.image_to_string(str(image)),
}
if Settings().model:
    READERS["LeanSide, vision"] = ours("vision")


def truth(image: Path) -> str:
    lines = image.with_suffix(".txt").read_text("utf-8").splitlines()
    return one_spelling("\n".join(line for line in lines if not line.startswith("#")))


def measure(read: Callable[[Path], str], images: list[Path]) -> str:
    started = time.perf_counter()
    texts = [read(image) for image in images]
    seconds = (time.perf_counter() - started) / len(images)
    pairs = [(one_spelling(text), truth(image)) for text, image in zip(texts, images, strict=True)]
    rate = sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(true) for _, true in pairs)
    return f"{rate:6.1%} wrong {seconds:5.1f} s a page"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    pages = {
        folder: sorted(file for file in folder.iterdir() if file.suffix.lower() in IMAGES)
        for folder in parser.parse_args().folders
    }
    if not all(pages.values()):
        parser.error("every folder must hold an image")
    for read in (READERS["LeanSide, rapidocr (default)"], plain_rapidocr):
        read(next(iter(pages.values()))[0])
    for folder, images in pages.items():
        print(f"{folder.name}: {len(images)} pages")
        for name, read in READERS.items():
            print(f"  {name:30} {measure(read, images)}", flush=True)


if __name__ == "__main__":
    main()
