"""Whether the bot may hand out a role, and whether an admin may ask it to."""

from enum import Enum, auto

import discord

from bot.chat.permissions import Missing, offer_to_grant
from bot.locales import _

POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
)


class RoleFault(Enum):
    DELETED = auto()
    NOT_ASSIGNABLE = auto()
    HAS_POWERS = auto()
    OPENS_A_CHANNEL = auto()
    BOT_MAY_NOT = auto()
    ABOVE_BOT = auto()
    ADMIN_MAY_NOT = auto()
    ABOVE_ADMIN = auto()


def why_not_take(role: discord.Role | None) -> RoleFault | None:
    if role is None:
        return RoleFault.DELETED
    if role.managed or role.is_default():
        return RoleFault.NOT_ASSIGNABLE
    if not role.guild.me.guild_permissions.manage_roles:
        return RoleFault.BOT_MAY_NOT
    return None if role < role.guild.me.top_role else RoleFault.ABOVE_BOT


def why_not_give(role: discord.Role | None) -> RoleFault | None:
    """Ask this before each gift, since a role can gain powers after it was chosen."""
    return RoleFault.HAS_POWERS if role and _has_powers(role) else why_not_take(role)


def why_not_offer(role: discord.Role | None) -> RoleFault | None:
    """Why members may not help themselves to the role."""
    return why_not_give(role) or (RoleFault.OPENS_A_CHANNEL if role and _reveals(role) else None)


def why_not_by(admin: discord.abc.User, role: discord.Role) -> RoleFault | None:
    """Why the admin could not give this role by hand."""
    if not (isinstance(admin, discord.Member) and admin.guild_permissions.manage_roles):
        return RoleFault.ADMIN_MAY_NOT
    is_above = role < admin.top_role or admin.id == role.guild.owner_id
    return None if is_above else RoleFault.ABOVE_ADMIN


def explain_role(fault: RoleFault, role_id: int) -> str:
    role = f"<@&{role_id}>"
    match fault:
        case RoleFault.DELETED:
            return _("The role has been deleted.")
        case RoleFault.NOT_ASSIGNABLE:
            return _(
                "{role} is managed automatically, so nobody can give it. Choose another role.",
                role=role,
            )
        case RoleFault.HAS_POWERS:
            return _("{role} has moderating powers, so I will not give it to anyone.", role=role)
        case RoleFault.OPENS_A_CHANNEL:
            return _("{role} opens a hidden channel, so I cannot offer it to everyone.", role=role)
        case RoleFault.BOT_MAY_NOT:
            return _("I need Manage Roles to give {role}.", role=role)
        case RoleFault.ABOVE_BOT:
            return _(
                "{role} is not below my own role. Move mine above it, in Server Settings → Roles.",
                role=role,
            )
        case RoleFault.ADMIN_MAY_NOT:
            return _("You need Manage Roles to have me give {role}.", role=role)
        case RoleFault.ABOVE_ADMIN:
            return _("{role} is not below your own highest role, so you cannot give it.", role=role)


def missing_for(fault: RoleFault) -> Missing:
    return Missing(["manage_roles"] if fault is RoleFault.BOT_MAY_NOT else [])


def explain_and_offer(fault: RoleFault, role_id: int, guild: discord.Guild) -> str:
    """Explains the fault, with a link to grant the permission if one is missing."""
    offer = offer_to_grant(guild, missing_for(fault).names)
    return f"{explain_role(fault, role_id)} {offer}".rstrip()


def _has_powers(role: discord.Role) -> bool:
    """Whether it has one that @everyone lacks, in the server or in any channel."""
    granted = role.permissions
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    return bool((granted & POWERS & ~role.guild.default_role.permissions).value)


def _reveals(role: discord.Role) -> bool:
    return any(
        channel.permissions_for(role).view_channel
        and not channel.permissions_for(role.guild.default_role).view_channel
        for channel in role.guild.channels
    )
