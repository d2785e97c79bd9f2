"""Drawing the dice. Shape and fill tell them apart, and colour only helps."""

import io
import math
from collections.abc import Sequence

from bot.cards.pictures import Look, Picture

_SIZE = 128
# Drawn larger and then shrunk, which smooths the edges.
_CANVAS = 4 * _SIZE
_RIM = 26
_INK, _PAPER = "#111318", "#ffffff"
# Fill, rim and number. Every die has a light part and a dark one, so that it shows on either theme.
_COLOURS: dict[Look, tuple[str, str, str]] = {
    "hit": ("#137a43", "#6fe0a0", _PAPER),
    "vp": ("#ffc933", "#8a5a00", _INK),
    "miss": ("#eceef2", "#7c828d", "#40444d"),
    "botch": ("#b3141f", "#ff8f96", _PAPER),
    "tweak": ("#4048c9", "#aab0ff", _PAPER),
    "critical": ("#f3d1ff", "#8a1fb3", _INK),
}
_KITE = ((0, -1), (1, -0.2), (1, 0.45), (0, 1), (-1, 0.45), (-1, -0.2))
_CROSS = ((-1, -1), (0, -0.7), (1, -1), (0.8, 0), (1, 1), (0, 0.7), (-1, 1), (-0.8, 0))


def _around(corners: int, dent: float = 1) -> list[tuple[float, float]]:
    turns = ((math.tau * each / corners, dent if each % 2 else 1) for each in range(corners))
    return [(reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in turns]


def _outline(picture: Picture) -> Sequence[tuple[float, float]]:
    if picture.look == "botch":
        return _CROSS
    if picture.look in ("vp", "critical"):
        return _around(16, 0.85)
    return _KITE if picture.sides == 10 else _around(6)


def png(picture: Picture) -> bytes:
    # Imported here, in a worker, to keep it out of the bot's own memory.
    from PIL import Image, ImageDraw, ImageFont

    image, middle = Image.new("RGBA", (_CANVAS, _CANVAS)), _CANVAS / 2
    draw, (fill, rim, ink) = ImageDraw.Draw(image), _COLOURS[picture.look]
    draw.polygon(
        [(middle + x * (middle - 2), middle + y * (middle - 2)) for x, y in _outline(picture)],
        fill,
        rim,
        _RIM,
    )
    font = ImageFont.load_default(330 if picture.face < 10 else 285)
    draw.text(
        (middle, middle),
        str(picture.face),
        ink,
        font,
        "mm",
        stroke_width=4 if picture.look == "miss" else 11,
        stroke_fill=ink,
    )
    saved = io.BytesIO()
    image.resize((_SIZE, _SIZE), Image.Resampling.LANCZOS).save(saved, "png")
    return saved.getvalue()


def pngs(pictures: Sequence[Picture]) -> list[bytes]:
    return [png(picture) for picture in pictures]
