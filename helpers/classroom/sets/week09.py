"""Confounders, mediators and colliders. It follows lesson 17."""

import numpy as np
from scipy import stats

from helpers.classroom.parts import Also, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import Rng, Spread, pick, regression, whole


def two_clinics(rng: Rng) -> Problem:
    g = Given(
        a_treated=[whole(rng, 30, 60), whole(rng, 140, 260)],
        b_treated=[whole(rng, 200, 320), whole(rng, 30, 60)],
    )
    rates = np.array([pick(rng, 0.8, 0.86), pick(rng, 0.35, 0.55)])
    g.a_cured = np.round(
        g.a_treated * (rates + np.array([pick(rng, 0.02, 0.07), pick(rng, 0.08, 0.2)]))
    ).astype(int)
    g.b_cured = np.round(g.b_treated * rates).astype(int)
    each = g.a_cured / g.a_treated - g.b_cured / g.b_treated
    crude = g.a_cured.sum() / sum(g.a_treated) - g.b_cured.sum() / sum(g.b_treated)
    fair = np.average(each, weights=np.add(g.a_treated, g.b_treated))
    return Problem(
        "Two clinics",
        "Here are the patients whom clinics A and B treated and cured. "
        "In each list, mild cases come first and severe ones second. Use the raw rates.\n\n"
        "Set `crude` to A's rate of cures less B's, over all their patients. "
        "Set `adjusted` to the same difference if each clinic had treated *all* the patients "
        "of both, at its own rates for mild and severe cases.",
        g,
        {
            "crude": number(
                crude,
                {
                    "That is B less A.": -crude,
                    "That gives the two kinds of case equal weight. "
                    "Pool each clinic's patients.": each.mean(),
                    Also("That is the difference for mild cases alone."): each[0],
                },
                "Divide each clinic's total cures by its total patients.",
            ),
            "adjusted": number(
                fair,
                {
                    "That gives the two kinds of case equal weight. "
                    "Weigh them by their numbers in both clinics together.": each.mean(),
                    "That weighs by A's patients alone.": np.average(each, weights=g.a_treated),
                    "That is B less A.": -fair,
                    Also("That weighs by B's patients alone."): np.average(
                        each, weights=g.b_treated
                    ),
                    Also("That is not adjusted. Give both clinics the same mix of cases."): crude,
                },
                "Find the difference for each kind of case, and weigh the two by all the "
                "patients of that kind.",
            ),
        },
        """
        # Severity decides both the clinic and the cure. Comparing like with like turns the sign.
        crude = a_cured.sum() / a_treated.sum() - b_cured.sum() / b_treated.sum()
        differences = a_cured / a_treated - b_cured / b_treated
        adjusted = np.average(differences, weights=a_treated + b_treated)
        """,
        sport=False,
    )


def two_paths(rng: Rng) -> Problem:
    g = Given(
        muscle=pick(rng, 0.3, 0.9), speed=pick(rng, 0.4, 0.9, 3), stiffness=-pick(rng, 0.05, 0.3)
    )
    total = g.muscle * g.speed + g.stiffness
    return Problem(
        "Two paths",
        "Each weekly hour of weights adds {muscle} kg of muscle to a swimmer, and each "
        "kilogram of muscle adds {speed} to her speed. "
        "The hour also stiffens her, which changes her speed by {stiffness}. "
        "Nothing else links them. Two regressions are fitted to all swimmers, so that luck "
        "plays no part. Follow one extra hour along each path.\n\n"
        "Set `alone` to the slope of speed on hours, with no other predictor. "
        "Set `with_muscle` to the slope on hours when muscle is a predictor too.",
        g,
        {
            "alone": number(
                total,
                {
                    "That is only the direct path. With no other predictor, the slope includes "
                    "the path through muscle.": g.stiffness,
                    "That is only the path through muscle. Add the direct one.": g.muscle * g.speed,
                    "Effects multiply along a path, and add across paths.": g.muscle
                    + g.speed
                    + g.stiffness,
                    Also("The stiffness is a negative number already, so add it."): g.muscle
                    * g.speed
                    - g.stiffness,
                },
                "Multiply along each path from hours to speed, and add the paths.",
            ),
            "with_muscle": number(
                g.stiffness,
                {
                    "That is the whole effect. Holding muscle fixed closes the "
                    "path through it.": total,
                    "Holding muscle fixed closes one path, but the stiffness remains.": 0,
                    "That is the slope on muscle. "
                    "The question asks for the slope on hours.": g.speed,
                },
                "Compare swimmers who have the same muscle. Which path is left?",
            ),
        },
        """
        # Muscle is a mediator. Adjusting for it hides the very benefit that the weights are for.
        alone = muscle * speed + stiffness
        with_muscle = stiffness
        """,
    )


def picked_for_the_team(rng: Rng) -> Problem:
    g = Given(weight=pick(rng, 0.4, 2), share=pick(rng, 0.05, 0.3))

    def slope_and_correlation(share: float) -> tuple[float, float]:
        cut = stats.norm.isf(share)
        lift = stats.norm.pdf(cut) / share
        lost = lift * (lift - cut) / (1 + g.weight**2)
        tall, skilled = 1 - lost * g.weight**2, 1 - lost
        return -lost * g.weight / tall, -lost * g.weight / np.sqrt(tall * skilled)

    slope, correlation = slope_and_correlation(g.share)
    return Problem(
        "Picked for the team",
        "Among all children, height and skill at volleyball are independent, and each is "
        "Normal(0, 1). Coaches score every child as skill + {weight} × height, and pick those "
        "who score highest, who are a share {share} of all. Simulate this.\n\n"
        "Among those picked, set `slope` to the slope of the straight line that predicts skill "
        "from height. `np.polyfit(x, y, 1)[0]` gives a slope. "
        "Set `mean_height` to their mean height.",
        g,
        {
            "slope": number(
                slope,
                {
                    "That is the slope among all the children. "
                    "Look only at those who were picked.": 0,
                    "That predicts height from skill. Turn it round.": correlation**2 / slope,
                    "That looks at the larger group. "
                    "Keep only the small share who score highest.": slope_and_correlation(
                        1 - g.share
                    )[0],
                    Also("That is the correlation. The question asks for the slope."): correlation,
                },
                "Simulate many children, keep those with the highest scores, and fit the "
                "line to them.",
                0.025,
            ),
            "mean_height": number(
                g.weight
                / np.hypot(1, g.weight)
                * stats.norm.pdf(stats.norm.isf(g.share))
                / g.share,
                {"That is the mean of all the children.": 0},
                "Average the heights of those who were picked.",
                0.035,
            ),
        },
        """
        # Being picked is a collider. A short child who got in must be skilled.
        height, skill = rng.normal(size=(2, 1_000_000))
        score = skill + weight * height
        picked = score > np.quantile(score, 1 - share)

        slope = np.polyfit(height[picked], skill[picked], 1)[0]
        mean_height = height[picked].mean()
        """,
        model=True,
    )


def blurred_confounder(rng: Rng) -> Problem:
    g = Given(
        on_books=pick(rng, 0.6, 1.5),
        on_marks=pick(rng, 1, 3),
        effect=pick(rng, 0.1, 0.6),
        blur=pick(rng, 0.4, 0.7),
    )

    def slope(unseen: float) -> float:
        return float(g.effect + g.on_marks * g.on_books * unseen / (1 + g.on_books**2 * unseen))

    naive, partly = slope(1), slope(g.blur**2 / (1 + g.blur**2))
    return Problem(
        "A confounder, badly measured",
        "A family's wealth is Normal(0, 1). Its books are {on_books} × wealth, plus Normal(0, "
        "1) noise. A child's marks are {effect} × books + {on_marks} × wealth, plus Normal(0, "
        "1) noise. A survey cannot see wealth, but has a *guess* at it: wealth plus Normal(0, "
        "{blur}) noise. Simulate the survey, and fit by least squares. "
        "`np.linalg.lstsq(np.column_stack([x1, x2]), y)[0]` gives two slopes.\n\n"
        "Set `unadjusted` to the slope of marks on books alone, and `adjusted` to the slope on "
        "books when the guess is a predictor too.",
        g,
        {
            "unadjusted": number(
                naive,
                {
                    "That is the true effect. Wealth should reach both the books and the "
                    "marks, and stay out of the fit.": g.effect,
                    Also("That predicts books from marks. Turn it round."): naive
                    * (1 + g.on_books**2)
                    / ((g.effect * g.on_books + g.on_marks) ** 2 + g.effect**2 + 1),
                },
                "Simulate in the order of the arrows, and fit marks on books.",
                0.05,
            ),
            "adjusted": number(
                partly,
                {
                    "That adjusts for wealth itself. The survey has only the guess.": g.effect,
                    "That is not adjusted at all. Put the guess in as a second predictor.": naive,
                    Also("That is the slope on the guess. Read the slope on books."): g.on_marks
                    / (1 + g.blur**2 * (1 + g.on_books**2)),
                },
                "Fit marks on books and the guess together, and read the slope on books.",
                0.06,
            ),
        },
        """
        # Adjusting for a blurred confounder removes only a part of the bias.
        size = 400_000
        wealth = rng.normal(size=size)
        books = rng.normal(on_books * wealth, 1)
        marks = rng.normal(effect * books + on_marks * wealth, 1)
        guess = rng.normal(wealth, blur)

        unadjusted = np.polyfit(books, marks, 1)[0]
        adjusted = np.linalg.lstsq(np.column_stack([books, guess]), marks)[0][0]
        """,
        sport=False,
        model=True,
    )


def new_shoes(rng: Rng) -> Problem:
    before, new = rng.normal(300, 20, 30).round().astype(int), rng.permutation([0, 1] * 15)
    line = 300 + pick(rng, 0.55, 0.75) * (before - 300) - pick(rng, 1, 10) * new
    g = Given(before=before, new=new, after=rng.normal(line, pick(rng, 3, 6)).round().astype(int))
    terms = {"a": (1, 300, 20), "new": (new, 0, 10)}
    alone = regression(g.after, terms, sigma=20)["new"]
    both = regression(g.after, terms | {"before": (before - 300, 0, 1)}, sigma=20)
    change = regression(g.after - before + 300, terms, sigma=20)["new"]
    return Problem(
        "Nothing to confound",
        "Thirty runners time a mile, in seconds. Half of them, chosen at random, are then given "
        "`new` shoes (1 for yes), and all run again. The times are `before` and `after`. "
        "Since chance chose the shoes, nothing confounds their effect. Is the first time still "
        "worth using? Fit two regressions of `after` in PyMC: on `new` alone, and on `new` and "
        "`before`, with that centred at 300. Use Normal(300, 20) for the intercept, Normal(0, 10) "
        "for the shoes, Normal(0, 1) for the slope on `before`, and HalfNormal(20) for σ.\n\n"
        "Set `alone` and `adjusted` to the interval for the shoes' effect in each.",
        g,
        {
            "alone": interval(
                alone,
                {
                    "That adjusts for the first time. This model has only the shoes.": both["new"],
                    Also("That predicts the change in time. The outcome is `after`."): change,
                    Also("That is the old shoes less the new."): alone.of(-alone.values),
                },
                "The line is the intercept, plus the effect for those with new shoes.",
            ),
            "adjusted": interval(
                both["new"],
                {
                    "The first time is missing. It explains much of the second.": alone,
                    "That predicts the change in time, which fixes the slope on `before` at 1. "
                    "Let the model learn that slope.": change,
                    "That is the slope on the first time.": both["before"],
                    Also("That is the old shoes less the new."): both["new"].of(
                        -both["new"].values
                    ),
                    Also(
                        "The first time is not centred, so the intercept's prior is fighting "
                        "the slope."
                    ): regression(g.after, terms | {"before": (before, 0, 1)}, sigma=20)["new"],
                },
                "Put the shoes and the centred first time in one line, and read the shoes' term.",
            ),
        },
        """
        # Both are fair. But the first time explains much of the noise, so the interval narrows.
        def effect(use_before: bool) -> np.ndarray:
            with pm.Model():
                shoes = pm.Normal("shoes", mu=0, sigma=10)
                line = pm.Normal("intercept", mu=300, sigma=20) + shoes * new
                if use_before:
                    line += pm.Normal("slope", mu=0, sigma=1) * (before - 300)
                pm.Normal("after", line, pm.HalfNormal("sigma", sigma=20), observed=after)
                fit = pm.sample(**settings)
            confirm.converged(fit)

            draws = az.extract(fit)
            return np.quantile(draws["shoes"], [0.025, 0.975])


        alone, adjusted = effect(use_before=False), effect(use_before=True)
        """,
        model=True,
    )


def altitude_camp(rng: Rng) -> Problem:
    before = rng.normal(size=45).round(1)
    weeks = rng.normal(0.8 * before, 0.7).round(1)
    blood = rng.normal(pick(rng, 0.7, 1.3) * weeks, 0.5).round(1)
    after = rng.normal(before + pick(rng, 0.4, 1.1) * blood, 0.4).round(1)
    g = Given(
        before=before,
        weeks=weeks,
        blood=blood,
        after=after,
        fame=rng.normal(weeks + 1.5 * after, 0.5).round(1),
    )

    def effect(*others: str) -> Spread:
        terms = {name: (getattr(g, name), 0, 1) for name in ("weeks", *others)}
        return regression(after, {"a": (1, 0, 1), **terms}, sigma=1)["weeks"]

    wrong = {
        "Earlier form is missing. It affects both who goes and how they race, so "
        "it confounds.": effect(),
        "Blood is a mediator. Holding it fixed hides the way in which the camp works.": effect(
            "before", "blood"
        ),
        "Fame is a collider, which follows from both the camp and the result. "
        "Leave it out.": effect("before", "fame"),
        "That adjusts for everything. Only a confounder belongs in the model.": effect(
            "before", "blood", "fame"
        ),
    }
    right, advice = (
        effect("before"),
        "Draw the diagram. Adjust for common causes, and for nothing that the camp itself affects.",
    )
    return Problem(
        "The altitude camp",
        "Does training at altitude help skiers? Those in better form `before` are given more "
        "`weeks` at a camp, and would race better `after` it anyway. "
        "Altitude works by enriching the `blood`. "
        "A skier's `fame` grows with both her weeks at the camp and her results after it. "
        "Every column is measured from a typical value, so needs no centring. "
        "Use Normal(0, 1) for the intercept and any slope, and HalfNormal(1) for σ.\n\n"
        "Set `effect` to the posterior mean of the *whole* effect of one more week on form "
        "after the camp, and `effect_interval` to its interval.",
        g,
        {"effect": mean(right, wrong, advice), "effect_interval": interval(right, wrong, advice)},
        """
        # Earlier form is a confounder, and goes in. Blood is a mediator and fame a collider.
        with pm.Model():
            intercept = pm.Normal("intercept", mu=0, sigma=1)
            slopes = pm.Normal("slopes", mu=0, sigma=1, shape=2)
            line = intercept + slopes[0] * weeks + slopes[1] * before
            pm.Normal("after", line, pm.HalfNormal("sigma", sigma=1), observed=after)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)["slopes"][0]
        effect = draws.mean()
        effect_interval = np.quantile(draws, [0.025, 0.975])
        """,
        Written(
            "A colleague's model uses every column, and predicts the results better than "
            "yours. In four or five sentences, give the role of each column, and say why your "
            "model answers the question and what could still make it wrong.",
            "One point for all three roles: confounder, mediator and collider. "
            "One for saying that predicting well is not the same as measuring what a change "
            "would do. One for a threat that remains, such as an unmeasured confounder like "
            "funding, or earlier form being measured with error.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [
    two_clinics,
    two_paths,
    picked_for_the_team,
    blurred_confounder,
    new_shoes,
    altitude_camp,
]
