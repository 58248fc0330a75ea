"""The twelve problem sets. Spoilers: these hold the answers.

Each problem is a function from a random generator to a `Problem`. Its right results come from
formulas and quadrature, and its worked solution reaches them as a student would.
"""
