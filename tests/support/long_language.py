"""A made-up language: English in other letters, and 40% longer.

The bot speaks it, and the simulated Discord is handed plain English, so that any test can run in it.
"""

import math
import re
from gettext import NullTranslations
from string import ascii_lowercase, ascii_uppercase

import discord
from simcord.http import router

from bot import languages
from bot.workers import Workers
from tests.support import discord_limits
from tests.support.table import Player

_OTHER = "".join(chr(first + number) for first in (0x410, 0x430) for number in range(26))
_FILLER = "э"
_THERE = str.maketrans(ascii_uppercase + ascii_lowercase, _OTHER)
_BACK = str.maketrans(_OTHER, ascii_uppercase + ascii_lowercase, _FILLER + _FILLER.upper())
# Places, notation and commands, which no translation changes.
_KEPT = re.compile(r"(\{[^}]*\}|`[^`]*`|<[^<>]*>|https?://\S+|(?<!\w)/[a-z]+)")
_SHOWN = ("content", "label", "placeholder", "title", "description")


def _lengthened(phrase):
    """A ready-made character's sheet stays as it is, since its labels have to."""
    if re.search("^ *(Equipment|Abilities): ", phrase, re.M):
        return phrase
    parts = _KEPT.split(phrase)
    words = re.findall("[A-Za-z]+", "".join(parts[::2]))
    extra = 0.4 * len("".join(parts[::2])) / max(1, len("".join(words)))
    parts[::2] = [
        re.sub("[A-Za-z]+", lambda word: word[0] + _FILLER * math.ceil(extra * len(word[0])), each).translate(
            _THERE
        )
        for each in parts[::2]
    ]
    return "".join(parts)


class _Catalogue(NullTranslations):
    def info(self):
        return {"language": "en"}

    def gettext(self, phrase):
        return _lengthened(phrase)

    def ngettext(self, one, many, count):
        return _lengthened(one if count == 1 else many)

    def pgettext(self, sense, phrase):
        return _lengthened(phrase)


def _each_text(value, change):
    if isinstance(value, dict):
        return {key: _each_text(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_each_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _shown(value):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from [each] if key in _SHOWN and isinstance(each, str) else _shown(each)


def _words(text):
    return set(re.findall("[a-z]{3,}", text.lower()))


class LongLanguage:
    def __init__(self, monkeypatch):
        self._typed, self._sent, originals = _words("Gil Ana"), {}, {}
        catalogue, dispatch, read = _Catalogue(), router.dispatch, discord.Interaction._from_data

        def in_english(text):
            originals[text.translate(_BACK)] = text
            return text.translate(_BACK)

        def sending(backend, method, path, *, json=None, **rest):
            if isinstance(json, dict) and "/applications/" not in path:
                discord_limits.check_payload(json)
                for text in _shown(json):
                    self._sent |= dict.fromkeys(_words(_KEPT.sub(" ", text)), text.translate(_BACK))
            return dispatch(backend, method, path, json=_each_text(json, in_english), **rest)

        def reading(interaction, data):
            """The pressed message, as the bot wrote it."""
            pressed = _each_text(data.get("message"), lambda text: originals.get(text, text))
            read(interaction, data | {"message": pressed} if pressed else data)

        async def in_this_process(workers, job, *caps):
            return job()

        monkeypatch.setattr(languages, "_catalogue", lambda code: catalogue)
        monkeypatch.setattr(router, "dispatch", sending)
        monkeypatch.setattr(discord.Interaction, "_from_data", reading)
        monkeypatch.setattr(Workers, "run", in_this_process)
        for name in ("__call__", "submit"):
            monkeypatch.setattr(Player, name, self._noting_what_is_typed(getattr(Player, name)))

    def _noting_what_is_typed(self, act):
        def acting(player, first, /, *rest, **typed):
            self._typed |= _words(str(list(typed.values())).replace("\\n", " "))
            return act(player, first, *rest, **typed)

        return acting

    def english_left(self, but=()):
        """Each English word that was shown and that nobody typed, with a text that held it."""
        return {word: text for word, text in self._sent.items() if word not in {*self._typed, *but}}
