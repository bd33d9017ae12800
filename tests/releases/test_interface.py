"""What programs, people and old messages depend on. After a release, a line of interface.txt may
be added but never changed or removed.
"""

import inspect
import json
import re
from pathlib import Path

import click
import pytest
from pydantic import SecretStr

import bot
from bot.cli.app import app
from bot.config import Settings
from bot.runtime.gate import Gate
from bot.web.site import Site

pytestmark = pytest.mark.database("sqlite")

PINNED = Path(__file__).with_name("interface.txt")
SUBCOMMAND = 1
INTERNAL = ["obstacle", "lengths", "is_blocked"]


def chat_commands(client):
    def lines(path, options):
        yield f"slash /{path}"
        for place, option in enumerate(options, start=1):
            if option["type"] == SUBCOMMAND:
                yield from lines(f"{path} {option['name']}", option["options"])
                continue
            need = "required" if option["required"] else "optional"
            yield f"slash /{path} option {place} {option['name']} type {option['type']} {need}"
            for choice in option.get("choices", ()):
                yield f"slash /{path} choice {option['name']}={choice['value']}"

    for command in client.tree.get_commands():
        yield from lines(command.name, command.to_dict(client.tree)["options"])
    for command in client.walk_commands():
        yield from (f"prefix !{name}" for name in [command.qualified_name, *command.aliases])
    yield from (f"custom_id {form.pattern.pattern}" for form in client.router.handlers)


def web_routes(features, monkeypatch):
    monkeypatch.setattr("bot.features.webboard.feature.is_sdk_bundled", lambda: True)
    site = Site(Settings.model_construct(client_secret=SecretStr("secret")), Gate())
    features.add_routes(site)
    for route in site.app.router.routes():
        if route.method != "HEAD" and not route.resource.canonical.startswith("/static/"):
            yield f"route {route.method} {route.resource.canonical}"


def subcommands(group):
    for name in group.list_commands(None):
        yield name, (command := group.get_command(None, name))
        if isinstance(command, click.Group):
            yield from ((f"{name} {inner}", each) for inner, each in subcommands(command))


def command_line():
    for name, command in subcommands(app):
        yield f"cli {name}"
        for parameter in command.params:
            is_flag = parameter.opts[0].startswith("-")
            for spelling in parameter.opts if is_flag else [parameter.name.upper()]:
                yield f"cli {name} {spelling}{' required' * parameter.required}"
    for name, field in Settings.model_fields.items():
        yield f"setting {field.validation_alias or f'WORDLADDER_{name.upper()}'}"


def outputs(wordladder):
    for arguments in ["solve dog cat --json", "puzzle --json", "graph --length 3"]:
        text = wordladder(*arguments.split()).out
        json.loads(text)
        yield from (f"json {arguments.split()[0]} {key}" for key in re.findall(r'"(\w+)":', text))
    for line in wordladder("graph", "--length", 3, "--stats").out.splitlines():
        yield f"stats {line.split(':')[0]}"


def python_names():
    def parameters(path, function):
        for place, each in enumerate(inspect.signature(function).parameters.values()):
            where = "keyword" if each.kind is each.KEYWORD_ONLY else place
            default = "" if each.default is each.empty else f"={each.default!r}"
            yield f"python {path} argument {where} {each.name}{default}"

    yield from (f"python {name}" for name in bot.__all__)
    yield from parameters("find_shortest_ladder", bot.find_shortest_ladder)
    yield from parameters("WordIndex", bot.WordIndex)
    index = bot.WordIndex(["cat"])
    examples = [
        index,
        index.solve("cat", "cat"),
        bot.UnknownWordError("a"),
        bot.LengthMismatchError("a", "bc"),
    ]
    for example in examples:
        for name in sorted({*dir(example)} - {*dir(ValueError()), *INTERNAL}):
            if not name.startswith("_"):
                yield f"python {(path := f'{type(example).__name__}.{name}')}"
                if callable(member := getattr(example, name)):
                    yield from parameters(path, member)


async def test_the_interface_is_the_pinned_one(world, wordladder, monkeypatch):
    await world.solve()
    data = await world.click(await world.slash("privacy"), "Export my data")
    results = await world.slash("scores export", by=world.admin)
    current = {
        *chat_commands(world.env.bot),
        *web_routes(world.features, monkeypatch),
        *command_line(),
        *outputs(wordladder),
        *python_names(),
        *(f"json privacy {key}" for key in json.loads(await data.attachments[0].read())),
        "csv " + (await results.attachments[0].read()).decode("utf-8-sig").split()[0],
    }
    pinned = set(PINNED.read_text().splitlines())

    assert sorted(pinned - current) == [], "These would break what is already in use"
    added = "\n".join(sorted(current - pinned))
    assert not added, f"Add these to interface.txt, to be kept for good:\n{added}"
