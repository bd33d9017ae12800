"""What the unit and the manual give to systemd and to Compose, neither of which is run here."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_unit_has_a_home_that_it_can_read():
    unit = (ROOT / "deploy" / "wordladder.service").read_text()
    [state] = re.findall(r"^StateDirectory=(.*)", unit, re.MULTILINE)
    assert re.findall(r"^Environment=HOME=(.*)", unit, re.MULTILINE) == [f"/var/lib/{state}"]


@pytest.mark.parametrize("usual_separator", [":", ";"], ids=["posix", "windows"])
@pytest.mark.parametrize("page", ["hosting.md", "scaling.md"])
def test_the_manuals_compose_files_are_found_on_every_system(page, usual_separator):
    blocks = (ROOT / "docs" / page).read_text("utf-8").split("```")[1::2]
    [block] = [each for each in blocks if "COMPOSE_FILE=" in each]
    settings = dict(re.findall(r"(\w+)=(\S+)", block))
    separator = settings.get("COMPOSE_PATH_SEPARATOR", usual_separator)

    # The manual has hosts add this file after a colon.
    files = f"{settings['COMPOSE_FILE']}:deploy/compose.web.yaml".split(separator)
    assert [name for name in files if not (ROOT / name).is_file()] == []
