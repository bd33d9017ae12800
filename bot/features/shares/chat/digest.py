"""The one message that holds a day's Shares."""

from bot.chat.markup import first_that_fits, name, names
from bot.chat.reply import Reply
from bot.features.play.chat.buttons import play_daily
from bot.features.play.chat.wording import title_lines
from bot.features.play.rules.game import Game, Status
from bot.features.shares.rules import Digest, Share
from bot.locales import _, amounts, ngettext

LONGEST_STRIP = 24  # A longer one would crowd the others out.


def digest_title(digest: Digest) -> str:
    if digest.number:
        return _("**Results of Daily #{number}**", number=digest.number)
    return _("**Results**")


def digest_message(digest: Digest) -> Reply:
    count = ngettext("{n} shared", "{n} shared", len(digest.shares))
    daily = digest.destination.daily
    lines = [f"{digest_title(digest)} · {count}", *title_lines(daily.title if daily else None)]
    lines += map(_line, digest.shares, digest.games)
    others = [share.name for share in digest.shares[len(digest.games) :]]
    versions = ["\n".join(lines)]
    if others:
        endings = [_("Also {players}", players=names(others, most)) for most in (100, 50, 20, 1)]
        versions = ["\n".join([*lines, f"-# {ending}"]) for ending in endings]
    play = play_daily(digest.destination.settings.server_id, digest.number)
    return Reply(first_that_fits(*versions), [play])


def _line(share: Share, game: Game) -> str:
    outcome = amounts.steps(game.steps) if game.status is Status.SOLVED else _("Gave up")
    facts = [name(share.name), *([] if game.ranked_in else [game.name]), outcome]
    strip = share.strip if len(share.strip) <= LONGEST_STRIP else ""
    return f"{' · '.join(facts)} {strip}".rstrip()
