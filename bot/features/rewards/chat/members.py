"""Giving a member a reward's role, and taking it back."""

from functools import partial

import discord

from bot.chat.internals import add_role, remove_role
from bot.chat.poster import Poster
from bot.chat.roles import why_not_give, why_not_take
from bot.features.rewards.rules import Award, State
from bot.features.rewards.service import Roles
from bot.locales import _
from bot.runtime.delivery import Problem, RefusedError


def discord_roles(poster: Poster) -> Roles:
    return Roles(partial(_look, poster), partial(_give, poster), partial(_take, poster))


async def _look(poster: Poster, server_id: int, award: Award) -> State:
    guild = _guild_that_may_give(poster, server_id, award)
    try:
        async with poster.request():
            member = await guild.fetch_member(award.user_id)
    except RefusedError as refusal:
        return _absent_if_gone(refusal)
    return State.THEIR_OWN if member.get_role(award.role_id) else State.GIVING


async def _give(poster: Poster, server_id: int, award: Award) -> State:
    guild = _guild_that_may_give(poster, server_id, award)
    try:
        async with poster.request():
            await add_role(guild, award.user_id, award.role_id, _("Earned a Word Ladder reward"))
    except RefusedError as refusal:
        return _absent_if_gone(refusal)
    return State.GIVEN


async def _take(poster: Poster, server_id: int, award: Award) -> None:
    guild = poster.guild(server_id)
    if (role := guild.get_role(award.role_id)) is None:
        return
    if why_not_take(role):
        raise RefusedError(Problem.FORBIDDEN)
    try:
        async with poster.request():
            await remove_role(guild, award.user_id, role.id, _("A Word Ladder reward has ended"))
    except RefusedError as refusal:
        if not refusal.is_gone:
            raise


def _guild_that_may_give(poster: Poster, server_id: int, award: Award) -> discord.Guild:
    """Checks the permission first, since Discord bans a bot for too many refused requests."""
    guild = poster.guild(server_id)
    if why_not_give(guild.get_role(award.role_id)):
        raise RefusedError(Problem.FORBIDDEN)
    return guild


def _absent_if_gone(refusal: RefusedError) -> State:
    if refusal.is_gone:
        return State.ABSENT
    raise refusal
