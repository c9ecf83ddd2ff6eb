"""Word and HTML. pandoc made the sample documents; `equations.*` come from `equations.tex`."""

import io
import zipfile
from pathlib import Path

import pytest

from leanside.errors import InputError
from leanside.intake import Upload, transcribe

SAMPLES = Path(__file__).parent / "samples"


def docx(body, **parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in (parts | {"document": f"<w:body>{body}</w:body>"}).items():
            archive.writestr(f"word/{name}.xml", f'<w:root xmlns:w="urn:w">{xml}</w:root>')
    return Upload("p.docx", data.getvalue())


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def html(text):
    return Upload("p.html", text.encode())


@pytest.mark.parametrize("name", ["equations.docx", "equations.html"])
def test_equations_mean_what_their_source_does(meaning, name):
    transcript = transcribe([SAMPLES / name])
    assert meaning(transcript.text) == meaning((SAMPLES / "equations.tex").read_text())
    assert "bad" not in meaning(transcript.text)
    assert (transcript.converted, transcript.needs_confirming) == (True, False)


def test_word_formatting_carries_meaning():
    raised = '<w:vertAlign w:val="superscript"/>'
    runs = [
        run("2"),
        run("k", raised),
        "<w:proofErr/>",
        run("+1 ", raised),
        '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>',
        run(" 7", "<w:strike/>"),
        f"<w:del>{run(' 8')}</w:del><w:ins>{run(' 2')}</w:ins>",
        '<w:r><w:footnoteReference w:id="2"/></w:r>',
    ]
    note = f'<w:footnote w:id="2"><w:p>{run("as k > 0")}</w:p></w:footnote>'
    upload = docx(f"<w:p>{''.join(runs)}</w:p>", footnotes=note)
    assert transcribe([upload]).text == "2^{k+1} ≥ 2 (as k > 0)\n"


def test_word_lists_keep_their_numbers():
    numbering = """<w:num w:numId="1"><w:abstractNumId w:val="5"/></w:num>
        <w:abstractNum w:abstractNumId="5"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>
        </w:abstractNum>"""
    item = f'<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>{run("x = 1")}</w:p>'
    assert transcribe([docx(item * 2, numbering=numbering)]).text == "1. x = 1\n2. x = 1\n"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<p>So n<sup>2</sup>&nbsp;&lt; x<sub>i</sub>.<p>Done<br>now", "So n^2 < x_i. Done now"),
        ("<p>So <s>1 = 2</s> a < b</p>", "So a < b"),
        ("<ol><li>x = 1<li>y = 2</ol>", "1. x = 1\n2. y = 2"),
        ('<p>So <img class="equation_image" alt="LaTeX: x^2\\ge0">.</p>', "So x^2 >= 0."),
        ('<div>So <script type="math/tex">a<b</script><script>f()</script></div>', "So a < b"),
        (r"<p>So \(x \in \mathbb{R}\)</p>", "So x ∈ ℝ"),
        ("<title>HW: Al</title><h1>HW: Al</h1><div>x = 1</div>", "Title: HW: Al\nx = 1"),
    ],
)
def test_html(meaning, page, text):
    assert meaning(transcribe([html(page)]).text) == meaning(text)


def test_an_inner_product_is_not_html():
    text = "<p, q> = 0 and <a,b> = 1"
    assert transcribe([Upload("p.txt", text.encode())]).text == text


@pytest.mark.parametrize(
    ("upload", "message"),
    [
        (html("<p>If a<b and c>d then</p>"), "starts no HTML tag"),
        (html("<p>So a<b"), "starts no HTML tag"),
        (html('<p>See <img src="work.png"></p>'), "holds a picture"),
        (html("<p> </p>"), "is empty"),
        (html("<div>" * 500), "nests its tags"),
        (docx("<w:p><w:r><w:object/></w:r></w:p>"), "equation of the old kind"),
        (docx('<w:p><w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r></w:p>'), "symbol font"),
        (docx("<w:p>"), "is damaged"),
        (docx(" " * 26_000_000), "unpacks to over"),
        (Upload("p.docx", docx("").data[:50]), "is damaged"),
        (Upload("p.txt", b"x" * 1_000_001), "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(upload, message):
    with pytest.raises(InputError, match=message):
        transcribe([upload])
