import zipfile

import pytest

from leanside.grading import Exam, open_source


@pytest.fixture
def source(tmp_path):
    """Write files, given by name, as a folder or as a zip."""

    def write(files, name="source"):
        path = tmp_path / name
        if path.suffix == ".zip":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, content in files.items():
                    archive.writestr(member, content)
            return path
        for member, content in files.items():
            (path / member).parent.mkdir(parents=True, exist_ok=True)
            (path / member).write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def found():
    """A source's work as {(student, problem): text}, and its pile."""

    def read(path, *problems, **options):
        exam = Exam(problems, ("odd-square", "bernoulli", "second", "second-upper"))
        with open_source(path, exam, **options) as pile:
            work = {
                (each.student.id, each.problem): each.text
                or "+".join(upload.data.decode("latin-1") for upload in each.uploads())
                for each in pile.submissions
            }
        return work, pile

    return read


@pytest.fixture
def pdf():
    """A PDF with one typed line on each page."""

    def make(*lines):
        kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(len(lines)))
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            f"<< /Type /Pages /Kids [{kids}] /Count {len(lines)} >>",
            "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        ]
        for line in lines:
            drawing = f"BT /F 10 Tf 20 60 Td ({line}) Tj ET"
            objects += [
                "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 120] "
                f"/Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>",
                f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream",
            ]
        body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n".encode()

    return make
