from datetime import UTC, date, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from bot.features.servers.rules.calendar import Schedule
from bot.features.servers.service.calendar import read_with_today
from bot.runtime.clock import HOUR

ZONES = ["UTC", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]
ZONES += ["Pacific/Kiritimati", "Pacific/Pago_Pago", "Africa/Cairo"]
schedules = st.builds(Schedule, st.sampled_from(ZONES).map(ZoneInfo), st.integers(0, 23))


@given(
    st.integers(1_767_000_000, 1_800_000_000),
    st.lists(st.tuples(schedules, st.integers(0, 80 * HOUR)), min_size=1, max_size=12),
)
def test_no_changes_of_schedule_repeat_a_date_or_make_a_short_day(now, changes):
    days = [changes[0][0].first_day(now)]
    for schedule, wait in changes:
        days[-1] = schedule.reschedule(days[-1], now)
        now += wait
        days += schedule.days_after(days[-1], now)
        assert days[-1].starts_at <= now < days[-1].ends_at

    assert all(day.ends_at - day.starts_at >= 12 * HOUR for day in days)
    for before, after in pairwise(days):
        assert (after.number, after.starts_at) == (before.number + 1, before.ends_at)
        assert after.date > before.date


@given(schedules)
def test_a_steady_schedule_has_every_date_of_the_year(schedule):
    first = schedule.first_day(1_767_225_600)
    days = [first, *schedule.days_after(first, first.starts_at + 365 * 24 * HOUR)]
    assert all((day.date - first.date).days == day.number - 1 for day in days)
    assert all(23 * HOUR <= day.ends_at - day.starts_at <= 25 * HOUR for day in days)


def test_the_date_that_samoa_skipped():
    schedule = Schedule(ZoneInfo("Pacific/Apia"), 0)
    first = schedule.first_day(int(datetime(2011, 12, 29, 20, tzinfo=UTC).timestamp()))
    [second] = schedule.days_after(first, first.ends_at)
    assert (first.date, second.date) == (date(2011, 12, 29), date(2011, 12, 31))


async def test_a_read_that_finds_nothing_needs_no_write(database, monkeypatch):
    monkeypatch.setattr(database, "write", None)
    assert await read_with_today(database, 1, 0, lambda db, today: today) is None
