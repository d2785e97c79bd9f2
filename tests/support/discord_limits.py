"""Discord's size limits, which neither discord.py nor simcord enforces in full."""

import re


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def components_in(payload):
    for component in payload.get("components") or []:
        yield component
        yield from components_in(component)
        if "component" in component:
            yield component["component"]


def text_of(message):
    return "\n".join(part["content"] for part in components_in(message) if part["type"] == 10)


def outline(message):
    """What a message says and offers."""
    return [
        (part.get("content"), part["type"] == 5 or part.get("custom_id")) for part in components_in(message)
    ]


def _strings_in(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(each)
    elif isinstance(value, str):
        yield value


def check_payload(payload):
    """A message, an edit, a form, suggestions, or an interaction response that holds one of them."""
    payload = payload.get("data") or payload
    parts = list(components_in(payload))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert len(set(ids)) == len(ids)
    assert all(1 <= units(each) <= 100 for each in [*ids, payload.get("custom_id", "none")])
    assert sum(units(part.get("content")) for part in parts) <= 4000
    assert "title" in payload or len("".join(_strings_in(payload.get("components"))).encode()) < 10_000
    shown = re.findall(
        r"attachment://([^']+)", str([part.get("file") or part.get("items") for part in parts])
    )
    assert set(shown) <= {each["filename"] for each in payload.get("attachments", [])}
    assert units(payload.get("content")) <= 2000
    assert units(payload.get("title")) <= 45
    assert not payload.get("allowed_mentions", {}).get("parse")
    if "title" in payload:
        assert 1 <= len(payload["components"]) <= 5
    for part in parts:
        _check_component(part)
    assert len(payload.get("choices", [])) <= 25
    for choice in payload.get("choices", []):
        assert 1 <= units(choice["name"]) <= 100
        assert 1 <= units(str(choice["value"])) <= 100


_IN_A_MESSAGES_MENU = 3


def _check_component(part):
    match part["type"]:
        case 1:
            assert 1 <= len(part["components"]) <= 5
        case 2:
            assert 1 <= units(part["label"]) <= 80
        case 3:
            assert 1 <= len(part["options"]) <= 25
            assert len({option["value"] for option in part["options"]}) == len(part["options"])
            assert units(part.get("placeholder")) <= 150
            assert all(
                1 <= units(option[key]) <= 100 for option in part["options"] for key in ("label", "value")
            )
        case 4:
            assert len(part.get("value") or "") <= part["max_length"] <= 4000
            assert units(part.get("placeholder")) <= 100
        case 10:
            assert part["content"].strip()
        case 12:
            assert all(units(item.get("description")) <= 1024 for item in part["items"])
        case 18:
            assert 1 <= units(part["label"]) <= 45


def check_commands(commands):
    assert len(commands) <= 100
    for command in commands:
        if command["type"] == _IN_A_MESSAGES_MENU:
            assert 1 <= units(command["name"]) <= 32 and not command.get("description")
        else:
            assert _check_node(command) <= 8000


def _check_node(node):
    """Returns the characters that count towards the command's total."""
    options, choices = node.get("options", []), node.get("choices", [])
    assert re.fullmatch(r"[a-z-]{1,32}", node["name"])
    assert 2 <= units(node["description"]) <= 100, node["description"]
    assert len(options) <= 25 and len(choices) <= 25
    assert not (choices and node.get("autocomplete"))
    assert node.get("max_length", 1) <= 6000
    assert abs(node.get("max_value", 0)) < 2**53
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    own = node["name"] + node["description"] + "".join(choice["name"] + choice["value"] for choice in choices)
    return units(own) + sum(map(_check_node, options))
