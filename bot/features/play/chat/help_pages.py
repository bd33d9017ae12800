"""The help's first page and its topics. Each feature hands in its own lines."""

from discord.ext import commands

from bot.chat.client import Topic, WordLadderBot
from bot.chat.markup import marked_ladder
from bot.chat.origin import Source, interaction_of, joined_server, server_id_of
from bot.chat.reply import PRIMARY, Button, Reply
from bot.chat.typed.usage import as_typed
from bot.custom_ids import CustomId
from bot.features.play.actions import PLAY_PRACTICE
from bot.features.play.chat.buttons import play_daily
from bot.features.play.rules.game import POINTS_AT_PAR
from bot.locales import N_, _, amounts, public_language, slash_name
from bot.sources.languages import language_of

SHOW_TOPIC = CustomId("help:topic", topic=Topic)

_TITLES = {
    Topic.PLAYING: N_("Puzzles"),
    Topic.TOGETHER: N_("With friends"),
    Topic.TOOLS: N_("Tools"),
    Topic.ADMIN: N_("Admins"),
}
_MORE = N_("`/help ladder` explains one command.")


def help_page(bot: WordLadderBot, source: Source, topic: Topic) -> Reply:
    if topic is Topic.FIRST:
        return first_page(bot, source)
    lines = [f"**{_(_TITLES[topic])}**", *_lines(bot, source, topic), f"-# {_(_MORE)}"]
    back = Button(_("Back"), SHOW_TOPIC.of(Topic.FIRST))
    return Reply("\n".join(lines), [back, *_topic_buttons(bot, source, topic)])


def topic_named(name: str) -> Topic | None:
    """Finds a topic by its button's label, in English or in the reader's language."""
    for topic, title in _TITLES.items():
        if name in (title.lower(), _(title).lower()):
            return topic
    return None


def first_page(bot: WordLadderBot, source: Source, lead: str = "**Word Ladder**") -> Reply:
    example = language_of(public_language())
    scoring = _(
        "That is {steps}. **Par** is the fewest steps possible. "
        "Reaching par in the daily puzzle earns {points}.",
        steps=amounts.steps(len(example.example) - 1),
        points=amounts.points(POINTS_AT_PAR),
    )
    how_to_move = _("On your board, choose a letter from a menu, or press **Guess** to type.")
    notes = [_(_MORE)]
    if prefix := _working_prefix(bot, source):
        typed = as_typed("ladder {start} {end}", source)
        notes.insert(0, _("Or type: `{command}`", command=prefix.replace("`", "") + typed))
    if url := bot.settings.support_url:
        notes.append(_("Report a problem: <{url}>", url=url))
    lines = [
        lead,
        _("Reach the target by changing one letter at a time. Every step must be a word:"),
        marked_ladder(example.example, example.code),
        f"{scoring} {how_to_move}",
        "",
        *_lines(bot, source, Topic.FIRST),
        *(f"-# {note}" for note in notes),
    ]
    if guild := bot.get_guild(server_id_of(source) or 0):
        play = play_daily(guild.id)
    else:
        play = Button(_("Play"), PLAY_PRACTICE.of(0, 0), style=PRIMARY)
    return Reply("\n".join(lines), [play, *_topic_buttons(bot, source, Topic.FIRST)])


def _topic_buttons(bot: WordLadderBot, source: Source, shown: Topic) -> list[Button]:
    return [
        Button(_(title), SHOW_TOPIC.of(topic), disabled=topic is shown)
        for topic, title in _TITLES.items()
        if _lines(bot, source, topic)
    ]


def _lines(bot: WordLadderBot, source: Source, topic: Topic) -> list[str]:
    """Lists the topic's commands that work here."""
    is_in_server = joined_server(source) is not None
    if topic is Topic.ADMIN and is_in_server:
        return _admins_lines(bot)
    lines = [line for line in bot.help_lines if topic in line.topics]
    return [_(line.text) for line in lines if is_in_server or not line.needs_server]


def _admins_lines(bot: WordLadderBot) -> list[str]:
    names = [each.name for each in bot.tree.get_commands() if each.default_permissions]
    names.sort(key=lambda name: name != "setup")  # An admin begins there.
    lines = []
    for name in names:
        command = bot.all_commands[name]
        lines.append(f"`/{slash_name(name)}` {_(command.description)}")
        if isinstance(command, commands.Group):
            lines.append("-# " + " · ".join(map(slash_name, command.all_commands)))
    return lines


def _working_prefix(bot: WordLadderBot, source: Source) -> str | None:
    """What a typed command must begin with here, or None if only slash commands work."""
    if (server_id := server_id_of(source)) is None:
        interaction = interaction_of(source)
        return None if interaction and interaction.context.private_channel else bot.prefix_in(None)
    if (guild := bot.get_guild(server_id)) is None:
        return None
    return bot.prefix_in(server_id) if bot.intents.message_content else f"@{guild.me.display_name} "
