import re

from bot.features.webboard.web.files import FEATURES_FOLDER, page_files
from bot.features.webboard.web.texts import page_texts
from bot.web.assets import Assets


def test_the_page_uses_every_text_and_no_other():
    scripts = " ".join(path.read_text("utf-8") for path in page_files("scripts/**/*.js"))

    assert set(re.findall(r'\btext\("(\w+)"', scripts)) - page_texts().keys() == set()
    assert page_texts().keys() - set(re.findall(r'"(\w+)"', scripts)) == set()


def test_only_the_pages_folders_are_served():
    served = {FEATURES_FOLDER / name for name in Assets(FEATURES_FOLDER).names()}

    assert served - set(page_files("**/*")) == set()
