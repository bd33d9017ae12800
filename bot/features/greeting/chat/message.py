"""The greeting."""

import discord

from bot.chat.layout import custom_ids_in
from bot.chat.markup import marked_ladder
from bot.chat.reply import Button, Reply
from bot.custom_ids import CustomId
from bot.features.play.chat.buttons import play_daily
from bot.locales import _, public_language
from bot.sources.languages import language_of

POST_HERE = CustomId("greeting:post")


def greeting(server_id: int) -> Reply:
    language = language_of(public_language())
    lines = [
        "**Word Ladder**",
        _("Reach the target by changing one letter at a time. Every step must be a word:"),
        marked_ladder(language.example, language.code),
        _(
            "There is a new puzzle every day, and an admin can have me post it in a channel. "
            "See `/help` for more."
        ),
    ]
    buttons = [play_daily(server_id), Button(_("Post the daily here"), POST_HERE.of())]
    return Reply("\n".join(lines), buttons)


def is_greeting(message: discord.Message) -> bool:
    return POST_HERE.of() in custom_ids_in(message.components)
