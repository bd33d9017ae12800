"""Scheduling a post, or an edit of one, when settings or results change."""

from calendar import monthrange
from datetime import timedelta

from bot.db.session import Session
from bot.features.play.rules.game import Daily, Game
from bot.features.posts import store
from bot.features.posts.rules import PINGED_ROLE, POST_CHANNEL, POSTING
from bot.features.servers.rules.settings import PUZZLE_HOUR, TIMEZONE, SettingsChange
from bot.features.servers.store import days
from bot.runtime import jobs
from bot.runtime.clock import MINUTE

COUNT_LAGS_BY = 5 * MINUTE  # Games finished within this time share one edit of the post.
_POST_SETTINGS = {POST_CHANNEL, POSTING, TIMEZONE, PUZZLE_HOUR}


def on_settings_changed(db: Session, change: SettingsChange, now: int) -> None:
    server_id = change.settings.server_id
    if change.moved_day:
        store.schedule_edit(db, server_id, change.moved_day.number, now)
    if PINGED_ROLE in change.changes:
        refresh_latest(db, server_id, now)
    if not _POST_SETTINGS.isdisjoint(change.changes):
        store.save_state(db, server_id, store.PostState())
        jobs.schedule(db, store.SEND_POST, server_id, at=now)


def count_finisher(db: Session, game: Game, now: int) -> None:
    if daily := game.ranked_in:
        store.schedule_edit(db, daily.server_id, daily.day.number, now + COUNT_LAGS_BY)


def show_correction(db: Session, daily: Daily, now: int) -> None:
    """Schedules edits of the posts that show this day's count, recap or month's winners."""
    server_id, number, day = daily.server_id, daily.day.number, daily.day.date
    end_of_month = day.replace(day=monthrange(day.year, day.month)[1])
    for each in (number, number + 1, store.first_posted_after(db, server_id, end_of_month)):
        if each:
            store.schedule_edit(db, server_id, each, now)
    refresh_latest(db, server_id, now)


def refresh_latest(db: Session, server_id: int, now: int) -> None:
    if number := store.last_posted(db, server_id):
        store.schedule_edit(db, server_id, number, now)


def show_ban(db: Session, server_id: int, now: int) -> None:
    """Schedules edits of the latest post, and of the one that crowns last month's winners."""
    refresh_latest(db, server_id, now)
    if today := days.latest(db, server_id):
        last_month = today.date.replace(day=1) - timedelta(days=1)
        if number := store.first_posted_after(db, server_id, last_month):
            store.schedule_edit(db, server_id, number, now)
