"""Keeps a database and an export of the present format, for every later version to open.

Run `python -m tests.make_fixtures` once for each new format. It never replaces a fixture.
"""

import asyncio
import tempfile
from pathlib import Path

from bot.store import files, schema
from bot.workers import Workers
from tests.support.campaign import play_everything
from tests.support.table import open_table


async def main():
    kept = Path(__file__).with_name("fixtures") / f"format-{len(schema.migrations())}.db"
    if kept.exists():
        raise SystemExit(f"{kept.name} exists already.")
    workers = Workers()
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(Path(folder, "table.db"), workers) as table:
            cards = await play_everything(table)
            kept.with_suffix(".json").write_bytes((await table.gm("gm export")).files["party.json"])
            buttons = (part for card in vars(cards).values() for part in card.parts if part["type"] == 2)
            live = (button["custom_id"] for button in buttons if not button.get("disabled"))
            kept.with_suffix(".buttons").write_text("\n".join(live) + "\n")
            files.copy(table.database, kept)
    workers.close()


if __name__ == "__main__":
    asyncio.run(main())
