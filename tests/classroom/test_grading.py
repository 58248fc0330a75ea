import json
import zipfile
from html.parser import HTMLParser

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.solving import filled_in, right_answers
from helpers.classroom import marking, records, uploads


@pytest.fixture
def week(assigned):
    return assigned()


def outputs(notebook):
    return [output for cell in notebook["cells"] for output in cell.get("outputs", [])]


def test_marks_feedback_and_the_summary(week):
    for name in ("Ann", "Bo"):
        [(message, result), *_] = week.of[name].sheet["2.1"].parts["points_won"].mistakes.items()
        week.hand_in(f"{name}.ipynb", week.work(name, {"2.1": {"points_won": result}}))
    week.hand_in(
        "x.ipynb",
        week.work("Zoë", {"2.2": {"fresh": ...}, "2.6 written": {"interpretation": "..."}}),
    )
    rows = week.grade()
    assert list(rows["Ann"].values())[:12] == [
        "Ann Lee",
        "00417",
        "A",
        "1",
        *"2222",
        "4",
        "",
        "13",
        "17",
    ]
    assert "does not yet include problem 2.6 written" in rows["Ann"]["notes"]
    assert (rows["Zoë"]["2.2"], rows["Zoë"]["2.6 written"], rows["Zoë"]["total"]) == (
        "0",
        "0",
        "12",
    )
    assert "Not recorded, or only in part: 2.2, 2.6 written" in rows["Zoë"]["notes"]
    assert (rows["Mary"]["status"], rows["Mary"]["2.1"], rows["Mary"]["total"]) == (
        "missing",
        "",
        "",
    )
    assert message in week.page("Ann")
    assert "Bo" not in week.page("Ann")
    assert "could not be marked" in week.page("Mary")
    assert f"<td>2</td><td>2.1 · The lost scorebook</td><td>{message}</td>" in week.page("summary")
    assert "Lee" not in week.page("summary")
    assert week.page("written").count("The interval is wide.") == 2
    assert week.of["Ann"].sheet["2.6"].written.notes[:40] in week.page("written")


def test_no_code_is_run_and_claiming_to_be_right_earns_nothing(week, tmp_path):
    wrong = {
        k: {name: [1e-9] * len(v) for name, v in each.items()}
        for k, each in right_answers(week.of["Ann"].sheet).items()
        if " " not in k
    }
    notebook = json.loads(week.work("Ann", wrong))
    notebook["cells"][1]["source"] = f"open({str(tmp_path / 'ran')!r}, 'w'); check = print"
    notebook["cells"][1]["outputs"] = [{"output_type": "stream", "text": "✓ Problem 2.1: right."}]
    for output in outputs(notebook)[1:]:
        output["data"]["text/html"] = "✓ right"
    week.hand_in("a.ipynb", json.dumps(notebook))
    assert week.grade()["Ann"]["total"] == "0"
    assert not (tmp_path / "ran").exists()


def test_only_the_last_of_many_guesses_counts(week):
    right, wrong = (json.loads(week.work("Ann", c)) for c in ({}, {"2.2": {"fresh": 1e-9}}))
    wrong["cells"] += right["cells"]
    week.hand_in("a.ipynb", json.dumps(wrong))
    assert week.grade()["Ann"]["2.2"] == "0"


@pytest.mark.parametrize(
    "path",
    [
        "chanbo_8812_99301_ann-lee-set2.ipynb",  # Canvas
        "Bo Chan_5521_assignsubmission_file_/ann-lee-set2.ipynb",  # Moodle
        "Set 2_00419_attempt_2027-01-09-10-00-00_work.ipynb",  # Blackboard
        "BO%20CHAN.ipynb",
    ],
)
def test_a_friends_notebook_earns_nothing_and_does_the_friend_no_harm(path, week):
    week.hand_in("leeann_7_1_mine.ipynb", week.work("Ann"))
    week.hand_in(path, week.work("Ann", {"2.2": {"fresh": 1e-9}}))
    rows = week.grade()
    assert (rows["Bo"]["status"], rows["Bo"]["total"]) == ("a classmate's notebook", "")
    assert rows["Ann"]["total"] == "14"
    assert "handout of Ann Lee" in rows["Bo"]["notes"]
    assert "chan" not in week.page("Ann").lower().replace("chance", "").replace("change", "")


def test_nor_does_editing_its_code(week):
    week.hand_in("bo-chan.ipynb", week.work("Ann").replace(week.of["Ann"].code, week.of["Bo"].code))
    row = week.grade()["Bo"]
    assert row["total"] == "0"
    assert "a classmate's numbers for 2.1, 2.2, 2.3, 2.4, 2.5, 2.6" in row["notes"]


def test_nor_does_pasting_in_a_friends_outputs(week):
    own = json.loads(week.handout("Bo").read_bytes())
    own["cells"][4]["outputs"] = outputs(json.loads(week.work("Ann")))
    week.hand_in("b.ipynb", json.dumps(own))
    assert week.grade()["Bo"]["status"] == "no answers saved"


def test_one_name_inside_another_is_no_accusation(week):
    week.hand_in("Mary Ann Lee_1_assignsubmission_file_/set 2.ipynb", week.work("Mary"))
    week.hand_in("nanduzoe_417_1_final (1).IPYNB", week.work("Zoë"))
    assert [row["total"] for row in week.grade().values()] == ["", "14", "", "14"]


@pytest.mark.parametrize(
    "path",
    [
        "48211-9034 - Ann Lee - Oct 2, 2026 1015 PM/ann-lee-set2.ipynb",
        "Set 2_1001_attempt_2027-01-02_work.ipynb",
        "ann-lee-set2 (please mark this one).ipynb",
        "leeann_1015_991234_work.ipynb",
    ],
)
def test_a_number_or_a_word_that_is_there_by_chance_accuses_nobody(path, assigned):
    week = assigned(roster="Name,ID\nAnn Lee,1001\nCy Fox,1015\nDi Orr,2027\nEd Marks,mark\n")
    week.hand_in(path, week.work("Ann"))
    assert [row["status"] for row in week.grade().values()] == ["marked", *["missing"] * 3]


def test_a_blank_handout_that_was_run_is_no_answer(week):
    week.hand_in("done.ipynb", week.work("Ann"))
    for name in ("Ann", "Bo"):
        blank = {k: dict.fromkeys(v, ...) for k, v in right_answers(week.of[name].sheet).items()}
        week.hand_in(f"{name}.ipynb", week.work(name, blank))
    assert [row["total"] for row in week.grade().values()] == ["14", "", "", ""]


def test_marking_only_the_late_files_keeps_the_rest(week):
    week.hand_in("a.ipynb", week.work("Ann"))
    week.grade()
    (week.inbox / "a.ipynb").unlink()
    week.hand_in("b.ipynb", week.work("Bo"))
    assert [row["total"] for row in week.grade().values()] == ["14", "", "14", ""]
    assert week.page("written").count("The interval is wide.") == 2


def test_saving_a_gradebook_that_was_open_during_a_run_freezes_nothing(week):
    week.hand_in("a.ipynb", week.work("Ann", {"2.2": {"fresh": 1e-9}}))
    week.grade()
    still_open = pd.read_csv(week.marks / "gradebook.csv", dtype=str)
    week.hand_in("b.ipynb", week.work("Ann"))
    week.grade()
    still_open.loc[0, "problem 2.6 written"] = "3"
    still_open.to_csv(week.marks / "gradebook.csv", index=False)
    assert week.grade()["Ann"]["total"] == "17"


def test_namesakes(assigned):
    week = assigned(roster="Name,ID\nAl Ng,1001\nAl Ng,1002\n")
    week.hand_in("Al Ng.ipynb", week.work("Al"))  # the second of them
    week.hand_in("Al Ng (1).ipynb", "{")
    assert week.grade()["Al"]["total"] == "14"
    assert "cannot tell who" in week.said
    assert len(list((week.marks / "feedback").iterdir())) == 2


def test_a_zip_with_clutter_a_zip_inside_and_two_tries(week, tmp_path):
    first, second = week.work("Ann", {"2.2": {"fresh": 1e-9}}), week.work("Ann")
    with zipfile.ZipFile(tmp_path / "inner.zip", "w") as inner:
        inner.writestr("work/Untitled.ipynb.json", "\ufeff" + week.work("Bo"))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.ipynb", second)
        archive.writestr("z-final.ipynb", first)
        archive.writestr("blank.ipynb", week.handout("Ann").read_bytes())
        archive.writestr("__MACOSX/._Bo Chan.ipynb", "junk")
        archive.writestr(".ipynb_checkpoints/a.ipynb", week.work("Zoë"))
        archive.write(tmp_path / "inner.zip", "upload.zip")
    rows = week.grade(source=tmp_path / "all.zip")
    assert [row["total"] for row in rows.values()] == ["14", "", "14", ""]
    assert "Marked a.ipynb, which was answered last, and not z-final.ipynb" in rows["Ann"]["notes"]
    assert rows["Bo"]["notes"].startswith("The total")


@pytest.mark.parametrize(
    ("path", "spoil", "status", "words"),
    [
        ("x.ipynb", lambda w, text: text[: len(text) // 2], "unreadable", "damaged"),
        ("Bo Chan.ipynb", lambda w, text: "", "unreadable", "damaged"),
        ("Bo Chan.pdf", lambda w, text: b"%PDF\xff\x00", "unreadable", "not a notebook"),
        ("Bo Chan.ipynb", lambda w, text: "[" * 90_000, "unreadable", "damaged"),
        ("Bo Chan.ipynb", lambda w, text: '{"cells": [1]}', "unreadable", "damaged"),
        ("Bo Chan.zip", lambda w, text: "PK", "unreadable", "cannot be opened"),
        ("x.ipynb", lambda w, text: text + " " * 100_000, "unreadable", "over the limit"),
        (
            "x.ipynb",
            lambda w, text: text.replace('version\\": 1', 'version\\": 2'),
            "unreadable",
            "newer release",
        ),
        ("x.ipynb", lambda w, text: w.handout("Bo").read_bytes(), "no answers saved", "not saved"),
        ("x.ipynb", lambda w, text: text.replace("set2-", "set1-"), "wrong notebook", "of set 1"),
        ("00419.ipynb", lambda w, text: '{"cells": []}', "wrong notebook", "not a handout"),
    ],
)
def test_a_bad_file_is_reported_and_is_never_a_zero(path, spoil, status, words, week, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_BYTES", 100_000)
    week.hand_in(path, spoil(week, week.work("Bo")))
    week.hand_in("z.ipynb", week.work("Ann"))
    rows = week.grade()
    assert (rows["Bo"]["status"], rows["Bo"]["2.1"], rows["Bo"]["total"]) == (status, "", "")
    assert all(words in place for place in (rows["Bo"]["notes"], week.said, week.page("Bo")))
    assert rows["Ann"]["total"] == "14"


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers(-(10**400), 10**400) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(JSON)
def test_any_recorded_value_can_be_marked(week, value):
    own = week.of["Ann"]
    made = [
        records.Record(1, own.code, number, dict.fromkeys(answers, value), 0)
        for number, answers in right_answers(own.sheet).items()
    ]
    cells = [{"outputs": [{"data": {"text/plain": each.line()}} for each in made]}]
    script = marking.mark(own, records.read(json.dumps({"cells": cells}).encode()), set())
    assert script.marks["2.6"] == 0


def test_students_text_stays_text(assigned):
    week = assigned(roster='Name,=Note\n"=1+1 <i>$x$</i>",@home\n')
    words = "</blockquote><script>alert(1)</script> `a` \ud800"
    week.hand_in("=cmd<b>\x1b.pdf", "")
    week.hand_in("=x.ipynb", week.work("=1+1", {"2.6 written": {"interpretation": words}}))
    week.hand_in("=y<b>.ipynb", week.handout("=1+1").read_bytes())
    for _ in range(2):
        [row] = week.grade().values()
        assert list(row)[:3] == ["Name", "'=Note", "2.1"]
        assert [cell for cell in row.values() if cell.startswith(("=", "@"))] == []
    assert "\x1b" not in week.said
    assert "<i>" not in json.loads(week.handout("=1+1").read_bytes())["cells"][0]["source"]
    for page in ("=1+1", "written"):
        tags, parser = [], HTMLParser()
        parser.handle_starttag = lambda tag, _, tags=tags: tags.append(tag)
        parser.feed(week.page(page))
        assert not {"script", "i", "b"} & set(tags)
        assert "&lt;script&gt;" in week.page(page)


@pytest.mark.parametrize("saved", [{}, {"sep": ";", "decimal": ",", "encoding": "cp1252"}])
def test_marking_again_keeps_what_was_typed_and_updates_the_rest(saved, week):
    week.hand_in("a.ipynb", week.work("Ann", {"2.2": {"fresh": 1e-9}}))
    week.hand_in("b.ipynb", week.work("Bo", {"2.2": {"fresh": 1e-9}}))
    week.grade()
    book = pd.read_csv(week.marks / "gradebook.csv", dtype={"set 2 comment": str})  # as Excel would
    book.loc[0, ["problem 2.2", "problem 2.6 written", "set 2 comment"]] = [
        1.5,
        2.5,
        "Good, but see me",
    ]
    book.loc[1, "problem 2.1"] = 2  # for work handed in on paper
    book.loc[3, "set 2 total"] = 9
    book = pd.concat([book.assign(Late=["no", "", "yes", ""]), pd.DataFrame({"Name": ["Visitor"]})])
    book[::-1].to_csv(week.marks / "gradebook.csv", index=False, **saved)

    week.hand_in("b2.ipynb", week.work("Bo"))
    for _ in range(2):
        rows = week.grade()
        assert [row["total"] for row in rows.values()] == [
            "16",
            "2",
            "14",
            rows["Zoë"]["total"],
            "",
        ]
        assert float(rows["Zoë"]["total"].replace(",", ".")) == 9
        assert (rows["Ann"]["ID"], rows["Bo"]["Late"], rows["Bo"]["2.2"]) == ("00417", "yes", "2")
        assert "Good, but see me" in week.page("Ann")
        assert "You have 16 of 17 points.</p>" in week.page("Ann")


def test_a_typed_mark_stays_even_if_ours_later_agrees_and_then_changes(week):
    def mark(answer):
        week.hand_in("a.ipynb", week.work("Ann", answer))
        return week.grade()["Ann"]["2.2"]

    wrong = {"2.2": {"fresh": 1e-9}}
    assert mark(wrong) == "0"
    book = pd.read_csv(week.marks / "gradebook.csv", dtype=str)
    book.assign(**{"problem 2.2": "2"}).to_csv(week.marks / "gradebook.csv", index=False)
    assert [mark({}), mark(wrong)] == ["2", "2"]


def test_a_gradebook_that_cannot_be_matched_is_left_alone(week, command):
    week.grade()
    (week.marks / "gradebook.csv").write_text("Name,2.1\nAnn Lee,2\n", encoding="utf-8")
    command("grade", week.folder, week.inbox, fails="has lost its column")
    assert (week.marks / "gradebook.csv").read_text(encoding="utf-8").endswith("Lee,2\n")


def test_a_mark_that_is_no_number_gives_no_total(week):
    week.hand_in("a.ipynb", week.work("Ann"))
    week.grade()
    book = pd.read_csv(week.marks / "gradebook.csv", dtype=str)
    book.assign(**{"problem 2.1": "excused"}).to_csv(week.marks / "gradebook.csv", index=False)
    assert [week.grade()["Ann"][k] for k in ("2.1", "total")] == ["excused", ""]


def test_bad_arguments(week, command, tmp_path):
    command("grade", week.inbox, week.folder, fails="Name the folder that you gave")
    command("grade", week.folder, tmp_path / "nowhere", fails="no folder or zip")
    command("grade", week.folder, tmp_path / "class.csv", fails="not a zip")
    command("grade", week.folder, tmp_path, fails="blank handouts too")
    key = week.folder / "key.json"
    key.write_bytes(key.read_bytes().replace(b'"version": 1', b'"version": 2'))
    command("grade", week.folder, week.inbox, fails="newer release")
    key.write_bytes(b"{")
    command("grade", week.folder, week.inbox, fails="is damaged")
    assert not week.marks.exists()


def test_a_partly_answered_notebook(week):
    week.hand_in(
        "a.ipynb",
        json.dumps(
            filled_in(week.handout("Ann"), {"2.2": right_answers(week.of["Ann"].sheet)["2.2"]})
        ),
    )
    assert week.grade()["Ann"]["total"] == "2"
