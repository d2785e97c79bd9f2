"""Checking that each control which the bot sends has a handler that takes its arguments."""

import re
from functools import cache

from pydantic import TypeAdapter

from bot.interaction.registry import CONTROLS
from tests.support.discord_limits import components_in


@cache
def _adapter(name, parameter):
    return TypeAdapter(next(each.annotation for each in CONTROLS[name].parameters if each.name == parameter))


def check_controls(payload):
    data = payload.get("data") or payload
    # The parts of a form have ids too, but those only name its fields.
    ids = (
        [data["custom_id"]]
        if "title" in data
        else [each.get("custom_id") for each in components_in(data) if not each.get("disabled")]
    )
    for custom_id in filter(None, ids):
        name, arguments = re.fullmatch(r"(\w+)(?:\.\w+)?(?::(.*))?", custom_id, re.S).groups()
        given = {} if arguments is None else CONTROLS[name].arguments_in(arguments)
        positional = [each for each in CONTROLS[name].parameters if each.kind is not each.KEYWORD_ONLY]
        assert all(each.name in given for each in positional if each.default is each.empty), custom_id
        assert positional or arguments is None, custom_id
        for parameter, value in given.items():
            _adapter(name, parameter).validate_python(value)
