"""Every translation is whole, keeps its placeholders, and fits where Discord shows it."""

import ast
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot import locales
from bot.locales import _, ngettext
from bot.locales.catalogues import LANGUAGES
from bot.sources.languages import CODES
from scripts.collect_messages import LOCALES
from tests.hosting import payloads
from tests.locales.test_messages import calls
from tests.world import components_of

pytestmark = pytest.mark.database("sqlite")
LOCALE_OF = {"es": ["es-ES", "es-419"], "pt": ["pt-BR"]}


@pytest.fixture(scope="module", params=LANGUAGES[1:])
def translation(request):
    with (LOCALES / f"{request.param}.po").open("rb") as file:
        return read_po(file)


def forms(value):
    return [value] if isinstance(value, str) else [*value]


def fields(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name not in (None, "n")}


def test_each_language_has_both_its_words_and_its_messages():
    assert LANGUAGES == CODES


def test_no_message_is_missing(translation, template):
    missing = [
        each.id
        for each in template
        if each.id
        and not (
            (found := translation.get(each.id, each.context))
            and all(forms(found.string))
            and not found.fuzzy
        )
    ]
    assert missing == [], f"Translate these in bot/locales/{translation.locale}.po"


def test_placeholders_and_markup_are_kept(translation):
    for message in translation:
        if message.id:
            english = forms(message.id)[-1]
            for text in forms(message.string):
                assert fields(text) <= fields(english), text
            assert fields(text) == fields(english), text
            assert ("{n}" in text) == ("{n}" in english), text
            for mark in ("**", "`", "||", "\n"):
                assert text.count(mark) == english.count(mark), text


def test_labels_and_messages_fit(translation):
    labels = [call.args[0] for _, call in calls("Button") if call.args]
    labels += [call.args[-1] for _, call in calls("open_game")]
    english = {
        node.value for each in labels for node in ast.walk(each) if isinstance(node, ast.Constant)
    }
    assert len(english) > 30
    for message in translation:
        limit = 30 if message.id in english else 1200  # Discord's are 80 and 2,000, with values.
        assert max(map(len, forms(message.string))) <= limit, message.string


async def test_the_slash_commands_are_registered_in_every_language(world, translation):
    code = str(translation.locale)

    def check(siblings, locale):
        names = [each.get("name_localizations", {}).get(locale) for each in siblings]
        assert len({*names}) == len(names), names
        for each, name in zip(siblings, names, strict=True):
            assert re.fullmatch(r"[\w-]{1,32}", name), name
            assert name == name.lower()
            assert 0 < len(each["description_localizations"][locale]) <= 100, name
            # Discord takes a name in English too, so it must not be another's translation.
            assert name not in {other["name"] for other in siblings if other is not each}
            check(each.get("options", []), locale)

    [sync] = world.requests("PUT", "/commands")
    for locale in LOCALE_OF.get(code, [code]):
        check(sync.json, locale)


async def test_every_form_fits(world, translation):
    await world.slash(
        "settings language", by=(admin := world.admin), language=str(translation.locale)
    )
    world.speaks(str(translation.locale))
    screen, board = (
        await world.slash("settings show", by=admin),
        await world.slash("daily", by=admin),
    )
    for message, opens_a_form in [(screen, ":ask"), (board, ":guess")]:
        buttons = [
            each for each in components_of(message) if opens_a_form in each.get("custom_id", "")
        ]
        assert buttons
        for button in buttons:
            form = (await admin.click(message, custom_id=button["custom_id"])).modal
            assert payloads.excess(form, []) is None
            for field in payloads.walk(form["components"]):
                assert len(field.get("label") or "") <= 45
                assert len(field.get("description") or field.get("placeholder") or "") <= 100
    menus = [each for each in components_of(screen) if "placeholder" in each or "options" in each]
    texts = [each.get("placeholder") or "" for each in menus]
    texts += [option["label"] for each in menus for option in each.get("options", ())]
    assert 0 < max(map(len, texts)) <= 100


async def test_numbers_and_the_names_of_commands_follow_the_reader():
    await locales.set_language("de", "fr")
    assert ngettext("{n} step", "{n} steps", 1200) == "1.200 Schritte"
    assert "`/hilfe leiter`" in _("`/help ladder` explains one command.")
    with locales.in_public():
        assert ngettext("{n} step", "{n} steps", 1200) == "1\u202f200 coups"
        assert "`/help ladder`" in _("`/help ladder` explains one command.")
