"""What the bot tells someone to type is in their language, and works when they type it."""

import re

import pytest

from bot.engine.snapshot import unpack
from bot.locales.catalogues import LANGUAGES, catalogue
from scripts.offline_bot import interface
from tests.world import text_of

pytestmark = pytest.mark.database("sqlite")
EACH_LANGUAGE = [
    pytest.param(code, marks=[] if code == "de" else [pytest.mark.slow]) for code in LANGUAGES
]


def english_names(template, code):
    """The names of commands, options and choices that this language does not use."""
    english = {each.id for each in template if each.context}
    return english - {catalogue(code).name(each) for each in english}


def words_to_type(text):
    """The words in the code spans, without the slash commands, which Discord finds by any name."""
    spans = [span for span in re.findall("`([^`]*)`", text) if not span.startswith("/")]
    return {*re.findall(r"[\w-]+", re.sub(r"{\w+}", "", " ".join(spans)))}


@pytest.mark.parametrize("code", EACH_LANGUAGE)
async def test_each_commands_example_works_as_it_is_shown(world, code, template):
    say = catalogue(code).gettext
    world.member(say("@friend")[1:])
    world.role(say("@Players")[1:])
    world.guild.create_text_channel(say("#games")[1:])
    await world.let_bot(manage_roles=True)
    admin = world.senior_admin()
    await world.say(f"!settings language {code}", by=admin)
    # These two would change how the rest must be typed.
    last = ["settings language", "settings prefix"]
    names = sorted(each.qualified_name for each in interface().commands)

    examples = {}
    for name in names:
        page = text_of(await world.say(f"!help {name}", by=admin))
        usage = [line for line in page.splitlines() if "`!" in line]
        assert words_to_type("".join(usage)) & english_names(template, code) == set(), name
        examples[name] = re.findall("`(![^`]*)`", page)[-1]

    refusals = set()

    async def on_command_error(ctx, error):
        while hasattr(error, "original"):
            error = error.original
        refusals.add(error.fault.name if hasattr(error, "fault") else ctx.command.qualified_name)

    world.env.bot.add_listener(on_command_error)
    del examples["words upload"]  # Its example is a file.
    for name in sorted(examples, key=lambda name: name in last):
        typed = examples[name]
        if name == "settings prefix":  # The example before it has changed the language.
            await world.say(f"!settings language {code}", by=admin)
        assert await world.say(typed, by=admin), typed

    # Each was understood. These are refused only for what this new server has or lacks.
    assert refusals == {
        *("ARCHIVE_EMPTY", "NO_OPEN_GAME", "NOTHING_THERE", "NO_RESULTS", "NO_SUCH_DAY"),
        *("IS_PINGED", "relay"),
    }


@pytest.mark.parametrize("code", EACH_LANGUAGE)
async def test_a_slash_example_names_the_options_as_the_readers_discord_does(world, code):
    world.speaks(code)
    name = catalogue(code).name
    for command in interface().commands:
        if options := getattr(command, "parameters", None):
            page = text_of(await world.slash("help", command=command.qualified_name))
            example = re.findall("`/([^`]*)`", page)[1]
            call = " ".join(map(name, command.qualified_name.split()))
            labels = {*re.findall(r"([\w-]+):", example)}
            assert example.startswith(f"{call} ")
            assert set() < labels <= {name(each.display_name) for each in options}, example


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_no_message_asks_for_an_english_keyword(code, template):
    english = english_names(template, code)
    messages = [each.id for each in template if each.id and not each.context]
    translated = [
        catalogue(code).gettext(each)
        if isinstance(each, str)
        else catalogue(code).ngettext(*each, 2)
        for each in messages
    ]

    assert [text for text in translated if words_to_type(text) & english] == []


@pytest.mark.slow
@pytest.mark.parametrize("code", LANGUAGES[1:])
async def test_a_refused_upload_offers_options_that_work_as_they_are_shown(world, code):
    async def upload(options=""):
        file = ("a.csv", b"gato,cat\nbuey,ox\noso,bear\n")
        await world.admin.send(world.channel, f"!words upload {options}", attachments=[file])
        return text_of(world.public()[-1])

    await world.say(f"!settings language {code}", by=world.admin)
    every_cell = re.findall("`([^`]*)`", await upload())[-1]
    assert {*every_cell.split(":")} & {"column", "all"} == set()
    await upload(every_cell)
    parts = world.sql("SELECT levels FROM word_list_parts")
    assert sum(len(unpack(levels)) for (levels,) in parts) == 6
