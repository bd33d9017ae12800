import re

from bot.features.webboard.web.files import PAGE_FOLDER
from bot.features.webboard.web.texts import page_texts


def test_the_page_uses_every_text_and_no_other():
    scripts = " ".join(path.read_text("utf-8") for path in (PAGE_FOLDER / "scripts").rglob("*.js"))

    assert set(re.findall(r'\btext\("(\w+)"', scripts)) - page_texts().keys() == set()
    assert page_texts().keys() - set(re.findall(r'"(\w+)"', scripts)) == set()
