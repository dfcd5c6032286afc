"""What the README shows is what its scenario gives."""

import re
from pathlib import Path

from support.cli import scn
from support.settings import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


def fence(heading):
    return re.search(rf"^```{heading}\n(.*?)^```$", README, re.MULTILINE | re.DOTALL)[1]


def test_the_picture_is_up_to_date(in_scratch):
    Path("ford.scn").write_text(fence("scn file=ford.scn"), encoding="utf-8")
    scn("render", "ford.scn", "-o", "ford.svg")
    is_same = Path("ford.svg").read_bytes() == (ROOT / "docs/images/ford.svg").read_bytes()
    assert is_same, "Render the README's scenario to docs/images/ford.svg again."


def test_the_error_is_a_real_one(in_scratch):
    Path("ford.scn").write_text(fence("scn file=ford.scn").replace("armour", "armor "), encoding="utf-8")
    ran = scn("check", "ford.scn", code=1)
    assert fence("text") in ran.out + ran.err
