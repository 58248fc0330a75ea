"""The slider figures of part one: rates and rankings."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from helpers import plots
from helpers.base.formatting import avg, span
from helpers.base.types import Floats
from helpers.batting.beta import Beta, prob_better
from helpers.plots.style import plain
from helpers.ranking import Ranking
from helpers.widgets.explorer import Explorer, average_slider, count_slider, scale_slider


def _summary(prior: Beta, hits: int, at_bats: int) -> str:
    posterior = prior.update(hits, at_bats)
    summary = f"mean {avg(posterior.mean)}, 95% from {span(*posterior.interval())}"
    return f"After {hits} for {at_bats}: {summary}"


def _update(ax: Axes, prior: Beta, hits: int, at_bats: int, right: float) -> None:
    plots.update(prior, hits, at_bats, _summary(prior, hits, at_bats), (0, right), ax)


def prior_and_data() -> Explorer:
    """Choose an old record for the prior and a new one for the likelihood. See the posterior."""

    def draw(ax: Axes, old_hits: int, old_outs: int, hits: int, outs: int) -> None:
        _update(ax, Beta(1 + old_hits, 1 + old_outs), hits, hits + outs, 1)

    old = count_slider("Old hits", 6, 100), count_slider("Old outs", 30, 300)
    return Explorer(draw, *old, count_slider("New hits", 8, 100), count_slider("New outs", 12, 300))


def prior_strength() -> Explorer:
    """Pull a prior with mean .250 against a record."""

    def draw(ax: Axes, strength: float, at_bats: int, average: float) -> None:
        prior = Beta(0.25 * strength, 0.75 * strength)
        _update(ax, prior, round(average * at_bats), at_bats, 0.8)

    strength = scale_slider("Prior's strength", 100, 10, 1000, ".0f")
    return Explorer(
        draw, strength, count_slider("At-bats", 20, 600), average_slider("His average", 0.45, 0.6)
    )


def season(prior: Beta, hits: Floats, truth: float) -> Explorer:
    """Step through a season, given the running total of `hits` after each at-bat."""
    tallest = prior.update(hits[-1], len(hits)).pdf(np.linspace(0, 1, 500)).max()

    def draw(ax: Axes, at_bats: int) -> None:
        record = int(hits[at_bats - 1]) if at_bats else 0, at_bats
        curves = {"Prior": prior, "Posterior": prior.update(*record)}
        plots.beliefs(curves, _summary(prior, *record), (0, 0.8), shade=True, ax=ax)
        if at_bats:
            ax.axvline(record[0] / at_bats, color=plots.ORANGE, ls="-.", label="Hits / at-bats")
        ax.axvline(truth, color="black", linewidth=1, label="Truth")
        ax.set_ylim(0, 1.1 * tallest)
        ax.legend(loc="upper right")

    return Explorer(draw, count_slider("At-bats so far", 30, len(hits)))


def two_players(smith: Beta, cecchini: Beta) -> Explorer:
    """Give two batters more at-bats, and see the chance that the second is better."""

    def draw(ax: Axes, at_bats: int, first: float, second: float) -> None:
        a, b = (
            smith.update(round(first * at_bats), at_bats),
            cecchini.update(round(second * at_bats), at_bats),
        )
        title = f"Cecchini is better with probability {avg(prob_better(b, a))}"
        plots.beliefs({"Smith": a, "Cecchini": b}, title, (0, 0.5), ax=ax)

    averages = (
        average_slider("Smith's average", 0.2, 0.45),
        average_slider("Cecchini's average", 0.265, 0.45),
    )
    return Explorer(draw, count_slider("More at-bats each", 0, 1000), *averages)


def step_size(metropolis: Callable[..., Floats], height: Callable[[float], float]) -> Explorer:
    """Run lesson 10's `metropolis` on `height` with a step of your choosing."""
    import arviz as az

    def draw(ax: Axes, step: float) -> None:
        chain = metropolis(height, start=0.2, step=step, draws=5000)
        moved, worth = np.mean(np.diff(chain) != 0), az.ess(chain[None, :]).item()
        ax.plot(chain[:1000], linewidth=1)
        ax.set(title=f"{moved:.0%} of moves accepted; 5,000 draws are worth {worth:,.0f}")
        ax.set(xlabel="Draw (the first 1,000)", ylabel="True average", ylim=(0, 0.5))
        plots.average_axis(ax.yaxis)

    return Explorer(draw, scale_slider("Step", 0.02, 0.001, 10, ".3f"))


def head_to_head(ranking: Ranking) -> Explorer:
    """Compare any two players, chosen by their places in the table."""
    names = ranking.table().index
    plain("".join(map(str, names)))  # finds any fonts that they need, before the figure is made

    def draw(ax: Axes, first: int, second: int) -> None:
        a, b = names[first - 1], names[second - 1]
        ax.set(xlabel=plain(f"Skill of {a} minus {b}"), ylabel="Density", xlim=(-6, 6))
        if a == b:
            ax.set(title="Choose two different players")
            return
        ax.stairs(*np.histogram(ranking.gap(a, b), 40, density=True), fill=True, color=plots.BLUE)
        ax.axvline(0, color="black", linestyle="--", linewidth=1.5)
        stronger = f"{a} is stronger with probability {avg(ranking.prob_stronger(a, b), 2)}"
        wins = f"and wins {ranking.win_probability(a, b):.0%} of their matches"
        ax.set(title=plain(f"{stronger}\n{wins}"))

    places = [
        count_slider(f"{which} player's place", at, len(names), 1)
        for which, at in [("First", 1), ("Second", 3)]
    ]
    return Explorer(draw, *places)
