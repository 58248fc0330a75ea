"""Markov chain Monte Carlo: a sampler, and the checks on its draws. It knows no sport."""
