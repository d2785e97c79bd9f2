import io
import zipfile

import pytest

from tests.standin import payloads
from tests.standin.server import eventually
from tests.support import large


@pytest.mark.soak
async def test_a_hundred_thousand_rolls_export_within_the_upload_limit_and_import_again(standin):
    gm, *players = map(standin.player, ("Gil", "Ana", "Bo", "Cy", "Di"))
    large.make_party(standin.database, standin.channel["id"], [each.user for each in (gm, *players)], 100_000)
    await standin.start()

    async def export(gm):
        attached = (await gm("gm export")).message["attachments"]
        print({file["filename"]: file["size"] for file in attached})
        return standin.rest.files[attached[0]["id"]]

    first, elsewhere = await export(gm), gm.at(payloads.channel())
    importing = await elsewhere("gm import", file=first)
    assert await eventually(lambda: importing.text)
    exported = [
        zipfile.ZipFile(io.BytesIO(data)).read("party.json") for data in (first, await export(elsewhere))
    ]
    assert exported[0] == exported[1]
