"""All 72 problems, over many seeds. A solution shares no code with the result that marks it."""

import json
import re
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from benchmarks.solving import solve
from helpers.classroom import Problem, catalogue, notebooks

CLASS = 30
NUMBERS = [f"{week}.{place}" for week in catalogue.WEEKS for place in range(1, 7)]


@cache
def sheets(week):
    drawn = []
    for seed in range(CLASS):
        drawn.append(catalogue.draw_sheet(week, seed, others=drawn))
    return drawn


@pytest.fixture(params=NUMBERS)
def versions(request):
    return [sheet[request.param] for sheet in sheets(int(request.param.partition(".")[0]))]


def test_the_solution_passes(versions):
    for seed, problem in enumerate(versions[: 2 if "pm.sample" in versions[0].solution else 10]):
        for name, answer in solve(problem, seed).items():
            is_right, message = problem.parts[name].rubric(answer).judge()
            assert is_right, (name, message, problem.given)


def test_every_mistake_earns_its_own_message(versions):
    for part in (part for problem in versions for part in problem.parts.values()):
        assert len(part.mistakes) >= 1
        for text, result in part.mistakes.items():
            is_right, message = part.rubric(result).judge()
            assert not is_right
            assert [other for other in part.mistakes if other in message] == [text]


def test_a_classmates_answer_fails(versions):
    passes = [
        all(part.rubric(other.parts[name].right).judge()[0] for name, part in own.parts.items())
        for own, other in permutations(versions, 2)
    ]
    assert np.mean(passes) < 0.01


def test_the_question_says_what_to_set(versions):
    problem = versions[0]
    assert all(f"`{name}`" in problem.text for name in problem.parts)
    assert not re.search(r"[{}]|\d\.\d{7}", problem.text)
    assert problem.solution.startswith("# ")
    assert not {*vars(problem.given), *problem.parts} & {"rng", "settings", "sheet", "rank"}
    assert not set(vars(problem.given)) & set(problem.parts)
    assert Problem.restore(json.loads(json.dumps(problem.stored()))) == problem


@pytest.mark.parametrize("week", catalogue.WEEKS)
def test_the_mix_of_a_set(week):
    sheet = sheets(week)[0]
    assert len(sheet) == 6
    assert sum(not problem.sport for problem in sheet.values()) == 2
    assert sum(problem.model for problem in sheet.values()) >= 3
    assert [bool(problem.written) for problem in sheet.values()] == [False] * 5 + [True]
    assert catalogue.draw_sheet(week, 0) == sheet


@pytest.mark.parametrize("week", catalogue.WEEKS)
def test_a_handout_gives_nothing_away(week):
    sheet = sheets(week)[0]
    text = notebooks.handout(week, sheet, f"set{week}-0123456789", "Ann").decode()
    for problem in sheet.values():
        secrets = [problem.solution.splitlines()[0], problem.written and problem.written.notes]
        for part in problem.parts.values():
            secrets += [*part.mistakes, part.advice]
        assert [each for each in secrets if each and each in text] == []
    assert "seed=" not in text
