"""A module for each lesson, and a function for each exercise. Spoilers: they hold the answers."""
