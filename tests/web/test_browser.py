"""Whole journeys in Chromium. Set LEANSIDE_SCREENSHOTS to a folder to see them."""

import csv
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.processes import PASSWORD, PATIENCE, environment, open_course, serving
from tests.web.school import BEGUN, RIGHT, WRONG
from tests.web.test_markup import MARKUP

PHOTO = Path(__file__).parents[1] / "intake" / "samples" / "odd.png"
DESKTOP, PHONE = {"width": 1200, "height": 900}, {"width": 375, "height": 750}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def chromium():
    return shutil.which("chromium") or pytest.skip("chromium is not installed")


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    env = environment(tmp_path_factory.mktemp("data"))
    with serving(env, "--class") as server:
        yield server.url, open_course(server.url, env, "odd-square")[1]


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, site):
    page, complaints = browser.new_page(base_url=site[0], viewport=DESKTOP), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    page.on("dialog", lambda dialog: dialog.accept())
    yield page
    page.close()
    assert complaints == []


def look(page, name):
    """No page may be wider than a phone."""
    for kind, size in (("phone", PHONE), ("desktop", DESKTOP)):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
        if folder := os.environ.get("LEANSIDE_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{kind}.png", full_page=True)


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)


def open_homework(page, code, username):
    page.goto(f"/signup/?code={code}")
    fill(page, username=username, password1=PASSWORD, password2=PASSWORD)
    press(page, "Make my account")
    press(page, "The square of an odd integer")


def test_a_student_mends_a_wrong_proof_and_submits_it(page, site):
    open_homework(page, site[1], "student1")
    page.get_by_label("Line 1 of").focus()
    for line in WRONG:
        page.keyboard.insert_text(line)
        page.keyboard.press("Enter")
    page.keyboard.press("Backspace")
    page.reload()
    second = page.get_by_label("Line 2 of")
    expect(second).to_have_value(WRONG[1])
    expect(page.locator(".cell").nth(1).locator("math msup").first).to_be_visible()

    page.keyboard.press("Control+Enter")
    expect(page.locator(".verdict")).to_contain_text("Something does not hold")
    mistake = page.locator(".row").filter(has=second).locator(".reading")
    expect(mistake).to_contain_text("Does not hold")
    expect(mistake).to_contain_text("the left side is")
    mistake.locator(".maths-text").click()
    expect(page.locator(".cell.lit textarea")).to_have_value(WRONG[1])
    look(page, "mistake")
    mistake.get_by_role("button", name="See Lean code").click()
    expect(page.locator("#lean mark")).to_contain_text("lemma step_3")
    look(page, "lean")
    page.keyboard.press("Escape")
    page.get_by_label("Line 3 of").click()
    expect(page.locator(".reading.lit")).to_contain_text("n² is odd")

    second.fill(RIGHT[1])
    press(page, "Verify")
    expect(page.locator(".verdict")).to_contain_text("Your proof is complete")
    press(page, "Not what I meant")
    expect(page.locator("#step-0")).to_contain_text("Unchecked")
    for button in page.get_by_role("button", name="This is what I meant").all():
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
    look(page, "complete")

    press(page, "Submit")
    expect(page.locator("#submission")).to_contain_text("You have confirmed every reading")
    press(page, "Submit as written")
    expect(page.locator("h1")).to_have_text("Your work is handed in")
    look(page, "receipt")

    press(page, "The square of an odd integer")
    page.get_by_text("Earlier attempts").click()
    page.get_by_role("button", name="Reopen").last.click()
    expect(second).to_have_value(WRONG[1])
    page.goto("/")
    look(page, "home")


def test_a_student_corrects_the_transcript_of_a_photo(page, site):
    open_homework(page, site[1], "student2")
    page.locator("#files").set_input_files(PHOTO)
    transcript = page.get_by_label("The transcript")
    expect(transcript).to_be_visible()
    assert "odd" in transcript.input_value()
    expect(page.get_by_alt_text("Page 1")).not_to_have_js_property("naturalWidth", 0)
    look(page, "transcript")

    transcript.fill(f"{BEGUN[0]}\n{MARKUP} $\\text{{{MARKUP}}}$")
    press(page, "Use it as my proof")
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator(".reading").last).to_contain_text("onerror")
    expect(page.locator(".desk img")).to_have_count(0)
    press(page, "Submit")
    press(page, "Submit as written")
    expect(page.get_by_alt_text("Page 1 of the upload")).to_be_visible()


def test_an_instructor_goes_from_a_new_problem_to_exported_grades(page, tmp_path):
    solution = "Write $n = 2k$ for some integer $k$. Then $3n + 1 = 2(3k) + 1$. So $3n + 1$ is odd."
    page.goto("/")
    look(page, "login")
    fill(page, username="instructor1", password=PASSWORD)
    press(page, "Log in")
    page.locator(".tiles").get_by_text("Proofs", exact=True).click()
    press(page, "New problem")
    statement = "Let $n$ be an even integer. Show that $3n + 1$ is odd."
    fill(page, title="Triple", statement=statement, solution=solution)
    press(page, "draft a rubric")
    expect(page.get_by_role("heading", name="Rubric: Main approach")).to_be_visible()
    look(page, "rubric")

    page.locator(".crumbs a").click()
    look(page, "course")
    press(page, "New assignment")
    fill(page, title="Midterm", due="2030-03-01T09:00")
    page.get_by_label("Triple").check()
    page.get_by_label("Publish it").check()
    look(page, "new-assignment")
    press(page, "Save")

    work = {"student8": solution, "student9": solution.replace("2(3k)", "2(2k)")}
    with (tmp_path / "midterm.csv").open("w", newline="") as file:
        rows = [(student, "triple", text) for student, text in work.items()]
        csv.writer(file).writerows([("student", "problem", "text"), *rows])
    press(page, "Upload a batch")
    page.get_by_label("File").set_input_files(tmp_path / "midterm.csv")
    press(page, "Upload and grade")
    expect(page.get_by_text("2 of 2 checked")).to_be_visible()

    press(page, "Review “Triple”")
    press(page, "student8")
    page.wait_for_load_state()
    page.keyboard.press("j")
    expect(page.locator("h1")).to_contain_text("student9")
    page.wait_for_load_state()
    look(page, "review")
    for keys in ("p", "0", ".", "5", "Escape", "s"):
        page.keyboard.press(keys)
    expect(page.get_by_role("row", name="student9")).to_contain_text("0.5 of")

    press(page, "Midterm")
    press(page, "Release grades")
    expect(page.get_by_text("Grades released: 2")).to_be_visible()
    look(page, "dashboard")
    press(page, "Export grades")
    with page.expect_download() as download:
        press(page, "Download grades.csv")
    *_, right, wrong = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (right["verdict"], right["points"]) == ("complete", right["max_points"])
    assert (wrong["student"], wrong["verdict"], wrong["points"]) == ("student9", "flawed", "0.5")


def test_a_student_takes_a_logic_step(page, site):
    open_homework(page, site[1], "student3")
    page.goto("/practice/laws-easy/5")
    page.get_by_label("Law").select_option("Implication as Disjunction")
    page.get_by_label("Next line").fill("~(~p v q)")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Confirmed by Lean")).to_be_visible()
    look(page, "equivalence")
