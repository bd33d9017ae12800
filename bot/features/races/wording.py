"""A race in words, for its card, its racers' boards and the web board."""

from bot.features.play.rules.game import Status
from bot.features.play.rules.view import Markup, Table, TableRow
from bot.features.races.rules import (
    MOST_OPEN_IN_A_SERVER,
    MOST_RACERS,
    ROUNDS,
    SECONDS,
    Ending,
    Phase,
    Race,
    RaceError,
    RaceFault,
    Racer,
    RaceView,
    winners,
)
from bot.locales import _, all_of, amounts, ngettext

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def round_title(race: Race, number: int) -> str:
    return _("Race · round {number} of {rounds}", number=number, rounds=race.rounds)


def shape(race: Race) -> str:
    return ngettext(
        "{n} round of {seconds} seconds",
        "{n} rounds of {seconds} seconds",
        race.rounds,
        seconds=race.seconds,
    )


def how_it_works() -> str:
    return _(
        "Everyone solves the same puzzle at once. "
        "You score more for fewer steps and a faster finish."
    )


def what_comes_next(race: Race, markup: Markup) -> str:
    when = markup.time(race.closes_at)
    if race.phase is Phase.LOBBY:
        return _("This race expires {when} if nobody starts it.", when=when)
    if race.phase is Phase.BREAK:
        return _("Round {number} starts {when}.", number=race.round + 1, when=when)
    if race.phase is Phase.ROUND:
        return _("The round ends {when}.", when=when)
    match race.ending:
        case Ending.LAPSED:
            return _("Nobody started this race, so it has expired.")
        case Ending.CANCELLED:
            return _("This race was cancelled.")
        case Ending.IDLE:
            return _("Nobody was playing any more, so the race is over.")
        case Ending.INTERRUPTED:
            return _("I was offline for too long, so the race is over.")
    return _("The race is over.")


def progress(racer: Racer) -> str:
    """How a racer is doing in the round. It tells nothing of their words."""
    if racer.status is Status.SOLVED:
        return f"{amounts.steps(racer.steps)} · +{racer.round_points}"
    if racer.status is Status.GAVE_UP:
        return _("gave up")
    return ngettext("{n} step so far", "{n} steps so far", racer.steps)


def by_progress(view: RaceView) -> list[Racer]:
    """Those in the round. Finishers come first, in order, and then the climbers by their steps."""

    def order(racer: Racer) -> tuple[bool, bool, int]:
        return (
            racer.round_place is None,
            racer.status is Status.GAVE_UP,
            racer.round_place or -racer.steps,
        )

    return sorted((each for each in view.present if each.status), key=order)


def total_time(race: Race, racer: Racer) -> str:
    """A round that they did not solve counts in full."""
    minutes, seconds = divmod(race.round * race.seconds - racer.seconds_left, 60)
    return f"{minutes}:{seconds:02}"


def mark(racer: Racer) -> str:
    if racer.status is Status.SOLVED:
        return MEDALS.get(racer.round_place or 0, "✅")
    return "🏳️" if racer.status is Status.GAVE_UP else "🪜"


def standings_table(view: RaceView, most: int, reader_id: int | None, markup: Markup) -> Table:
    """The first few, and the reader's own row. Between rounds each has that round's points."""
    rows = []
    for place, (rank, racer) in enumerate(everyone := view.standings):
        if place < most or racer.user_id == reader_id:
            score = amounts.short_points(racer.points)
            if 0 < racer.round_points < racer.points and view.race.phase is not Phase.OVER:
                score += f" (+{racer.round_points})"
            rows.append(TableRow(rank, markup.name(racer.name), score, racer.user_id == reader_id))
    return Table(_("Standings"), rows, ngettext("{n} racer", "{n} racers", len(everyone)))


def outcome(view: RaceView, markup: Markup) -> str:
    best = [markup.strong(markup.name(each.name)) for each in winners(view.racers)[:3]]
    if not best:
        return _("No winner this time. At least two people must play, and someone must score.")
    if len(best) > 1:
        return _("🏆 {winners} share the win!", winners=all_of(best))
    first, second = (each.racer for each in view.standings[:2])
    if first.points == second.points:
        return _("🏆 {winner} wins the tie by being faster!", winner=best[0])
    return _("🏆 {winner} wins!", winner=best[0])


def refusal(error: RaceError) -> str:
    match error.fault:
        case RaceFault.BAD_ROUNDS:
            return _("A race has {fewest} to {most} rounds.", fewest=ROUNDS[0], most=ROUNDS[-1])
        case RaceFault.BAD_SECONDS:
            return _("A round has {fewest} to {most} seconds.", fewest=SECONDS[0], most=SECONDS[-1])
        case RaceFault.TOO_MANY_HERE:
            return _(
                "This server already has {most} races running, which is the limit. "
                "Try again when one ends.",
                most=MOST_OPEN_IN_A_SERVER,
            )
        case RaceFault.FULL:
            return _("This race is full, with {most} racers.", most=MOST_RACERS)
        case RaceFault.OVER:
            return _("That race is over. Start a new one with `/race`.")
        case RaceFault.NOT_YOURS:
            return _("Only whoever opened the race, or a moderator, can start or cancel it.")
        case RaceFault.HAS_BEGUN:
            return _(
                "The race has already started. "
                "It will end early if nobody makes a move for a whole round."
            )
