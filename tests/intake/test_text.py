import codecs

import pytest

from leanside.errors import InputError
from leanside.intake.text import decode_text, read_bytes, split_lines

PROOF = "Let x ∈ ℝ and 𝑦 = x².\r\nThen 0 ≤ 𝑦.\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_files_keep_every_offset(encoding):
    assert decode_text(PROOF.encode(encoding), "p.txt") == PROOF


def test_big_endian_mark():
    assert decode_text(codecs.BOM_UTF16_BE + PROOF.encode("utf-16-be"), "p.txt") == PROOF


def test_windows_1252_is_read_and_the_guess_is_announced(caplog):
    assert decode_text("“x² – 1”".encode("cp1252"), "p.txt") == "“x² – 1”"
    assert "Windows-1252" in caplog.text


def test_old_mac_line_endings():
    assert decode_text(b"a\r\rb\r\nc", "p.txt") == "a\n\nb\r\nc"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (codecs.BOM_UTF8 + b" \r\n", "is empty"),
        (b"%PDF-1.7\n", "is a PDF"),
        (b"\x89PNG\r\n", "is an image"),
        (b"PK\x03\x04", "word processor"),
        (bytes(range(256)), "not a text file"),
        (bytes(64), "not a text file"),
        (codecs.BOM_UTF16_LE + b"a", "not a text file"),
        ("0 ≤ x\n".encode() + b"\xe9", "damaged character on line 2"),
    ],
)
def test_what_is_not_text_is_named(data, message):
    with pytest.raises(InputError, match=message):
        decode_text(data, "p.txt")


def test_lines_end_only_at_line_endings():
    data = "a\u2028b\r\nc\rd\n".encode("utf-16")
    assert split_lines(data, "p.jsonl") == ["a\u2028b".encode(), b"c", b"d"]


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 1_000_001)
    for name, message in {
        "big": "limit of 1 MB",
        "absent": "No such file",
        ".": "directory",
    }.items():
        with pytest.raises(InputError, match=message):
            read_bytes(str(tmp_path / name), 1)
