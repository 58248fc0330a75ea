"""Track a league: check the input, learn its settings and run the filter."""

from collections.abc import Hashable
from typing import Any

import pandas as pd
from tqdm import tqdm

from helpers.base.threads import blas_threads
from helpers.tracking import dates, learning
from helpers.tracking.filtering import SEATS
from helpers.tracking.model import Model
from helpers.tracking.odds import Odds, Tempo
from helpers.tracking.result import Form
from helpers.tracking.schedule import Schedule

PASSES = 100  # that it usually takes to learn the settings. The last pass takes as long as those
BENEFIT_OF_DOUBT = 2.0  # scores are used unless that loses this much log probability


def track(
    matches: pd.DataFrame,
    by: Hashable | None = None,
    learn_before: Any = None,
    *,
    changing: bool = True,
    progress: bool = True,
) -> Form:
    """Follow every player's skill through time, with a filter that approximates the posterior.

    It learns its settings from the matches: the spread of skills, how fast they drift and return
    to the mean, where newcomers start, home advantage, draws, and whether scores help.

    Parameters
    ----------
    matches : pandas.DataFrame
        One row for each match, in any order, as from `read_matches`. It needs `winner`, `loser`
        and `date`, and uses any `drawn`, `home`, `winner_score` and `loser_score`. At most 20,000
        players and 1,000,000 matches.
    by : str, optional
        A column, such as "Surface". Each player gets a partly pooled skill for each of its values.
    learn_before : date, str or int, optional
        Learn the settings only from matches before this date or year. Give it if you mean to
        score `forecasts`. Skills are learned from all the matches either way.
    changing : bool
        With False, skills never drift. That is the rival to beat, to show that they do.
    progress : bool
        Show a progress bar if a large league takes more than two seconds.

    Raises
    ------
    ValueError
        For bad input, such as missing dates or a mistyped year.
    """
    schedule = Schedule(matches, by)
    known = _known(schedule, learn_before)
    model, tempo = Model(schedule, known), Tempo(schedule, known)
    ways = [False, True] if model.has_scores else [False]

    style = "{l_bar}{bar}| {elapsed}"
    quiet = not progress or len(schedule) <= 50_000
    bar = tqdm(desc="Tracking", total=len(ways) + 1, delay=2, disable=quiet, bar_format=style)
    with blas_threads(1), bar:
        tried = []
        for stage, scores in enumerate(ways, 1):
            learned, leads = learning.learn(
                model,
                learning.prior(model, scores, changing),
                lambda end=stage: bar.update(min(1 / PASSES, end - bar.n)),  # type: ignore[misc]
            )
            loss = Odds(leads, tempo.each, model, learned.settings.margin).loss if ways[1:] else 0
            tried.append((loss - BENEFIT_OF_DOUBT * scores, learned))
            bar.update(stage - bar.n)
        learned = min(tried, key=lambda each: each[0])[1]

        done = model.filter(learned.settings, SEATS)
        done.run(report=lambda rows: bar.update(min(rows / len(schedule), bar.total - bar.n)))
        odds = Odds(done.predictions, tempo.each, model, learned.settings.margin)
        return Form(model, learned, done, odds, tempo)


def _known(schedule: Schedule, learn_before: Any) -> int:
    """Return the number of matches from which the settings may be learned."""
    if learn_before is None:
        return len(schedule)
    known = int(schedule.day.searchsorted(dates.day_of("learn_before", learn_before)))
    if not known:
        raise ValueError(
            f"There is nothing to learn from before {learn_before}: the first match is on "
            f"{dates.as_dates(schedule.day[:1])[0]:%Y-%m-%d}. Give a later learn_before."
        )
    return known
