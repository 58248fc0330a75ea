import pytest

from helpers.exercises import grade
from helpers.exercises.grading import rubric_for


@pytest.fixture
def graded():
    """Try an exercise as learners would.

    Each of `right` must pass. `wrong` maps words of a message to an answer that must earn it, and
    must cover every mistake that the rubric knows. A blank answer is not attempted.
    """

    def run(exercise, right, wrong, *context):
        for answer in right:
            verdict = grade(exercise, answer, *context)
            assert verdict.status == "right", verdict
        messages = []
        for words, answer in wrong.items():
            verdict = grade(exercise, answer, *context)
            assert verdict.status == "wrong", words
            assert words in verdict.message
            messages.append(verdict.message)
        assert len(set(messages)) == len(messages)
        assert set(rubric_for(exercise)(right[0], *context).mistakes) <= set(messages)
        assert grade(exercise, ..., *context).status == "blank"
        for nonsense in ("text", {"a": 1}, [[1, 2], [3]], float("nan"), -1234.5, object(), len):
            assert grade(exercise, nonsense, *context).status == "wrong"

    return run
