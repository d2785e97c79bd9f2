"""Numbered SQL, forward only. A released file is never edited."""
