"""Photos and PDFs. The samples are ODD and LAYOUT below, set by pdflatex."""

import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps

from leanside.errors import InputError, SetupError
from leanside.intake import Upload, page_images, split_pdf, transcribe
from leanside.intake.engines import choose_engine, handwritten
from leanside.intake.engines.lexicon import mend_words
from leanside.intake.engines.ranking import Ranking, problem_symbols
from leanside.intake.engines.spelling import Piece
from leanside.intake.pages.flow import reflow
from leanside.intake.pages.images import Scan
from leanside.intake.pages.networks import Odds, alphabet
from leanside.intake.pages.sheet import prepare
from leanside.intake.transcript import Box, Row

SAMPLES = Path(__file__).parent / "samples"
ODD = r"""Since $n$ is odd, $n = 2k+1$ for some $k \in \mathbb{Z}$. Then
\[ n^2 = 4k^2 + 4k + 1 = 2(2k^2+2k) + 1. \] So $n^2$ is odd."""
LAYOUT = r"""Let $x_1 \ne 0$ and $A \subseteq B \cap C$. Then we have
\[ \sum_{i=1}^{n} x_i^2 \le \frac{a^{k+1} - 1}{\sqrt{b}} \]
and so $\|x\|_2 \ge \frac{1}{2}$, where $a \equiv b \pmod{m}$."""

PAGE = Image.open(SAMPLES / "odd.png").convert("RGB")
BLANK = Image.new("RGB", PAGE.size, "white")


def saved(image, kind="PNG", **options):
    image.copy().save(data := io.BytesIO(), kind, **options)
    return Upload(f"p.{kind.lower()}", data.getvalue())


def photographed(image):
    """On ruled paper, askew, in a shadow, and with a sensor's noise."""
    ruled = np.array(image.resize((image.width * 3 // 2, image.height * 3 // 2), Image.BICUBIC))
    for row in range(30, len(ruled), 85):
        ruled[row : row + 2] = np.minimum(ruled[row : row + 2], (150, 170, 220))
    askew = np.array(Image.fromarray(ruled).rotate(4, Image.BICUBIC, True, fillcolor="white"))
    light = np.linspace(0.95, 0.5, askew.shape[1])[:, None]
    noise = np.random.default_rng(0).normal(0, 3, askew.shape)
    return Image.fromarray((askew * light + noise).clip(0, 255).astype(np.uint8))


def with_location(image):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "SecretCamera"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (41.0, 48.0, 0.0)
    return saved(image.rotate(90, expand=True), "JPEG", exif=exif, comment="SecretPlace")


def transparent(image):
    ink = Image.new("RGBA", image.size)
    ink.putalpha(ImageOps.invert(image.convert("L")))
    return ink


FORMS = {
    "png": lambda: SAMPLES / "odd.png",
    "heic": lambda: SAMPLES / "odd.heic",
    "webp": lambda: saved(PAGE, "WEBP"),
    "sixteen bits": lambda: saved(Image.fromarray(np.uint16(PAGE.convert("L")) * 257), "TIFF"),
    "scanned pdf": lambda: saved(PAGE, "PDF", resolution=220),
    "exif": lambda: with_location(PAGE),
    "sideways": lambda: saved(PAGE.rotate(90, expand=True)),
    "upside down": lambda: saved(PAGE.rotate(180)),
    "dark mode": lambda: saved(ImageOps.invert(PAGE)),
    "transparent": lambda: saved(transparent(PAGE)),
    "photo": lambda: saved(photographed(PAGE).rotate(270, expand=True), "JPEG", quality=85),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_page_reads_the_same(meaning, form):
    transcript = transcribe([FORMS[form]()])
    assert meaning(transcript.text) == meaning(ODD)
    assert transcript.needs_confirming
    assert transcript.pages[0].width > transcript.pages[0].height


@pytest.mark.parametrize("name", ["layout.png", "layout.pdf"])
def test_scripts_fractions_roots_and_limits(meaning, name):
    assert meaning(transcribe([SAMPLES / name]).text) == meaning(LAYOUT)


def test_a_problem_does_not_change_what_is_plainly_written(meaning):
    statement = "Show that $m^3 = 4K^3 - 7$."
    assert meaning(transcribe([SAMPLES / "odd.png"], statement=statement).text) == meaning(ODD)


def test_the_problem_settles_a_near_tie_and_it_stays_doubtful():
    slices = np.zeros((1, len(alphabet())), np.float32)
    slices[0, [alphabet().index("a"), alphabet().index("α")]] = 0.55, 0.45
    for statement, expected in {"": ("a", ("α",)), r"$\alpha > 0$": ("α", ("a",))}.items():
        (sighting,) = Ranking(Odds(slices, 8), problem_symbols(statement)).sightings()
        assert (sighting.piece().text, sighting.piece().alternatives) == expected


def test_the_reader_of_handwriting_finds_lines_and_exponents():
    rows = handwritten.read_handwriting(prepare(Scan("p", PAGE), 1), frozenset())
    assert [row.text.split()[0][:3] for row in rows] == ["Sin", "n^2", "So"]
    assert rows[1].doubts


@pytest.mark.parametrize(
    ("seen", "word"), [("cantradictim", "contradiction"), ("Hen", "then"), ("abc", "abc")]
)
def test_nearly_read_words_are_mended(seen, word):
    assert "".join(p.text for p in mend_words([Piece(c, "unclear") for c in seen])) == word


def test_wrapped_lines_are_joined_and_the_page_number_goes():
    rows = [
        Row("We now see that this whole number is an inte-", Box(0, 0, 900, 20)),
        Row("ger.", Box(0, 30, 60, 50)),
        Row("x = 1", Box(0, 60, 90, 80)),
        Row("2", Box(440, 950, 460, 970)),
    ]
    text = "".join(row.text + row.ending for row in reflow(rows, 1000))
    assert text == "We now see that this whole number is an integer.\nx = 1\n"


def test_pages_lines_and_boxes():
    tiff = saved(BLANK, "TIFF", save_all=True, append_images=[PAGE.copy()])
    transcript = transcribe([SAMPLES / "odd.pdf", tiff])
    assert [line.page for line in transcript.lines] == [1, 1, 1, 3, 3, 3]
    assert transcript.notices == ("Page 1 of p.tiff is blank.",)
    last = transcript.lines[-1]
    assert last.span.of(transcript.text) == "So n^2 is odd."
    page = Image.open(io.BytesIO(transcript.pages[2].jpeg)).convert("L")
    below = page.crop((0, last.box.bottom + 2, *page.size))
    assert page.crop(last.box).getextrema()[0] < 100 < below.getextrema()[0]


class Model:
    def __init__(self, reply):
        self.reply, self.asked = reply, []

    def look(self, prompt, jpeg):
        self.asked.append((prompt, jpeg))
        return self.reply


def test_a_faithful_text_layer_needs_no_engine(meaning):
    model = Model("From the picture.")
    engine = choose_engine(model=model)
    assert meaning(transcribe([SAMPLES / "odd.pdf"], engine=engine).text) == meaning(ODD)
    assert transcribe([SAMPLES / "layout.pdf"], engine=engine).text == "From the picture.\n"


def test_the_vision_engine_copies_the_reply_and_is_sent_no_metadata():
    model = Model("Here:\n<transcript>\nSo $a \\neq ⟦3⟧$.\n\nDone.\n</transcript>")
    upload, statement = with_location(PAGE), r"Show that $\lambda = 77$."
    transcript = transcribe([upload], statement=statement, engine=choose_engine("vision", model))
    assert transcript.text == "So $a \\neq 3$.\n\nDone.\n"
    assert [doubt.span.of(transcript.text) for doubt in transcript.doubts] == ["3"]
    ((prompt, sent),) = model.asked
    assert "λ" in prompt and "77" not in prompt
    for jpeg in (sent, page_images([upload])[0].jpeg):
        assert b"Secret" not in jpeg and not Image.open(io.BytesIO(jpeg)).getexif()


def test_the_vision_engine_may_find_nothing_and_needs_a_model():
    engine = choose_engine(model=Model("<transcript>NO WRITING</transcript>"))
    with pytest.raises(InputError, match="no writing"):
        transcribe([saved(PAGE)], engine=engine)
    with pytest.raises(SetupError, match="needs a model"):
        choose_engine("vision")


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs the program tesseract")
def test_tesseract():
    transcript = transcribe([saved(PAGE.rotate(180))], engine=choose_engine("tesseract"))
    assert "for some" in transcript.lines[0].span.of(transcript.text)


def test_a_long_scan_is_split_by_page():
    widths = [100, 200, 300, 400]
    first, *rest = (Image.new("L", (width, 400), "white") for width in widths)
    pile = saved(first, "PDF", save_all=True, append_images=rest, resolution=300)
    _, second = split_pdf(pile, 2)
    assert second.name == "p.pdf, pages 3-4"
    assert [round(page.width, -1) for page in page_images([second])] == [300, 400]
    with pytest.raises(InputError, match="4 pages, which do not divide"):
        split_pdf(pile, 3)


def landscape():
    image = Image.linear_gradient("L").resize((800, 600)).convert("RGB")
    draw = ImageDraw.Draw(image)
    for x, y, size in np.random.default_rng(1).integers(10, 600, (40, 3)).tolist():
        draw.ellipse((x, y, x + size / 4, y + size / 6), (x % 255, y % 255, size % 255))
    return image


REFUSALS = {
    "p.jpeg (is blank|shows no writing)": lambda: [
        saved(photographed(BLANK).resize((600, 300)), "JPEG")
    ],
    "no writing": lambda: [saved(landscape(), "JPEG")],
    "p.png is blank": lambda: [saved(Image.new("L", (1, 1)))],
    "damaged image": lambda: [Upload("p.png", saved(PAGE).data[:2000])],
    "damaged PDF": lambda: [Upload("p.pdf", (SAMPLES / "odd.pdf").read_bytes()[:2000])],
    "encrypted": lambda: [SAMPLES / "encrypted.pdf"],
    "50 megapixels": lambda: [saved(Image.new("1", (8000, 7000)))],
    "25 MB": lambda: [Upload("p.png", b"\x89PNG" + bytes(25_000_000))],
    "31 pages": lambda: [SAMPLES / "odd.pdf"] * 31,
    "32 pages": lambda: [saved(BLANK, "PDF", save_all=True, append_images=[BLANK.copy()] * 31)],
    "No file": list,
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_the_cause(message):
    with pytest.raises(InputError, match=message):
        transcribe(REFUSALS[message]())
