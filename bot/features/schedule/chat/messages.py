"""The answers to `schedule`. Public ones never show the words or the title."""

from collections.abc import Sequence
from datetime import date

import discord

from bot.chat.client import WordLadderBot
from bot.chat.markup import code, headline, name
from bot.chat.reply import Button, Reply, paging
from bot.chat.typed.dates import example_date
from bot.custom_ids import CustomId
from bot.engine.puzzles.difficulty import Difficulty
from bot.engine.puzzles.pool import Puzzle
from bot.errors import InputError, UnknownWordError
from bot.features.play.chat.wording import puzzle_line
from bot.features.play.rules.drawing import Plan
from bot.features.play.rules.errors import NoLadderError, PlayError
from bot.features.play.rules.game import LONGEST_TITLE
from bot.features.play.wording import difficulty_name, refusal
from bot.features.schedule.rules import DAYS_AHEAD, PAGE_SIZE, ScheduleError, ScheduleFault
from bot.features.schedule.service import ScheduleService
from bot.features.servers.chat.page import Section, SettingsPage
from bot.features.servers.service.settings import Overview
from bot.locales import _, ngettext, public_language
from bot.locales.dates import short_date

SHOW_PLANS = CustomId("schedule:list", page=int)


def added_message(day: date, puzzle: Puzzle, is_private: bool) -> Reply:
    facts = [puzzle_line(puzzle) if is_private else _("par {par}", par=puzzle.par)]
    if puzzle.difficulty is Difficulty.RARE_WORDS:
        facts.append(_("⚠️ Par needs rare words, so few players will reach it."))
    elif rating := difficulty_name(puzzle):
        facts.append(rating)
    lines = [_("**Scheduled** for {date}", date=_full_date(day)), " · ".join(facts)]
    return Reply("\n".join(lines), [] if is_private else [_show_me()])


def removed_message(day: date) -> Reply:
    return Reply(_("**Removed.** {date} will get a random puzzle.", date=_full_date(day)))


def list_offer() -> Reply:
    return Reply(_("Scheduled puzzles are secret, so only an admin may see them."), [_show_me()])


def list_message(plans: Sequence[tuple[date, Plan]], page: int) -> Reply:
    if not plans:
        return Reply(_("Nothing is scheduled. Use `/schedule add` to choose the words for a date."))
    pages = (len(plans) - 1) // PAGE_SIZE + 1
    page = min(page, pages - 1)
    lines = [_("**Scheduled puzzles**")]
    for day, plan in plans[page * PAGE_SIZE :][:PAGE_SIZE]:
        title = [name(plan.title, LONGEST_TITLE)] if plan.title else []
        lines.append(
            " · ".join([f"`{day}`", headline(plan.start, plan.end, public_language()), *title])
        )
    return Reply("\n".join(lines), paging(SHOW_PLANS.of, page, pages))


class ScheduleWarnings(Section):
    """Tells admins, on the settings page, of scheduled puzzles that will not be used."""

    def __init__(self, bot: WordLadderBot, page: SettingsPage, service: ScheduleService) -> None:
        super().__init__(bot, page)
        self._service = service

    async def notes(self, guild: discord.Guild, overview: Overview) -> list[str]:
        notes = [
            _(
                "⚠️ With this zone and hour, {date} is skipped, and so is its scheduled puzzle.",
                date=_full_date(day),
            )
            for day in await self._service.skipped(guild.id)
        ]
        if count := await self._service.count_unplayable(guild.id):
            notes.append(
                ngettext(
                    "⚠️ {n} scheduled puzzle has a word that is not in the list now.",
                    "⚠️ {n} scheduled puzzles have a word that is not in the list now.",
                    count,
                )
            )
        return notes


def secret_refusal(error: InputError) -> str:
    """Says why a pair was refused, without repeating any of it."""
    match error:
        case ScheduleError():
            return schedule_refusal(error)
        case PlayError():
            return refusal(error)
        case UnknownWordError():
            return _(
                "One of the two words is not in the word list. "
                "Use `/schedule add` to see which, in private."
            )
        case NoLadderError():
            return _("No ladder joins those words. Use `/schedule add` to see why, in private.")
    return _("I need a date, a first word and a last word. You can add a title after them.")


def still_in_view() -> str:
    return _("⚠️ Everyone can read your message. Please delete it, and use `/schedule add`.")


def schedule_refusal(error: ScheduleError) -> str:
    match error.fault:
        case ScheduleFault.BAD_DATE:
            return _("I could not read that date. Write it as {date}.", date=code(example_date()))
        case ScheduleFault.AMBIGUOUS_ORDER:
            return _(
                "That date can be read two ways, as either number may be the day. "
                "Name the month, as in {date}.",
                date=code(example_date()),
            )
        case ScheduleFault.AMBIGUOUS_MONTH:
            return _("That name can mean more than one month. Write the month in full.")
        case ScheduleFault.WRONG_WEEKDAY:
            return _("That date does not fall on that day of the week. Check the date and the day.")
        case ScheduleFault.TOO_LATE:
            return _("That date is over, or has its puzzle already. Choose a later one.")
        case ScheduleFault.TOO_FAR:
            return _("A date can be {days} days ahead at most.", days=DAYS_AHEAD)
        case ScheduleFault.TAKEN:
            return _(
                "That date already has a scheduled puzzle. Remove it first with `/schedule remove`."
            )
        case ScheduleFault.NOTHING_THERE:
            return _("Nothing is scheduled for that date.")
        case ScheduleFault.TITLE_TOO_LONG:
            return _("A title can have at most {most} characters.", most=LONGEST_TITLE)


def _full_date(day: date) -> str:
    return _("{date} {year}", date=short_date(day), year=day.year)


def _show_me() -> Button:
    return Button(_("Show me"), SHOW_PLANS.of(0))
