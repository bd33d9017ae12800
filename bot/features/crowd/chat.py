"""The Crowd button, which shows the crowd as it is now, with the map of its traffic."""

from asyncio import to_thread
from collections.abc import Set
from dataclasses import replace
from itertools import chain

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.origin import can_attach
from bot.chat.replies import answer_privately
from bot.chat.reply import SLATE, Panel, Part, Picture, Reply, Row
from bot.engine.route_map import RouteMap, busiest
from bot.features.crowd.rules import Crowd, may_have_crowd
from bot.features.crowd.service import CrowdService
from bot.features.crowd.view import SHOW_CROWD, crowd_view
from bot.features.hunts.rules import FACE_DOWN
from bot.features.hunts.service import HuntService
from bot.features.hunts.view import map_meanings
from bot.features.play.chat.buttons import open_game
from bot.features.play.chat.wording import Markdown, crowd_steps, ladder_line, puzzle_line
from bot.features.play.rules.game import Game
from bot.features.play.service.games import GameAction, GameService
from bot.locales import _
from bot.render.route_map import draw_route_map
from bot.render.style import can_draw


class CrowdCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, crowds: CrowdService, games: GameService, hunts: HuntService
    ) -> None:
        self._crowds = crowds
        self._games = games
        self._hunts = hunts
        bot.router.add(SHOW_CROWD, self._show)

    async def _show(self, interaction: discord.Interaction, game: int) -> None:
        action = GameAction(game, interaction.user.id, interaction.guild_id)
        await answer_privately(interaction, self._message(action, can_attach(interaction)))

    async def _message(self, action: GameAction, with_picture: bool) -> Reply:
        game = await self._games.game(action)
        view = crowd_view(await self._crowds.of(game) or Crowd(0), game, Markdown())
        lines = [f"**{view.title}**", puzzle_line(game.puzzle), ladder_line(game)]
        parts: list[Part] = ["\n".join([*lines, crowd_steps(view), *view.findings])]
        if with_picture and may_have_crowd(game):
            hunt = await self._hunts.of(game, with_map=True)
            if hunt.map and (routes := await self._crowds.on_map(game, hunt.map)).traffic:
                parts += await to_thread(_map_parts, routes, game, hunt.blocked)
        return Reply(panels=[Panel([*parts, Row([open_game(game.id, _("Back"))])], SLATE)])


def _map_parts(routes: RouteMap, game: Game, blocked: Set[str]) -> list[Part]:
    own = [*game.ladder] if game.is_at_par and len(game.ladder) == len(routes.layers) else []
    routes = busiest(replace(routes, best=own))
    words = [word for word in chain(*routes.layers) if not word.startswith(FACE_DOWN)]
    if not (all(routes.layers) and can_draw(words)):
        return []
    key = _("The thicker a line, the more players took it.")
    alt_text = f"{_('A map of the ladders at par.')} {key}"
    picture = Picture(draw_route_map(routes, [key]), "crowd.png", alt_text)
    meanings = map_meanings(routes, blocked, Markdown())
    return [picture, "\n".join(meanings)] if meanings else [picture]
