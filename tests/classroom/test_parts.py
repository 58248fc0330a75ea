"""Naming a mistake only where the numbers can show it."""

import numpy as np
from scipy import stats

from helpers.classroom import Also, Given, Problem, chance, interval, problems
from helpers.classroom.parts import NOT_95, SAMPLED, event


def test_a_lesser_mistake_is_kept_only_if_it_can_be_told_apart():
    mistakes = {
        "Main.": 0.6,
        Also("Clear."): 0.1,
        Also("Nearly right."): 0.3001,
        Also("Like the main one."): 0.6,
        Also("Not a probability."): 1.5,
    }

    def make(rng):
        return Problem("T", "Set `p`.", Given(), {"p": chance(0.3, mistakes, "Think.")}, "p = 0.3")

    part = problems.draw(make, np.random.default_rng(0)).parts["p"]
    assert [text for text in mistakes if text in part.mistakes] == ["Main.", "Clear."]
    assert part.rubric(0.1).judge()[1].endswith("Clear.")
    assert part.rubric(0.6).judge()[1].endswith("Main.")
    assert part.rubric(0.3001).judge()[0]


def test_a_mistake_that_looks_like_a_90_percent_interval_is_told_both_causes():
    part = interval(stats.norm(), {"Plugged in.": stats.norm(0, 0.84)}, "Think.", draws=20_000)
    assert part.fault() is None
    is_right, message = part.rubric(stats.norm.interval(0.9)).judge()
    assert not is_right
    assert NOT_95 in message
    assert message.endswith("Plugged in.")
    assert NOT_95 not in part.rubric([-1, 1]).judge()[1]


def test_an_answer_that_fits_two_mistakes_is_offered_both_and_blamed_on_neither():
    part = chance(0.3, {"One.": 0.601, "Two.": 0.603, "Three.": 0.1}, "Think.", draws=20_000)
    message = part.rubric(0.60205).judge()[1]
    assert message.endswith("(1) One. (2) Two. If none does: Think.")
    assert part.judge(0.60205)[2] is None
    assert part.judge(0.1012)[2] == "Three."


def test_an_event_may_be_played_once_in_each_draw():
    rng, belief = np.random.default_rng(0), stats.beta(80, 120)
    part = event(belief, {}, "Think.")
    shares = [np.mean(rng.random(SAMPLED) < belief.rvs(SAMPLED, rng)) for _ in range(200)]
    assert all(part.rubric(share).judge()[0] for share in shares)
    assert not part.rubric(0.43).judge()[0]
