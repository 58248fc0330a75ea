"""The website and its slides, built afresh and read in a real browser."""

import ast
import html
import os
import re
import shutil
import subprocess
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest

from helpers.base import course
from tools import solutions

LESSONS = {path.name[:2]: path for path in course.lessons()}
each_lesson = pytest.mark.parametrize("lesson", course.lessons(), ids=lambda path: path.stem)
pytestmark = pytest.mark.usefixtures("browser")


@pytest.fixture(scope="module")
def site(tmp_path_factory, atp):
    for needed in ("pagefind", "playwright"):
        pytest.importorskip(needed, reason="needs: uv run --group browser --group site pytest")
    from tools.site import build

    folder = tmp_path_factory.mktemp("served") / "course"
    folder.mkdir()
    (folder / "stale.html").touch()
    build(folder)
    return folder


@pytest.fixture(scope="module")
def address(site):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        server.handle_error = lambda *_: None  # a page that is closed hangs up on its pictures
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course"
        server.shutdown()


@contextmanager
def reading(browser, start, width=1280, height=720):
    """Open a page. A script's error, or a request for anything outside `start`, fails the test."""
    faults = []

    def allow(route):
        if route.request.url.startswith(start):
            return route.continue_()
        faults.append(route.request.url)
        return route.abort()

    with browser.chromium_page(width, height) as page:
        page.route("**/*", allow)
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert faults == []


def test_no_page_is_stale_and_no_link_is_broken(site):
    assert not (site / "stale.html").exists()
    for page in site.rglob("*.html"):
        for target in re.findall(r' (?:href|src)="(?!\w+:)([^"#?]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


@each_lesson
def test_a_lesson_says_that_it_is_for_reading_and_offers_its_student_copy(lesson, site):
    text = html.unescape((site / "notebooks" / f"{lesson.stem}.html").read_text("utf-8"))
    notice = re.search(r'<div class="reading-copy">.*?</div>', text, re.DOTALL)[0]
    assert re.findall(r'href="\.\./(.*?)"', notice) == [
        "bayes-at-bat.zip",
        f"student/{lesson.name}",
        f"slides/{lesson.stem}.html",
    ]
    assert re.search("<code>(.*)</code>", notice)[1] in (course.ROOT / "README.md").read_text(
        "utf-8"
    )
    assert (site / "student" / lesson.name).read_bytes() == (
        lesson.parent / "student" / lesson.name
    ).read_bytes()
    assert "This is the <strong>worked copy" not in text


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
def test_the_download_starts_with_the_readmes_command(browser, address, tmp_path):
    with reading(browser, address) as page:
        page.goto(f"{address}/notebooks/00_start_here.html")
        command = page.locator(".reading-copy code").inner_text().partition("&& ")[2]
        with page.expect_download() as download:
            page.get_by_role("link", name="download the course").click()
        with zipfile.ZipFile(download.value.path()) as archive:
            archive.extractall(tmp_path)
    outside = {
        k: v
        for k, v in os.environ.items()
        if k not in ("VIRTUAL_ENV", "PYTHONPATH", "UV_PROJECT_ENVIRONMENT")
    }
    folder = tmp_path / "bayes-at-bat"
    subprocess.run(
        [*command.split(), "--no-open"], cwd=folder, env=outside | {"UV_OFFLINE": "1"}, check=True
    )
    assert [name for name in course.files() if not (folder / "my-course" / name).is_file()] == []
    shutil.rmtree(folder / ".venv")


def test_a_solution_is_folded_with_its_output_and_its_verdict(browser, address):
    with reading(browser, address) as page:
        page.goto(f"{address}/notebooks/{LESSONS['11'].stem}.html")
        assert not re.search(r"0\.796 : 0\.204|: right\.", page.inner_text("article"))
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert re.search(r"(?s)0\.796 : 0\.204.*11\.5: right\.", page.inner_text("article"))


@pytest.mark.parametrize(
    ("query", "wanted", "among"),
    [
        ("R-hat", ["notebooks/05", "notebooks/10", "docs/glossary"], 3),
        ("pm.sample", ["notebooks/10"], 2),
        ("Exercise 5.2", ["notebooks/05"], 1),
        ("homework", ["docs/homework"], 1),
        ("Kalman filter", ["notebooks/22"], 2),
    ],
)
def test_search(query, wanted, among, browser, address):
    with reading(browser, address) as page:
        page.goto(f"{address}/notebooks/00_start_here.html")
        page.locator(".sidebar-search").fill(query)
        page.keyboard.press("Enter")
        page.wait_for_selector(".pagefind-ui__result-excerpt mark")
        page.wait_for_function("!document.querySelector('.pagefind-ui__loading')")
        links = page.locator(".pagefind-ui__result-inner > .pagefind-ui__result-title a")
        found = links.evaluate_all("links => links.map((link) => link.href)")[:among]
        assert [each for each in wanted if not any(f"{address}/{each}" in f for f in found)] == []
        if query == "R-hat":
            page.locator("a[href$='glossary.html#r-hat']").click()
            assert page.inner_text(":target h3").startswith("R-hat")


def test_every_slider_works_with_no_kernel(browser, site):
    moved = set()
    with reading(browser, site.as_uri()) as page:
        for lesson in course.lessons():
            if "**Try it.**" not in (text := lesson.read_text("utf-8")):
                continue
            page.goto((site / "notebooks" / f"{lesson.stem}.html").as_uri())
            assert page.locator(".sliders").count() == text.count("**Try it.**")
            for figure in page.locator(".sliders").all():
                picture = figure.locator("img")
                if lesson == LESSONS["05"]:
                    assert picture.get_attribute("alt").endswith("probability .912")
                for slider in figure.locator("input").all():
                    pictures = set()
                    for key in ("Home", "End"):
                        slider.press(key)
                        picture.evaluate("image => image.decode()")
                        pictures.add(picture.screenshot())
                    assert len(pictures) == 2
                moved.add(picture.get_attribute("src").split("/")[-2])
    assert moved == set(browser.SLIDERS)


def test_nothing_is_cut_off_on_a_phone_and_a_figure_can_be_enlarged(browser, site):
    cut_off = """[...document.querySelectorAll("html, article :is(td,th,.output pre,img,label)")]
        .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > 391)
        .map((e) => e.outerHTML.slice(0, 80))"""
    with reading(browser, site.as_uri(), width=390) as page:
        for path in [
            site / "index.html",
            *site.glob("docs/*.html"),
            *site.glob("notebooks/*.html"),
        ]:
            page.goto(path.as_uri())
            assert page.evaluate(cut_off) == [], path.name
        page.goto((site / "notebooks" / f"{LESSONS['08'].stem}.html").as_uri())
        page.locator("article img").first.click()
        assert page.locator("dialog img").bounding_box()["width"] >= 800
        page.keyboard.press("Escape")
        assert not page.locator("dialog").is_visible()


def test_the_api_page_has_every_name_that_a_lesson_uses(site):
    page, used = (site / "api.html").read_text("utf-8"), set()
    for lesson in course.notebooks():
        code = "\n".join(c.source for c in nbformat.read(lesson, 4).cells if c.cell_type == "code")
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("helpers"):
                for name in (each.name for each in node.names):
                    within = re.findall(rf"(?<![\w.]){name}\.(\w+)", code) if name.islower() else []
                    used |= {f"{node.module}.{name}.{each}" for each in within} or {
                        f"{node.module}.{name}"
                    }
    documented = set(re.findall(r'id="(?:module-)?(helpers[\w.]*)"', page))
    assert len(used) > 50
    assert used - documented == set()
    assert "abstractmethod" not in page
    assert "<strong>r_hat</strong> (<em>float</em>)" in page


@each_lesson
def test_a_deck(lesson, browser, site):
    read_each = """() => [...document.querySelectorAll("section")].map((slide, k) => {
        const press = new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true });
        if (k) document.body.dispatchEvent(press);
        const room = slide.querySelector("main"), box = slide.getBoundingClientRect();
        const fits = room.scrollHeight <= room.clientHeight && room.scrollWidth <= room.clientWidth;
        return {
            text: room.innerText.trim() || room.textContent,
            heading: slide.querySelector("header span").innerText,
            fits: fits && box.width == 1280 && box.right <= 1280 && box.bottom <= 720,
            parts: room.firstChild.children.length,
            figures: [...room.querySelectorAll("img")].map((image) => image.naturalWidth),
        };
    })"""
    with reading(browser, site.as_uri()) as page:
        page.goto((site / "slides" / f"{lesson.stem}.html").as_uri())
        slides = page.evaluate(read_each)
    assert [slide["text"][:60] for slide in slides if not slide["fits"]] == []
    assert all(slide["text"].strip() or slide["figures"] for slide in slides)

    cells = nbformat.read(lesson, 4).cells
    figures = [slide["figures"] for slide in slides if slide["figures"]]
    assert len(figures) == sum(
        "alt" in cell.metadata and not cell.metadata.get("collapsed") for cell in cells
    )
    assert all(len(widths) == 1 and widths[0] for widths in figures)
    everything = " ".join(" ".join(slide["text"] for slide in slides).split())
    assert not re.search(r"# Solution #|: right\.|# Hold the sampled", everything)
    for cell in cells:
        if "solution" in cell.metadata.get("tags", []):
            assert solutions.explanation(cell.source)[:50] not in everything

    guesses = [slide for slide in slides if "Guess first" in slide["text"]]
    assert len(guesses) == sum(cell.source.count("Guess first") for cell in cells)
    assert all(slide["parts"] == 1 for slide in guesses)  # its answer comes later
    asked = [k for k, slide in enumerate(slides) if slide["heading"] == "Show of hands"]
    assert len(asked) == 2
    for k in asked:
        assert re.search(r"(?s)\?.*A\..*B\..*C\.", slides[k]["text"])
        assert ("is right." in slides[k + 1]["text"], slides[k + 1]["heading"]) == (
            True,
            "Show of hands: the answer",
        )


def test_a_remark_stays_with_what_it_is_about_and_a_task_stays_whole(site):
    def slide_with(number, words):
        deck = (site / "slides" / f"{LESSONS[number].stem}.html").read_text("utf-8")
        [slide] = [each for each in deck.split("<section") if words in each]
        return slide

    assert "cell_output" in slide_with("17", "There is the effect that we planted.")
    assert "cell_input" in slide_with("17", "Two small functions will save us some typing.")
    assert "<img" in slide_with("17", "and surely positive")
    assert "cost_of_rookie" in slide_with("05", "The fans want the rookie.")


def test_the_front_page_is_for_a_visitor(site):
    page = (site / "index.html").read_text("utf-8")
    assert len(re.findall('href="slides/', page)) == len(LESSONS)
    assert not re.search(r"pytest|tools\.site", page)
