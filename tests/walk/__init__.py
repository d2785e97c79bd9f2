"""A seeded random walk through both systems, and what has to stay true along it."""
