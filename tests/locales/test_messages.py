"""All that a user reads is a whole message in the catalogue, and only front ends hold any."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot import UnknownWordError, locales
from bot.errors import InputError
from bot.locales import catalogues
from bot.locales.catalogues import Catalogue
from tests.world import text_of

pytestmark = pytest.mark.database("sqlite")

SOURCE = Path(__file__).parents[2] / "bot"
BELOW_THE_FRONT_ENDS = {
    *("engine", "wordfiles", "sources", "db", "runtime"),
    *("rules", "store", "service"),
}


@cache
def every_call():
    return [
        (path.relative_to(SOURCE), node)
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
    ]


def calls(*names):
    return [(path, call) for path, call in every_call() if getattr(call.func, "id", None) in names]


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def subclasses(kind):
    return {each for child in kind.__subclasses__() for each in {child, *subclasses(child)}}


class Bracketed(Catalogue):
    """A made-up language, which shows what has been through gettext."""

    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, n):
        return f"⟦{plural}⟧"


def test_the_catalogue_is_up_to_date(template):
    with (SOURCE / "locales" / "wordladder.pot").open("rb") as file:
        catalogued = {(message.context, message.id) for message in read_po(file)}
    assert {(each.context, each.id) for each in template} == catalogued, "Run `make messages`"


def test_every_message_is_given_its_values():
    for path, call in calls("_", "ngettext"):
        texts = call.args[:1] if call.func.id == "_" else call.args[:2]
        given = {keyword.arg for keyword in call.keywords} | ({"n"} if len(texts) == 2 else set())
        for text in texts:
            assert not isinstance(text, ast.JoinedStr | ast.BinOp), (path, call.lineno)
            if isinstance(text, ast.Constant) and None not in given:
                assert placeholders(text.value) <= given, (path, call.lineno)


def test_no_error_below_the_front_ends_holds_a_sentence():
    for path, call in calls("InputError", "UsageError", "WordListError"):
        assert not BELOW_THE_FRONT_ENDS & {*path.with_suffix("").parts}, (path, call.lineno)


async def test_every_error_of_a_feature_has_its_wording(world):
    errors = {each for each in subclasses(InputError) if each.__module__.startswith("bot.features")}
    assert errors == world.env.bot.error_wording.keys()


async def test_every_slash_description_is_in_the_catalogue(world, template):
    def descriptions(command):
        yield command["description"]
        for option in command.get("options", ()):
            yield from descriptions(option)

    tree = world.env.bot.tree
    shown = {text for each in tree.get_commands() for text in descriptions(each.to_dict(tree))}
    assert shown - {message.id for message in template} == set()


async def test_a_days_play_leaves_no_english_outside_the_catalogue(open_world, monkeypatch):
    monkeypatch.setitem(catalogues._loaded, "en", Bracketed())
    with locales.using(Bracketed()):
        world = await open_world()
        await world.rig("cold cord card ward warm")
        await world.set_up()
        bob = world.member("bob")
        board = await world.click(await world.slash("daily"), "⟦Hint⟧")
        for text in ["zzzz", "cord core care card ward warm"]:
            await world.slash("guess", words=text)
        await bob.click(await world.slash("duel", member=bob), label="⟦Accept⟧")
        await world.wait(days=1, hours=2)
        for text in [
            *("help", "stats", "leaderboard", "privacy", "practice", "archive 9", "guess cat"),
            *("ladder dog cat", "ladder emoji water", "neighbors cold", "ladder cold"),
            *("settings", "words", "words block wold", "scores void alice 1", "scores log"),
        ]:
            await world.say(f"!{text}", by=world.admin)

    texts = [text_of(m) for m in world.channel.history(viewer=world.alice) if m.author.bot]
    outside = " ".join([text_of(board), *texts])
    while re.search("⟦[^⟦⟧]*⟧", outside):
        outside = re.sub("⟦[^⟦⟧]*⟧", "", outside)
    outside = re.sub(r"\(<.*?>\)|<.*?>|\*\*", "", outside)
    # What is left is names, and the words of ladders and of lists of neighbors.
    left = set(re.findall("[a-z]{5,}", outside.lower()))
    assert (len(texts) > 18, left) == (True, {"alice", "admin", "ladder"})


def test_the_librarys_errors_stay_english():
    with locales.using(Bracketed()):
        assert str(UnknownWordError("zzz")) == '"zzz" is not in the word list.'
