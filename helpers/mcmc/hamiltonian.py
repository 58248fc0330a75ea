"""Hamiltonian Monte Carlo for a posterior that is nearly a standard normal.

On a standard normal, a frictionless puck goes round in an exact circle, and a quarter turn takes
it to an independent draw. So we follow the circle exactly, and apply what is left of the force
in a few kicks along the way. A Metropolis test then corrects any error: the method is exact.

Reference: Shahbaba, Lan, Johnson and Neal (2014), "Split Hamiltonian Monte Carlo".
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from helpers.base.types import Array, Floats
from helpers.mcmc.diagnostics import MAX_R_HAT, diagnose

LENGTH = 250  # draws for each chain in the first round
TARGET_EFFECTIVE_DRAWS = 1_000  # we sample until every variable has this many
MAX_ROUNDS = 8
MAX_VALUES = 80_000_000  # numbers kept, over all chains: this bounds the memory
MAX_KICKS = 200
LEAPS = 2  # after each move, once a round has failed
TURN = (0.45 * np.pi, 0.7 * np.pi)  # random, and past a quarter turn to offset rejected moves
ACCEPT = 0.8


class ConvergenceError(ValueError):
    """The sampler could not produce draws that deserve trust."""


class Target(Protocol):
    """What the sampler needs of a posterior. Positions `z` hold one column for each chain."""

    size: int
    dtype: Any

    def evaluate(self, z: Array, with_energy: bool) -> tuple[Array, Any, Array]:
        """Return the values to record, the energy and the force. The first two may be skipped.

        The force is the downhill slope of the energy, less that of the standard normal.
        """

    def leap(self, z: Array, rng: np.random.Generator) -> tuple[Array, Any]:
        """Propose a reversible move that suits this posterior. Return it and its log Jacobian."""


@dataclass(frozen=True)
class Sample:
    """Draws (chain, draw, variable), with the worst diagnostics over the variables."""

    draws: Array
    r_hat: float
    effective_draws: float


class Chains:
    """Many Markov chains that move in step, as the columns of one matrix."""

    def __init__(self, target: Target, count: int, rng: np.random.Generator) -> None:
        self.target, self.rng, self.kicks = target, rng, 2
        self.z: Array = rng.standard_normal((target.size, count), dtype=target.dtype)
        self.values, self.energy, self.force = target.evaluate(self.z, True)

    def move(self) -> Floats:
        """Propose one move for each chain, accept or reject it, and return its chance."""
        z, force = self.z, self.force
        speed: Array = self.rng.standard_normal(z.shape, dtype=z.dtype)
        before = self.energy + 0.5 * np.einsum("vc,vc->c", speed, speed)
        angle = self.rng.uniform(*TURN) / self.kicks
        cos, sin = math.cos(angle), math.sin(angle)
        push = math.tan(angle / 2)
        speed += push * force
        for _ in range(self.kicks - 1):
            z, speed = cos * z + sin * speed, cos * speed - sin * z
            speed += 2 * push * self.target.evaluate(z, False)[2]
        z, speed = cos * z + sin * speed, cos * speed - sin * z
        values, energy, force = self.target.evaluate(z, True)
        speed += push * force
        after = energy + 0.5 * np.einsum("vc,vc->c", speed, speed)
        return self._accept(before - after, z, values, energy, force)

    def leap(self) -> None:
        """Try the target's own kind of move."""
        z, log_jacobian = self.target.leap(self.z, self.rng)
        values, energy, force = self.target.evaluate(z, True)
        self._accept(self.energy - energy + log_jacobian, z, values, energy, force)

    def _accept(self, log_ratio: Floats, *proposed: Array) -> Floats:
        chance: Floats = np.exp(np.minimum(np.fmax(log_ratio, -np.inf), 0))  # NaN is a rejection
        accepted = self.rng.random(len(chance)) < chance
        for old, new in zip((self.z, self.values, self.energy, self.force), proposed, strict=True):
            np.copyto(old, new, where=accepted)
        return chance

    def warm_up(self) -> None:
        """Move into the posterior, adding kicks until most proposals are accepted."""
        settled = 0
        while settled < 4 and self.kicks < MAX_KICKS:
            chance = np.mean([self.move() for _ in range(3)], axis=0)
            settled += 1
            if chance.mean() < ACCEPT:
                self.refine(1.2)
                settled = 0
            if np.any(stuck := chance < 1e-3):  # a start far out in a steep tail
                self.z[:, stuck] /= 2
                self.values, self.energy, self.force = self.target.evaluate(self.z, True)

    def refine(self, factor: float) -> None:
        """Follow the path more closely, with more kicks to a turn."""
        self.kicks = min(MAX_KICKS, math.ceil(self.kicks * factor))


def sample(
    target: Target,
    chains: int,
    rng: np.random.Generator,
    report: Callable[[int, int], None],
    skewed: int = 0,
) -> Sample:
    """Draw until R-hat and the effective sample size pass, or raise ConvergenceError.

    `report` is told, after each move, how many are done and how many are planned.
    The last `skewed` variables may be far from normal, and are diagnosed by their ranks.
    """
    state = Chains(target, chains, rng)
    state.warm_up()
    draws = np.empty((chains, 0, target.size), target.dtype)
    planned = LENGTH
    for _ in range(MAX_ROUNDS):
        done = draws.shape[1]
        draws = np.pad(draws, [(0, 0), (0, planned - done), (0, 0)])
        for step in range(done, planned):
            state.move()
            for _ in range(LEAPS if done else 0):  # most posteriors never need a second round
                state.leap()
            draws[:, step] = state.values.T
            report(step + 1, planned)
        r_hat, effective = diagnose(draws, skewed)
        if r_hat < MAX_R_HAT and effective >= TARGET_EFFECTIVE_DRAWS:
            return Sample(draws, r_hat, effective)
        planned += planned // 2
        if chains * planned * target.size > MAX_VALUES:
            break
        state.refine(1.3)
    raise ConvergenceError(
        f"The sampler did not converge: R-hat is {r_hat:.3f} (it must be below {MAX_R_HAT}) with "
        f"{effective:,.0f} effective draws (it needs {TARGET_EFFECTIVE_DRAWS:,}). This happens "
        "when a wide spread meets players who never lost or never won. Try prior_sd=1."
    )
