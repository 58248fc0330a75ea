"""Beliefs about a rate: the Beta, rejection sampling, and priors learned from a league."""
