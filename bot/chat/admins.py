"""What the admins' commands have in common."""

import discord
from discord.ext import commands

from bot.chat.origin import Context, server_of
from bot.core.moderation import Admin
from bot.errors import UsageError


class AdminCog(commands.Cog):
    def cog_check(self, ctx: Context) -> bool:
        """Runs for each command here, by prefix and by slash, as a check on the group would not."""
        server_of(ctx)
        require_manager(ctx.permissions)
        return True


def require_manager(permissions: discord.Permissions) -> None:
    if not permissions.manage_guild:
        raise commands.CheckFailure("You need the Manage Server permission for that.")


def admin_of(ctx: Context) -> Admin:
    return Admin(server_of(ctx).id, ctx.author.id)


def refuse_unknown_subcommand(ctx: Context, noun: str) -> None:
    if unknown := ctx.view.read_rest().split():
        raise UsageError(f"There is no {noun} called {{}}.", unknown[0])
