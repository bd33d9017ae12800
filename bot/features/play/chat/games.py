"""`guess`, and the buttons of a board."""

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.forms import chosen, filled_in
from bot.chat.markup import plain_headline
from bot.chat.origin import (
    Context,
    is_direct_message,
    is_forced_private,
    joined_server,
    server_id_of,
)
from bot.chat.permissions import permits_sending
from bot.chat.replies import (
    REQUEST_FAILED,
    answer_privately,
    defer_if_slow,
    delete_command,
    say,
    send,
    send_privately,
)
from bot.chat.reply import Reply
from bot.engine.words import ARROW
from bot.errors import InputError
from bot.features.play import actions
from bot.features.play.chat.presenter import BoardPresenter, ShareRequest
from bot.features.play.chat.public import guess_receipt
from bot.features.play.rules.errors import EmptyGuessError, PlayError
from bot.features.play.rules.game import Game, check_sharing
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.play.wording import empty_guess, refusal
from bot.features.servers.chat.arguments import player_of
from bot.locales import N_, _
from bot.sources.languages import all_shown, shown_in_capitals

LONGEST_GUESS = 1000
LONGEST_DESCRIPTION = 100


class GamesCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, games: GameService, presenter: BoardPresenter) -> None:
        self._games = games
        self._presenter = presenter
        bot.router.add(actions.OPEN, self._open)
        bot.router.add(actions.GUESS, self._ask_for_words)
        bot.router.add(actions.GUESS_MODAL, self._submit_words)
        bot.router.add(actions.LETTER, self._change_letter)
        bot.router.add(actions.FINISH, self._finish)
        bot.router.add(actions.UNDO, self._undo)
        bot.router.add(actions.HINT, self._hint)
        bot.router.add(actions.GIVE_UP, self._ask_to_confirm)
        bot.router.add(actions.REALLY_GIVE_UP, self._give_up)
        bot.router.add(actions.SHARE, self._share)
        bot.error_wording[PlayError] = refusal
        bot.error_wording[EmptyGuessError] = empty_guess

    @hybrid(
        N_("Play one or more words in your current game"),
        "words",
        "{step} {next_step}",
        "words:{step} {next_step}",
    )
    @describe(words=N_("One word, or the rest of the ladder"))
    async def guess(self, ctx: Context, *, words: str) -> None:
        if ctx.interaction or is_direct_message(ctx):
            await self._presenter.show_or_offer(ctx, self._guess(ctx, words))
        else:
            # Delete first, so that no later failure leaves the guess in view.
            was_deleted = await delete_command(ctx)
            board = await self._guess(ctx, words)
            view = await self._presenter.view(board)
            await say(ctx, guess_receipt(view, board.turn, ctx.author.display_name, was_deleted))

    async def _guess(self, ctx: Context, words: str) -> Board:
        if joined_server(ctx):
            return await self._games.guess(player_of(ctx), words)
        return await self._games.guess_elsewhere(ctx.author.id, server_id_of(ctx), words)

    async def _open(self, interaction: discord.Interaction, game: int) -> None:
        await self._presenter.play(interaction, self._games.reopen(_action(interaction, game)))

    async def _reopen(self, interaction: discord.Interaction, game: int) -> None:
        await self._presenter.show(interaction, self._games.reopen(_action(interaction, game)))

    async def _ask_for_words(self, interaction: discord.Interaction, game: int) -> None:
        if playable := await self._games.playable(_action(interaction, game)):
            await interaction.response.send_modal(_guess_modal(playable))
        else:
            await self._reopen(interaction, game)

    async def _submit_words(self, interaction: discord.Interaction, game: int) -> None:
        move = self._games.guess_in(_action(interaction, game), filled_in(interaction)["words"])
        await self._presenter.show(interaction, move)

    async def _change_letter(
        self, interaction: discord.Interaction, game: int, version: int, blanked: str
    ) -> None:
        word = blanked.replace(actions.BLANK, chosen(interaction))
        move = self._games.guess_in(_action(interaction, game), word, version)
        await self._presenter.show(interaction, move)

    async def _finish(self, interaction: discord.Interaction, game: int, version: int) -> None:
        await self._presenter.show(
            interaction, self._games.finish(_action(interaction, game), version)
        )

    async def _undo(self, interaction: discord.Interaction, game: int, version: int) -> None:
        undo = self._games.undo(_action(interaction, game), version)
        await self._presenter.show(interaction, undo)

    async def _hint(self, interaction: discord.Interaction, game: int, version: int) -> None:
        hint = self._games.hint(_action(interaction, game), version)
        await self._presenter.show(interaction, hint)

    async def _ask_to_confirm(self, interaction: discord.Interaction, game: int) -> None:
        async def question() -> Reply:
            board = await self._games.reopen(_action(interaction, game))
            return await self._presenter.give_up_question(board, interaction)

        await answer_privately(interaction, question())

    async def _give_up(self, interaction: discord.Interaction, game: int) -> None:
        await self._presenter.show(interaction, self._games.give_up(_action(interaction, game)))

    async def _share(self, interaction: discord.Interaction, game: int) -> None:
        may_post = permits_sending(interaction.permissions, interaction.channel)
        here = interaction.channel_id if may_post else None
        request = ShareRequest(_action(interaction, game), interaction.user.display_name, here)
        if notice := await defer_if_slow(interaction, self._presenter.redirect_share(request)):
            await self._reopen(interaction, game)
            await send_privately(interaction, Reply(notice))
            return
        if interaction.guild_id and not may_post:
            raise InputError(
                _("You cannot post here. Open your board in another channel to share it.")
            )
        if is_forced_private(interaction):
            await self._offer_text_to_copy(interaction, game)
            return
        try:
            claim = self._games.claim_share(_action(interaction, game))
            board = await self._presenter.show(interaction, claim)
            await send(interaction, await self._presenter.result(board, request.name))
        except REQUEST_FAILED:
            await self._games.release_share(game)
            await self._reopen(interaction, game)  # This brings the Share button back.
            raise

    async def _offer_text_to_copy(self, interaction: discord.Interaction, game: int) -> None:
        """The result gets a message of its own, since a phone copies only whole messages."""
        work = self._games.reopen(_action(interaction, game))
        board = await defer_if_slow(interaction, work, private=True)
        check_sharing(board.game, interaction.guild_id)
        why = _(
            "You do not have Use External Apps in this channel, so only you can see what I post. "
            "To share your result, copy the text below and send it yourself."
        )
        result = await self._presenter.result(board, interaction.user.display_name)
        await send_privately(interaction, Reply(why))
        await send_privately(interaction, Reply(result.text))


def _action(interaction: discord.Interaction, game_id: int) -> GameAction:
    return GameAction(game_id, interaction.user.id, interaction.guild_id)


def _guess_modal(game: Game) -> discord.ui.Modal:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="words",
        placeholder=_("One word, or the rest of the ladder"),
        max_length=LONGEST_GUESS,
    )
    title = plain_headline(game.puzzle.start, game.puzzle.end, game.language)
    question = _("What comes after {word}?", word=shown_in_capitals(game.ladder[-1], game.language))
    modal = discord.ui.Modal(title=title, custom_id=actions.GUESS_MODAL.of(game.id))
    modal.add_item(discord.ui.Label(text=question, description=_ladder_so_far(game), component=box))
    modal.stop()  # The router answers it, so discord.py need not remember it.
    return modal


def _ladder_so_far(game: Game) -> str:
    """The form covers the board, so it shows as much of the ladder as Discord has room for."""
    text = ARROW.join([*all_shown(game.ladder, game.language), "?"])
    return text if len(text) <= LONGEST_DESCRIPTION else "…" + text[1 - LONGEST_DESCRIPTION :]
