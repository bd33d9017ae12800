"""How to type a command, in the reader's language and with the server's words."""

from typing import Any

from discord.ext import commands

from bot.chat.origin import Context, Source, interaction_of, server_language
from bot.chat.typed.dates import example_date
from bot.locales import _, language, slash_name
from bot.locales.catalogues import catalogue
from bot.sources.languages import all_shown, language_of


def usage(command: commands.Command[Any, ..., Any], ctx: Context) -> str:
    call = as_typed(command.qualified_name, ctx)
    # A mention prefix holds a nickname, which may contain a backtick.
    call = ctx.clean_prefix.replace("`", "'") + call
    if not command.usage:
        return _("Usage: `{call}`, with nothing after it.", call=call)
    example = ctx.interaction and command.extras.get("slash_example")
    return _(
        "Usage: `{call} {usage}`\nExample: `{call} {example}`",
        call=call,
        usage=as_typed(command.usage, ctx),
        example=as_typed(example or command.extras["example"], ctx),
    )


def as_typed(text: str, source: Source) -> str:
    """Translates the names in part of a command, and fills its fields.

    Discord lists a slash command in the reader's language. A typed one is read in the server's.
    """
    translated = slash_name(text) if interaction_of(source) else catalogue(language()).names(text)
    return translated.format_map(_samples(server_language(source)))


def _samples(words_language: str) -> dict[str, str]:
    start, step, next_step, *_others, end = all_shown(
        language_of(words_language).example, words_language
    )
    return {
        "start": start,
        "step": step,
        "next_step": next_step,
        "end": end,
        "slang": _("zoot"),
        "member": _("@friend"),
        "role": _("@Players"),
        "channel": _("#games"),
        "city": _("New York"),
        "date": example_date(),
        "title": _("Spring is here"),
        "attached": _("(with the file attached)"),
        "your_list": _("(your list)"),
    }
