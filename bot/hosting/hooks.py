"""Every call from a feature up to a higher one, apart from the methods of a mode.

A function that takes a session runs in its caller's transaction, and commits with it.
"""

from functools import partial

from bot.db.session import Session
from bot.features.crowd.feature import Crowds
from bot.features.crowd.store import count_finish, follow_moderation
from bot.features.crowd.view import add_crowd
from bot.features.hunts.feature import Hunts
from bot.features.hunts.view import add_hunt
from bot.features.play.feature import Play
from bot.features.posts.service import edits as posts
from bot.features.races.feature import Races
from bot.features.ratings.feature import Ratings
from bot.features.relay.feature import Relay
from bot.features.rewards import service as rewards
from bot.features.schedule.service import remove_past_plans
from bot.features.schedule.store import plan_for
from bot.features.scores.feature import Scores
from bot.features.scores.service.results import record_result
from bot.features.scores.view import add_scores
from bot.features.servers.feature import Servers
from bot.features.shares.feature import Shares
from bot.features.shares.store import refresh_digests
from bot.features.webboard.feature import WebBoard
from bot.features.words.feature import Words
from bot.features.world.mode import offer_world_daily


def connect(
    servers: Servers,
    words: Words,
    play: Play,
    ratings: Ratings,
    hunts: Hunts,
    crowd: Crowds,
    webboard: WebBoard,
    scores: Scores,
    shares: Shares,
    races: Races,
    relay: Relay,
) -> None:
    moderation = scores.moderation

    # A server's settings are saved.
    servers.settings.settings_changed.listen(
        relay.news.follow_channel, posts.on_settings_changed, rewards.on_settings_changed
    )
    # The first heartbeat after an outage is written.
    servers.calendar.after_outage = rewards.on_outage_ended
    # An admin blocks words.
    words.lists.after_blocking = posts.refresh_latest

    # A daily is about to be drawn, and an admin may have chosen its pair. Then it is stored.
    play.puzzles.plan_for = plan_for
    play.puzzles.after_publishing = remove_past_plans
    # Practice is asked for, with no length or par.
    play.lobby.open_rated = ratings.service.open
    # A daily is solved or given up.
    play.daily.finished.listen(
        record_result, count_finish, posts.count_finisher, rewards.follow_finish
    )

    # The view of any game's board is built, after its own mode has added to it.
    play.views.additions += [
        partial(add_hunt, hunts.service),
        partial(add_scores, scores.standings),
        partial(add_crowd, crowd.service),
        offer_world_daily,
    ]
    # A message board is shown, and may lead to the web board.
    play.presenter.web_board = webboard.entrances
    # The web board asks which match a player, or a game, is in.
    webboard.matches = races.live
    # An interaction's first answer is a board, which can be edited for a while.
    play.presenter.board_shown.listen(webboard.mirror.on_board_shown, races.boards.on_board_shown)
    # Share is pressed. If the result goes somewhere else, this returns what to tell the player.
    play.presenter.redirect_share = lambda request: shares.redirector.redirect(request)

    def tell_modes(db: Session, server_id: int, now: int) -> None:
        for mode in play.modes.values():
            mode.after_ban(db, server_id, now)

    # A moderator voids or restores a result, excuses a day, or changes a ban.
    moderation.after_correction = posts.show_correction
    moderation.after_excuse = posts.refresh_latest
    moderation.ban_changed.listen(posts.show_ban, tell_modes)
    # Any of those has changed the standings.
    moderation.standings_changed.listen(follow_moderation, refresh_digests, rewards.schedule_sync)
