import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.browser import CHROMIUM, demo_on_a_phone

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def play_the_demo(direperil):
    with demo_on_a_phone(command=[direperil]) as phone:
        phone.send("odds", "3d10")
        phone.sees("Success: 87.5%")


@pytest.mark.soak
@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_it_works_installed_outside_the_checkout(standin, tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    run(sys.executable, "-m", "venv", "installed")
    pip, direperil = (str(tmp_path / "installed/bin" / name) for name in ("pip", "direperil"))
    address = f"git+file://localhost{ROOT}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", ROOT)
        address = next(tmp_path.glob("*.whl")).as_uri()
    run(pip, "install", "--constraint", ROOT / "constraints.txt", f"direperil[demo] @ {address}")

    assert run(direperil, "roll", "1d10", "--faces", "6,5").startswith("Success")
    await standin.start(direperil, "run")
    assert "roll no. 1" in (await standin.player("Ana")("roll", dice="4d10")).text
    ana = standin.player("Ana")
    await ana("party start", name="Eulen", system="tweak")
    await ana("gm rules", setting="language", value="de")
    assert "Wurf Nr. 2" in (await ana("roll", dice="4d10")).text
    await asyncio.to_thread(play_the_demo, direperil)
