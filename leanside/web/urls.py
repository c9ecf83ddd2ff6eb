"""Every route. tests/web/test_access.py walks them all, so a new one needs a line there."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from leanside.web.api import api
from leanside.web.pages import (
    accounts,
    assignments,
    courses,
    desk,
    exports,
    health,
    home,
    logic,
    marking,
    problems,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("help/", home.writing_help, name="help"),
    path("healthz", health.health),
    path("api/v1/", api.urls),
    # Accounts
    path("login/", accounts.LogIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", accounts.sign_up, name="signup"),
    path("password/", accounts.change_password, name="password"),
    path("join/", accounts.join, name="join"),
    # A student's work
    path("practice/<path:name>", desk.open_exercise, name="practice"),
    path("own/", desk.open_own, name="own"),
    path("tasks/<int:task>/", desk.open_task, name="task"),
    path("sheets/<int:sheet>/", desk.sheet, name="sheet"),
    path("receipts/<uuid:receipt>/", desk.receipt, name="receipt"),
    path("pages/<int:page>.jpg", desk.scan_page, name="page"),
    path("logic/", logic.index, name="logic"),
    path("logic/fresh/", logic.fresh_question, name="fresh"),
    path("logic/thought/", logic.thought, name="thought"),
    path("logic/thought/<int:job>/", logic.thought, name="thought"),
    # Courses
    path("courses/new/", courses.new, name="new-course"),
    path("courses/<int:course>/", courses.course, name="course"),
    path("courses/<int:course>/people/", courses.people, name="people"),
    path("members/<int:member>/", courses.member, name="member"),
    path("members/<int:member>/erase/", courses.erase, name="erase"),
    path("courses/<int:course>/problems/new/", problems.new, name="new-problem"),
    path("courses/<int:course>/problems/library/", problems.from_library, name="from-library"),
    path("problems/<int:problem>/", problems.problem, name="problem"),
    path("problems/<int:problem>/lemma/", problems.add_lemma, name="add-lemma"),
    path("problems/<int:problem>/delete/", problems.delete, name="delete-problem"),
    # Assignments and grading
    path("courses/<int:course>/assignments/new/", assignments.new, name="new-assignment"),
    path("assignments/<int:assignment>/", assignments.dashboard, name="assignment"),
    path("assignments/<int:assignment>/edit/", assignments.edit, name="edit-assignment"),
    path("assignments/<int:assignment>/extensions/", assignments.extensions, name="extensions"),
    path("assignments/<int:assignment>/batches/", assignments.upload_batch, name="upload-batch"),
    path("batches/<int:batch>/", assignments.batch, name="batch"),
    path("tasks/<int:task>/grades/", marking.task_grades, name="task-grades"),
    path("grades/<int:grade>/", marking.review, name="review"),
    path("grades/<int:grade>/transcript/", marking.correct_transcript, name="transcript"),
    path("assignments/<int:assignment>/release/", marking.release, name="release"),
    path("assignments/<int:assignment>/regrade/", marking.regrade, name="regrade"),
    # Exports
    path("assignments/<int:assignment>/grades.csv", exports.gradebook, name="gradebook"),
    path("assignments/<int:assignment>/sheet/", exports.platform_sheet, name="platform-sheet"),
    path("courses/<int:course>/folder.zip", exports.folder, name="folder"),
    path("courses/<int:course>/attempts.jsonl", exports.attempts, name="attempts"),
    path("courses/<int:course>/translations.csv", exports.translations, name="translations"),
]
