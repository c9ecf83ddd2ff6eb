"""What the README and docs/ name exists: pages, headings, files, commands and options."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from leanside.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FOLDERS = "leanside|bench|tests|docs|prompts|lean_project|problems"
FILES = [file for folder in FOLDERS.split("|") for file in (ROOT / folder).rglob("*.*")]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@each_page
def test_files_exist(page):
    text = page.read_text("utf-8")
    paths = re.findall(rf"(?<![\w/.-])(?:{FOLDERS})/[\w./*-]*[\w*]", text)
    assert [path for path in paths if not any(ROOT.glob(path))] == []
    modules = re.findall(r"`([\w/]+\.(?:py|grammar|lark|j2))`", text)
    assert [name for name in modules if not any(file.match(name) for file in FILES)] == []


@each_page
def test_commands_and_their_options_exist(page):
    text = page.read_text("utf-8").replace("\\\n", " ")
    for line in re.findall(r"(?:^ *|`|\| )leanside ([a-z][^`\n#]*)", text, re.MULTILINE):
        command, words = get_command(app), line.split()
        while words and hasattr(command, "commands"):
            assert words[0] in command.commands, line
            command = command.commands[words.pop(0)]
        known = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", line)) <= known, line


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
