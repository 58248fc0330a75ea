"""The real command, and the real JupyterLab, on the loopback address."""

import json
import re
import socket
import urllib.request

import nbformat
import pytest

from helpers.base import course
from helpers.cli import fingerprints, lab
from tools.server import jupyterlab


def settings(server, plugin):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(server.url(f"lab/api/settings/@jupyterlab/{plugin}")) as reply:
        return {k: v.get("default") for k, v in json.load(reply)["schema"]["properties"].items()}


@pytest.mark.parametrize("end", ["terminate", "kill"])
def test_our_settings_add_to_the_installations_and_the_server_ends_with_us(
    end, tmp_path, monkeypatch
):
    own = tmp_path / "settings"
    own.mkdir()
    theme = {"@jupyterlab/apputils-extension:themes": {"theme": "JupyterLab Dark"}}
    (own / "overrides.json").write_text(json.dumps(theme), encoding="utf-8")
    config = {"LabApp": {"app_settings_dir": str(own)}}
    (own / "jupyter_lab_config.json").write_text(json.dumps(config), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(own))
    with jupyterlab(tmp_path / "course") as server:
        assert settings(server, "apputils-extension:themes")["theme"] == "JupyterLab Dark"
        viewers = settings(server, "docmanager-extension:plugin")["defaultViewers"]
        assert viewers["markdown"] == "Markdown Preview"
        getattr(server.process, end)()
        server.process.wait(30)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", server.port))


def save(page):
    with page.expect_response(lambda r: r.request.method == "PUT" and "contents" in r.url):
        page.locator("[data-command='docmanager:save']").click()


def test_a_lesson_that_is_only_opened_and_saved_is_still_ours(browser, tmp_path):
    with jupyterlab(tmp_path) as server, browser.chromium_page() as page:
        path = tmp_path / lab.FIRST_LESSON
        shipped, before = path.read_bytes(), fingerprints.of_file(path)
        browser.open_notebook(page, server.url(f"lab/tree/{lab.FIRST_LESSON}"))
        save(page)
    assert path.read_bytes() != shipped
    assert fingerprints.of_file(path) == before


def test_the_first_picture_stays_in_sight_and_a_solution_link_finds_its_exercise(browser, tmp_path):
    from playwright.sync_api import expect

    with jupyterlab(tmp_path) as server, browser.chromium_page(height=720) as page:
        browser.open_notebook(page, server.url(f"lab/tree/{lab.FIRST_LESSON}"))
        page.locator(".jp-CodeCell .cm-content").first.click()
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
        picture = page.locator(".jp-OutputArea img")
        expect(picture).to_be_visible(timeout=60_000)
        page.wait_for_timeout(500)  # any scrolling that is to come
        expect(picture).to_be_in_viewport(ratio=0.5)

        link = page.get_by_role("link", name="Solution to 0.1")
        while not link.count():  # JupyterLab draws only the cells near the screen
            page.keyboard.press("ArrowDown")
        link.click()
        worked = page.locator(".jp-NotebookPanel:visible")
        expect(worked.get_by_role("heading", name="Exercise 0.1")).to_be_in_viewport(timeout=30_000)
        expect(worked.get_by_text("This is the worked copy")).to_be_attached()
        check = worked.locator(".jp-CodeCell", has_text='check("0.1"').last
        expect(check.locator(".jp-OutputPlaceholder")).to_be_visible()
        assert "right" not in check.inner_text()
        check.locator(".jp-OutputPlaceholder .jp-Placeholder-content").click()
        expect(check.locator(".jp-OutputArea")).to_have_text(
            re.compile(r"^\s*✓ Exercise 0.1: right")
        )


def test_a_saved_slider_figure_reopens_as_its_picture(browser, tmp_path):
    from playwright.sync_api import expect

    cell = nbformat.v4.new_code_cell("from helpers import widgets\nwidgets.prior_lines()")
    notebook = nbformat.v4.new_notebook(
        cells=[cell], metadata=nbformat.read(course.lessons()[0], 4).metadata
    )
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    with jupyterlab(tmp_path) as server, browser.chromium_page() as page:
        browser.run_all(page, server.url("lab/tree/mine.ipynb"))
        expect(page.locator(".noUi-handle")).to_have_count(2, timeout=60_000)
        save(page)
        expect(page.locator(".noUi-handle")).to_have_count(2)
    with jupyterlab(tmp_path) as server, browser.chromium_page() as page:
        browser.open_notebook(page, server.url("lab/tree/mine.ipynb"))
        expect(page.locator(".jp-OutputArea img")).to_be_visible()
        expect(page.get_by_text("model not found")).to_have_count(0)


def test_the_glossary_leads_back_to_a_student_copy(browser, tmp_path):
    from playwright.sync_api import expect

    with jupyterlab(tmp_path) as server, browser.chromium_page() as page:
        page.goto(server.url("lab/tree/docs/glossary.md"))
        page.get_by_role("row", name="Bayes' rule").get_by_role("link").click(timeout=60_000)
        expect(page.get_by_role("heading", name="01 ·")).to_be_visible(timeout=60_000)
        expect(page).to_have_url(re.compile("notebooks/student/01"))
        expect(page.get_by_text("This is the worked copy")).to_have_count(0)


def test_after_a_file_fails_lesson_13_does_not_go_on_with_the_sample(browser, tmp_path):
    from playwright.sync_api import expect

    lesson = nbformat.read(course.ROOT / "notebooks/student/13_your_own_data.ipynb", 4)
    code = [cell.source for cell in lesson.cells if cell.cell_type == "code"]
    saving = next(source for source in code if "league.save" in source)
    sources = [*code[:3], saving, 'path = "mine.csv"', code[2], code[3], saving]
    lesson.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(lesson, tmp_path / "mine.ipynb")
    (tmp_path / "mine.csv").write_text("Who,What\na,b\n", encoding="utf-8")
    with jupyterlab(tmp_path) as server, browser.chromium_page(height=3000) as page:
        browser.run_all(page, server.url("lab/tree/mine.ipynb"))
        expect(page.get_by_text("Cannot read this table")).to_be_visible(timeout=60_000)
        for count, place in enumerate([6, 7], 1):
            page.locator(".jp-CodeCell .cm-content").nth(place).click()
            page.keyboard.press("Control+Enter")
            expect(page.get_by_text("Your file has not been read")).to_have_count(count)
    assert {path.name for path in tmp_path.glob("*.csv")} == {"mine.csv", "club_results_table.csv"}
