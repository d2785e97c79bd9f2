"""The private panel that /table opens, and what it leads to."""
