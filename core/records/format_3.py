"""The log of database format 3 and export version 1, which held English, as events.

Released files depend on what this gives, so it must not follow later changes to the events.
"""

import re
from typing import Any

Json = dict[str, Any]

_NAME = r".{1,40}"
_BARE = (
    "sound",
    "carried",
    "gm_added",
    "gm_removed",
    "intervention_granted",
    "intervention_removed",
    "retired",
)
_PATTERNS = {
    **dict.fromkeys(_BARE, ""),
    **dict.fromkeys(("bonus", "peril_on", "peril_once", "peril_off"), "(?P<reason>.{0,300})"),
    **dict.fromkeys(("linked", "unlinked"), "(?P<channel_id>[0-9]{1,20})"),
    **dict.fromkeys(("intervention_spent", "intervention_declined"), "(?P<text>.{0,1000})"),
    **dict.fromkeys(("session_started", "session_ended"), "(?P<number>[0-9]{1,15})"),
    "void": "roll (?P<number>[0-9]{1,15})|a roll",
    "started": "(?P<name>.{1,80}), playing (?P<system>tweak|victory)",
    "rules": r"(?P<setting>\w{1,40}) to (?P<value>\w{1,40})",
    "renamed": f"(?P<was>{_NAME})",
    "note_revealed": "(?P<title>.{1,80})",
    "containers": rf"(?P<action>puts on|upgrades|takes off) (?P<name>{_NAME}) "
    r"\((?P<units>\d{1,4}(?:\.\d+)?) units\)",
}
_ACTIONS = {"puts on": "add", "upgrades": "upgrade", "takes off": "remove"}
_FORGOTTEN = "(removed)"


def event(
    kind: str, text: str, outcome: str, call_id: int | None, contest_id: int | None, roll: Json | None
) -> Json:
    if kind == "roll" and roll:
        ids = {"call_id": call_id, "contest_id": contest_id}
        return {"kind": kind, "outcome": outcome, **roll, **{key: id_ for key, id_ in ids.items() if id_}}
    facts = (
        None if text == _FORGOTTEN and kind not in ("bonus", "peril_on", "peril_once") else _facts(kind, text)
    )
    return {"kind": "worded", "of": kind, "text": text} if facts is None else {"kind": kind, **facts}


def entry(old: Json) -> Json:
    """Upgrade an entry of an export, from which values at their defaults are missing."""
    new = dict(old)
    words = (new.pop(key, "") for key in ("kind", "text", "outcome"))
    kind, text, outcome = map(str, words)
    new["event"] = event(
        kind, text, outcome, *(new.pop(key, None) for key in ("call_id", "contest_id", "roll"))
    )
    return new


def _facts(kind: str, text: str) -> Json | None:
    if kind in _PATTERNS:
        found = re.fullmatch(_PATTERNS[kind], text, re.S)
        facts = {key: value for key, value in found.groupdict().items() if value} if found else None
        return facts | {"action": _ACTIONS[facts["action"]]} if facts and kind == "containers" else facts
    if kind.startswith("item_"):
        found = re.fullmatch(r"(.{1,80}?)(?: ×([1-9]\d{0,2}(?:,\d{3})?))?", text)
        return found and {"things": [{"name": found[1], "quantity": int((found[2] or "1").replace(",", ""))}]}
    if kind == "condition_added":
        found = re.fullmatch(rf"({_NAME}) \(penalty (\d\d?) on (.+)\)", text)
        skills = _names(found[3]) if found else None
        if not found or not skills:
            return None
        return {
            "condition": {
                "name": found[1],
                "penalty": int(found[2]),
                "skills": skills * (found[3] != "everything"),
            }
        }
    if kind == "condition_cleared":
        return {"names": cleared} if (cleared := _names(text)) else None
    parts = [
        re.fullmatch(r"(.+?) (?:removed|(?:(\d+) → )?(\d+(?: \(.*\))?))", part) for part in text.split(", ")
    ]
    read = [
        {"name": part[1], "was": part[2] or "", "now": part[3]}
        for part in parts
        if part and len(part[0]) < 200
    ]
    return {"differences": read} if kind == "sheet" and len(read) == len(parts) < 2000 else None


def _names(text: str) -> list[str] | None:
    parts = text.split(", ")
    return parts if len(parts) <= 12 and all(re.fullmatch(_NAME, part) for part in parts) else None
