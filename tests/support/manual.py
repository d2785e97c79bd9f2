"""The manual's pages, and the examples in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language, page=None):
    """The code blocks of one page, or of all."""
    texts = (each.read_text(encoding="utf-8") for each in ([ROOT / page] if page else PAGES))
    return [block for text in texts for block in re.findall(f"```{language}\n(.+?)```", text, re.S)]


def slash_commands():
    """Each example that gives its options by name, as the command and those options."""
    text = "".join(each.read_text(encoding="utf-8") for each in PAGES)
    for command, typed in re.findall(r"(?:`|\n)/([a-z ]+?) ([a-z]+:[^`\n]+)", text):
        _, *parts = re.split(r"(?:^| )([a-z]+):", typed)
        yield command, dict(zip(parts[::2], parts[1::2], strict=True))
