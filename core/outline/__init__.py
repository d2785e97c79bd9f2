"""A scenario in Markdown: reading it, finding its gaps, laying it over the prep, and writing it back."""
