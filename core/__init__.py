"""The rules. Frozen values in and out; dice are passed in."""
