"""A race's card, its podium, and what a racer sees while they have no game."""

from collections import Counter

import discord

from bot.chat.layout import custom_ids_in
from bot.chat.markup import heading, marked_ladder, name, names
from bot.chat.reply import (
    GOLD,
    GREEN,
    PRIMARY,
    SLATE,
    SUCCESS,
    Button,
    Divider,
    Panel,
    Part,
    Picture,
    Reply,
    Row,
)
from bot.custom_ids import CustomId
from bot.features.play.chat.wording import Markdown, puzzle_line, table_lines
from bot.features.play.rules.game import Status
from bot.features.races import wording
from bot.features.races.mode import LEAVE_RACE, PLAY_RACE
from bot.features.races.rules import Phase, Race, Racer, RaceView
from bot.locales import _, amounts, in_public, ngettext
from bot.render.podium import Place, draw_podium

# The first three are on the card.
JOIN = CustomId("race:join", race=int)
START = CustomId("race:start", race=int)
CANCEL = CustomId("race:cancel", race=int)
REMATCH = CustomId("race:rematch", race=int, rounds=int, seconds=int)
RACERS_ON_THE_CARD, NAMES_IN_THE_LOBBY, ROWS_IN_THE_STANDINGS = 15, 25, 10


@in_public()
def card(view: RaceView) -> Reply:
    race, markup = view.race, Markdown()
    coming = wording.what_comes_next(race, markup)
    play = Button(_("Play"), JOIN.of(race.id), style=PRIMARY)
    parts: list[Part]
    if race.phase is Phase.LOBBY:
        parts = _lobby(view, coming)
    elif view.puzzle is None and race.phase is Phase.OVER:
        parts = [f"{_title(race)}\n{coming}", Row([_rematch(race, _("New race"))])]
    elif view.puzzle is None:
        ready = heading(_("Get ready!"), is_large=True)
        parts = [f"{_title(race)}\n{ready}\n{coming}", Divider(), _who_is_in(view), Row([play])]
    else:
        top = [
            f"🏁 **{wording.round_title(race, race.round)}**",
            heading(puzzle_line(view.puzzle), is_large=True),
        ]
        if view.answer:
            ladder = marked_ladder(view.answer, view.puzzle.language)
            top.append(_("At par: {ladder}", ladder=ladder))
        rows = _progress_lines(view) if race.phase is Phase.ROUND else _standings_lines(view)
        parts = ["\n".join([*top, coming]), Divider(), "\n".join(rows)]
        if race.phase is not Phase.OVER:
            parts.append(Row([play]))
        elif not view.has_podium:
            parts.append(Row([_rematch(race, _("New race"))]))
    accents = {Phase.ROUND: GREEN, Phase.OVER: SLATE}
    return Reply(panels=[Panel(parts, accents.get(race.phase, GOLD))])


@in_public()
def podium(view: RaceView, with_picture: bool) -> Reply:
    """Drawing takes a few milliseconds, so call this in a thread."""
    race, standings = view.race, [each for each in view.standings if each.racer.points]
    racers_on = Counter(each.racer.points for each in standings)
    lines = [
        f"{wording.MEDALS.get(rank, f'`{rank}`')} {name(racer.name)} · "
        + amounts.short_points(racer.points)
        + (f" · {wording.total_time(race, racer)}" if racers_on[racer.points] > 1 else "")
        for rank, racer in standings[:ROWS_IN_THE_STANDINGS]
    ]
    lines += _others_line(len(view.standings) - len(lines))
    parts: list[Part] = [f"{_title(race)}\n{heading(wording.outcome(view, Markdown()))}"]
    if with_picture:
        best = [
            Place(rank, each.name, amounts.short_points(each.points))
            for rank, each in standings[:3]
        ]
        alt_text = _(
            "The podium. {places}", places=" ".join(f"{p.rank}: {p.name}, {p.score}." for p in best)
        )
        parts.append(Picture(draw_podium(best), "podium.png", alt_text))
    parts += ["\n".join(lines), Row([_rematch(race, _("Rematch"))])]
    return Reply(panels=[Panel(parts, GOLD)])


def is_podium(race: Race, message: discord.Message) -> bool:
    return REMATCH.of(race.id, race.rounds, race.seconds) in custom_ids_in(message.components)


def waiting(view: RaceView, user_id: int, links: list[Button]) -> Reply:
    """The private message that becomes a racer's board when the next round begins."""
    race, racer = view.race, view.racer(user_id)
    lines, buttons = [_title(race)], []
    if race.phase is Phase.OVER:
        lines.append(wording.what_comes_next(race, Markdown()))
    elif racer is None or racer.has_left:
        lines.append(_("You are not in this race."))
        buttons.append(Button(_("Join"), PLAY_RACE.of(race.id), style=PRIMARY))
    else:
        lines.append(_("**You are in.** This message becomes your board when the round starts."))
        if race.phase is not Phase.LOBBY:
            lines.append(wording.what_comes_next(race, Markdown()))
        elif race.starter_id == user_id:
            buttons.append(Button(_("Start"), START.of(race.id), style=SUCCESS))
        buttons += [*links, Button(_("Leave"), LEAVE_RACE.of(race.id))]
    return Reply(panels=[Panel(["\n".join(lines), Row(buttons)], GOLD)])


def already_on(race: Race) -> Reply:
    join = Button(_("Join"), PLAY_RACE.of(race.id), style=PRIMARY)
    return Reply(_("This channel already has a race. You can join it."), [join])


def _title(race: Race) -> str:
    return f"🏁 **{_('Race')}**\n-# {wording.shape(race)}"


def _lobby(view: RaceView, coming: str) -> list[Part]:
    race, starter = view.race, view.racer(view.race.starter_id)
    if starter:
        who = _(
            "Waiting for {starter} or a moderator to start the race.", starter=name(starter.name)
        )
        coming = f"{who} {coming}"
    buttons = [
        Button(_("Join"), JOIN.of(race.id), style=PRIMARY),
        Button(_("Start"), START.of(race.id), style=SUCCESS),
        Button(_("Cancel"), CANCEL.of(race.id)),
    ]
    title = heading(f"🏁 {_('Race')}", is_large=True)
    top = f"{title}\n**{wording.shape(race)}**\n{wording.how_it_works()}"
    return [top, Divider(), f"{_who_is_in(view)}\n-# {coming}", Row(buttons)]


def _who_is_in(view: RaceView) -> str:
    count = ngettext("{n} racer", "{n} racers", len(present := view.present))
    listed = [names([each.name for each in present], NAMES_IN_THE_LOBBY)] if present else []
    return " · ".join([f"**{count}**", *listed])


def _progress_lines(view: RaceView) -> list[str]:
    racers = wording.by_progress(view)
    lines = [
        f"{wording.mark(racer)} {name(racer.name)} · {_progress(racer)}"
        for racer in racers[:RACERS_ON_THE_CARD]
    ]
    return lines + _others_line(len(racers) - len(lines))


def _progress(racer: Racer) -> str:
    """Short enough for one line on a phone."""
    is_climbing = racer.status is Status.PLAYING
    return amounts.steps(racer.steps) if is_climbing else wording.progress(racer)


def _standings_lines(view: RaceView) -> list[str]:
    return table_lines(wording.standings_table(view, ROWS_IN_THE_STANDINGS, None, Markdown()))


def _others_line(count: int) -> list[str]:
    return ["-# + " + ngettext("{n} more", "{n} more", count)] if count > 0 else []


def _rematch(race: Race, label: str) -> Button:
    return Button(label, REMATCH.of(race.id, race.rounds, race.seconds), style=PRIMARY)
