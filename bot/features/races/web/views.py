"""A race as JSON. page/scripts/types.js describes the same shapes."""

import orjson

from bot.features.play import actions
from bot.features.play.rules.game import Status
from bot.features.races import wording
from bot.features.races.rules import Phase, Racer, RaceView
from bot.features.races.service.live import RaceWatcher
from bot.features.scores.wording import ban_notice
from bot.features.webboard.web.views import Json, choices
from bot.features.webboard.web.wording import PlainText
from bot.locales import _, amounts, language, ngettext


def race_news(watcher: RaceWatcher, now: int) -> Json:
    """`race` is the same for every racer, so it is worded once in each language."""
    snapshot = watcher.snapshot
    if snapshot is None or (racer := snapshot.racer(watcher.visitor)) is None:
        return _for_an_outsider(watcher)
    view, markup = snapshot.view, PlainText(now)
    race = view.race
    if language() not in snapshot.worded:
        snapshot.worded[language()] = orjson.Fragment(orjson.dumps(_race(view, markup)))
    is_playing = race.phase is Phase.ROUND and racer.status is Status.PLAYING
    game = {"id": racer.game_id, "version": snapshot.versions.get(racer.user_id, 0)}
    return {
        "race": snapshot.worded[language()],
        "seconds_left": max(0, race.closes_at - now),
        "number": view.racers.index(racer),
        "game": game if is_playing else None,
        "heading": _heading(view, racer, markup),
        "place": racer.round_place if race.phase is not Phase.OVER else None,
        "notes": [*_notes(view, racer), *([ban_notice()] if racer.is_banned else [])],
        "start": _("Start") if race.phase is Phase.LOBBY and _is_starter(view, racer) else None,
        "leave": None if race.phase is Phase.OVER else _("Leave"),
        "next": _next_games(watcher) if race.phase is Phase.OVER else [],
        "rematch": snapshot.rematches.get(racer.user_id),
    }


def _for_an_outsider(watcher: RaceWatcher) -> Json:
    return {
        "race": None,
        "heading": _("You are not in this race."),
        "notes": [_("To join before it ends, press Join on the race's message in the channel.")],
        "next": _next_games(watcher),
    }


def _race(view: RaceView, markup: PlainText) -> Json:
    race, puzzle, rows = view.race, view.puzzle, _rows(view)
    title = f"{_('Race')} · {wording.shape(race)}"
    ends = answer = None
    if puzzle and race.phase is not Phase.OVER:
        title = wording.round_title(race, race.round)
        ends = markup.ladder([puzzle.start, puzzle.end], puzzle.language)
    if puzzle and view.answer:
        answer = markup.ladder(view.answer, puzzle.language)
    clocks = {
        Phase.ROUND: _("Time left"),
        Phase.BREAK: _("Round {number} starts in", number=race.round + 1),
    }
    return {
        "phase": race.phase,
        "round": race.round,
        "title": title,
        "puzzle": {"ends": ends, "par": puzzle.par} if puzzle and ends else None,
        "answer": answer,
        "clock": clocks.get(race.phase),
        "seconds": race.seconds,
        "has_podium": view.has_podium,
        "list_title": (
            _("Standings")
            if _shows_standings(view)
            else ngettext("{n} racer", "{n} racers", len(rows))
        ),
        "racers": rows,
    }


def _shows_standings(view: RaceView) -> bool:
    return view.race.round > 0 and view.race.phase is not Phase.ROUND


def _rows(view: RaceView) -> list[Json]:
    """A racer's `number` is their place in the order of joining, which names no account."""
    numbers = {each.user_id: number for number, each in enumerate(view.racers)}

    def row(racer: Racer, **facts: object) -> Json:
        return {"number": numbers[racer.user_id], "name": racer.name, **facts}

    def detail(racer: Racer) -> str:
        if view.race.phase is Phase.OVER:
            return wording.total_time(view.race, racer) if racer.points else ""
        return f"+{racer.round_points}" if racer.round_points else ""

    if view.race.phase is Phase.ROUND:
        return [
            row(
                each,
                place=each.round_place,
                status=each.status,
                steps=each.steps,
                text=wording.progress(each),
            )
            for each in wording.by_progress(view)
        ]
    if _shows_standings(view):
        return [
            row(
                each,
                rank=rank,
                points=each.points,
                text=amounts.short_points(each.points),
                detail=detail(each),
            )
            for rank, each in view.standings
        ]
    return [row(each) for each in view.present]


def _heading(view: RaceView, racer: Racer, markup: PlainText) -> str:
    race = view.race
    if race.phase is Phase.LOBBY:
        return _("You are in.")
    if race.phase is Phase.OVER:
        if view.has_podium:
            return wording.outcome(view, markup).removeprefix("🏆").strip()  # The page draws one.
        return wording.what_comes_next(race, markup)
    if racer.status is None:
        return _("Get ready!")
    if racer.status is Status.SOLVED:
        return f"+{amounts.points(racer.round_points)}"
    if racer.status is Status.GAVE_UP:
        return _("No points this round.")
    return _("Time is up.")


def _notes(view: RaceView, racer: Racer) -> list[str]:
    if view.race.phase is Phase.LOBBY:
        notes, starter = [wording.how_it_works()], view.racer(view.race.starter_id)
        if starter and not _is_starter(view, racer):
            notes.append(
                _("Waiting for {starter} or a moderator to start the race.", starter=starter.name)
            )
        return notes
    if view.has_podium:
        return [_("Press Rematch in the channel, and the new race will open on this page.")]
    return []


def _is_starter(view: RaceView, racer: Racer) -> bool:
    return view.race.starter_id == racer.user_id


def _next_games(watcher: RaceWatcher) -> list[Json]:
    practice = actions.practice(_("Practice"), _("A fresh puzzle, for fun"))
    daily = [actions.todays_daily(watcher.visitor.server_id)] if watcher.offers_daily else []
    return choices([*daily, practice], watcher.visitor)
