"""Using a control that a fixture recorded, long after its message was sent."""

import json
import re
import sqlite3
from contextlib import closing

# What earlier releases said, and how it is worded now.
_REWORDED = {
    r"(\d+d10\S*) vs (\d+)": r"\1 against \2",
    r"voided roll": "undid roll",
    r"\broll (?=\d)": "roll no. ",
    r"\bis void": "is undone",
    r"took back the": "removed the",
    r"(set )?bank to shared": "changed a setting: The party shares one bank",
    r"as their bank": "their bank",
    r"Edit clue": "Edit Clue",
}


def reworded(answer):
    for then, now in _REWORDED.items():
        answer = re.sub(then, now, answer)
    return answer


async def use_each(table, controls):
    """Every control meets the party as it was stored, and has to give its recorded answer."""
    with closing(sqlite3.connect(":memory:")) as snapshot, closing(sqlite3.connect(table.database)) as live:
        live.backup(snapshot)
        for control in controls:
            player = getattr(table, control["by"])
            player = player.at(table.new_thread()) if control.get("in_a_thread") else player
            beside = await player("help")
            table.die.queued.extend(control.get("faces", ()))
            answer = await player.send_control(
                control["id"], beside, choice=control.get("choice"), fields=control.get("fields")
            )
            if answer.form:
                shown = json.dumps(answer.form, ensure_ascii=False)
            else:
                assert not any(message.refused for message in answer.messages), (control, answer)
                shown = "\n".join(message.text for message in answer.messages)
            assert control["answer"] in shown or reworded(control["answer"]) in shown, (
                f"{control} gave {shown}"
            )
            snapshot.backup(live)


def name_of(control):
    return re.split("[.:]", control["id"])[0]
