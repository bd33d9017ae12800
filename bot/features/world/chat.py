"""`world`, and what the world daily adds to a board."""

import discord
from discord.app_commands import choices, describe
from discord.ext import commands

from bot.chat.client import HelpLine, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.custom_ids import CustomId
from bot.chat.markup import relative_time
from bot.chat.origin import Context, server_id_of
from bot.chat.reply import PRIMARY, Button
from bot.engine.tokens import bare
from bot.features.play.chat.board import BoardAdditions
from bot.features.play.chat.buttons import open_game
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.service.boards import Board
from bot.features.scores.chat.leaderboards import streak_line
from bot.features.servers.chat.arguments import find_language, language_choices
from bot.features.world.rules import WorldView
from bot.features.world.service import WorldService
from bot.features.world.wording import comparison, cost_of_giving_up, figures, world_name
from bot.locales import N_, _, public_language
from bot.locales.dates import short_date

PLAY_WORLD = CustomId("world:play", language=str)


class WorldCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, world: WorldService, presenter: BoardPresenter) -> None:
        self._world = world
        self._presenter = presenter
        bot.router.add(PLAY_WORLD, self._play)
        bot.help_lines.append(HelpLine(N_("`/world` today's puzzle for everyone, everywhere")))

    @hybrid(
        N_("Play the world daily, which is the same for everyone"),
        "[language]",
        "es",
        "language:Español",
    )
    @describe(language=N_("The server's, or outside a server yours, unless you choose another"))
    @choices(language=language_choices())
    async def world(self, ctx: Context, *, language: str = "") -> None:
        chosen = await find_language(language) if bare(language) else public_language()
        game = self._world.open(ctx.author.id, server_id_of(ctx), chosen)
        await self._presenter.show_or_offer(ctx, game)

    async def _play(self, interaction: discord.Interaction, language: str) -> None:
        chosen = await find_language(language)
        game = self._world.open(interaction.user.id, interaction.guild_id, chosen)
        await self._presenter.open(interaction, game)


def play_world(language: str) -> Button:
    return Button(_("Play"), PLAY_WORLD.of(language), style=PRIMARY)


def add_world_to_board(board: Board, additions: BoardAdditions) -> None:
    view = board.extra(WorldView)
    if board.is_todays or (view and not view.is_todays):
        language = board.game.language if view else public_language()
        additions.onward_buttons.append(Button(_("World daily"), PLAY_WORLD.of(language)))
    if view is None:
        return
    additions.title = f"**{world_name(view)}** · {short_date(view.day.date)}"
    additions.cost_of_giving_up = cost_of_giving_up()
    additions.shared_buttons.append(play_world(board.game.language))
    if view.previous_game:
        label = _("Back to #{number}", number=view.day.number - 1)
        additions.other_games.append(open_game(view.previous_game.id, label))
    if view.tally:
        additions.final_lines.append(f"🌍 {comparison(board.game, view.tally)}")
        if bands := figures(board.game, view.tally):
            shares = " · ".join(f"{label} {share}" for label, share, _own in bands)
            additions.final_lines.append(f"-# {shares}")
    if view.streak and view.streak.length:
        additions.final_lines.append(streak_line(view.streak))
        if view.is_todays:
            additions.shared_facts.append(_("streak {length}", length=view.streak.length))
    if view.is_todays:
        next_one = _("Next puzzle {when}", when=relative_time(view.day.ends_at))
        additions.final_lines.append(f"-# {next_one}")
