"""The answers to `ladder`, `neighbors` and `define`."""

import re
from asyncio import to_thread
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.chat.markup import (
    MESSAGE_LIMIT,
    code,
    defined,
    first_that_fits,
    headline,
    listed_word,
    marked_ladder,
    relative_time,
)
from bot.chat.reply import Button, Picture, Reply, paging
from bot.custom_ids import CustomId
from bot.engine.query import Query, with_options
from bot.engine.route_map import RouteMap
from bot.engine.solver import Obstacle
from bot.engine.words import ARROW
from bot.features.play.chat.buttons import buttons_for
from bot.features.play.rules.game import OpenPuzzle
from bot.features.play.service.modes import Modes
from bot.features.solver.rules import (
    MAX_AVOIDED,
    Definition,
    LadderPage,
    Neighbors,
    Question,
    TooManyAvoidedError,
)
from bot.features.solver.service import Spoilers
from bot.features.solver.wording import credit, why_no_meaning
from bot.locales import _, amounts, ngettext
from bot.render.route_map import draw_route_map, map_notes
from bot.render.style import can_draw
from bot.sources.languages import all_shown, shown, shown_in_capitals
from bot.wording.obstacles import why_no_ladder

SHOW_PAGE = CustomId("ladder:page", start=str, end=str, page=int)
SHOW_MAP = CustomId("ladder:map", start=str, end=str)
SHOW_LADDER = CustomId("ladder:show", start=str, end=str, asker=int)
SHOW_NEIGHBORS = CustomId("neighbors:show", word=str, asker=int)

# The options can outgrow a custom_id, so buttons read them back from this line of the message.
# Its label is one word in any language, and no other line has that form.
# Old messages keep their buttons, so every later release must still parse it.
_OPTIONS_LINE = re.compile(r"^[^\W\d_]+\s?: `([^`]+)`$", re.MULTILINE)


def query_from_message(message_text: str, start: str, end: str) -> Query:
    line = _OPTIONS_LINE.search(message_text)
    return with_options(start, end, line[1] if line else "")


def _options_lines(options: str) -> list[str]:
    return [_("Options: `{options}`", options=options)] if options else []


def ladder_message(answer: LadderPage | Obstacle) -> Reply:
    if isinstance(answer, Obstacle):
        return Reply(why_no_ladder(answer, listed_word))
    query, language = answer.query, answer.language
    pair = headline(query.start, query.end, language)
    head = [f"{pair} · {amounts.steps(len(answer.ladder) - 1)}"]
    head += _options_lines(query.options)
    position = _position(answer)
    extras = _everyday_lines(answer)
    if answer.ignored:
        ignored = ", ".join(map(code, answer.ignored))
        extras.append(_("Not in the word list anyway: {words}", words=ignored))
    linked = marked_ladder(answer.ladder, language, answer.rare)
    text = "\n".join([*head, linked, position, *extras])
    if len(text) > MESSAGE_LIMIT:
        unlinked = marked_ladder(answer.ladder, language)
        shorter = [
            [*head, unlinked, position, *extras],
            [*head, unlinked, position],
            [*head, position, ARROW.join(answer.ladder)],
        ]
        text = first_that_fits(*map("\n".join, shorter))
    buttons = paging(partial(SHOW_PAGE.of, query.start, query.end), answer.page, answer.count)
    if len(answer.ladder) > 1:
        buttons.append(Button(_("Map"), SHOW_MAP.of(query.start, query.end)))
    return Reply(text, buttons)


def _position(answer: LadderPage) -> str:
    if len(answer.ladder) == 1:
        return _("The start and the end are the same word.")
    if answer.count == 1:
        return _("The only shortest ladder.")
    return ngettext(
        "{page:,} of {n} shortest ladder.",
        "{page:,} of {n} shortest ladders.",
        answer.count,
        page=answer.page + 1,
    )


def _everyday_lines(answer: LadderPage) -> list[str]:
    if not answer.needs_rare_word:
        return []
    if not answer.everyday_ladder:
        return [_("There is no ladder that uses only everyday words.")]
    title = f"{_('**In everyday words**')} · {amounts.steps(len(answer.everyday_ladder) - 1)}"
    return ["", title, marked_ladder(answer.everyday_ladder, answer.language)]


async def map_message(
    route: RouteMap | Obstacle, draw: Callable[[Callable[[], bytes]], Awaitable[bytes]] | None
) -> Reply:
    """`draw` runs the drawing somewhere else. Without it, the map is given as text."""
    if isinstance(route, Obstacle):
        return Reply(why_no_ladder(route, listed_word))
    pair = headline(route.best[0], route.best[-1], route.language)
    lines = [f"{pair} · {amounts.shortest_ladders(route.count)}"]
    lines += _options_lines(route.options)
    if route.shown < route.count:
        lines.append(
            _(
                "Too many to draw: the best {shown:,} of {count:,}.",
                shown=route.shown,
                count=route.count,
            )
        )
    words = [word for layer in route.layers for word in layer]
    has_letters = await to_thread(can_draw, words)
    if draw is None or not has_letters:
        lines.append(_("I cannot show a picture here, so these are the words at each step:"))
        return Reply("\n".join([*lines, *_layer_lines(route)]))
    layers = "; ".join(", ".join(layer) for layer in route.layers)
    alt_text = _("Map of the shortest ladders, with the words at each step: {words}", words=layers)
    picture = Picture(
        await draw(partial(draw_route_map, route, map_notes(route))), "map.png", alt_text
    )
    return Reply("\n".join([*lines, marked_ladder(route.best, route.language)]), picture=picture)


def _layer_lines(route: RouteMap) -> list[str]:
    def label(word: str, best: str) -> str:
        return f"**{shown(word, route.language)}**" if word == best else shown(word, route.language)

    return [
        f"`{step}` " + ", ".join(label(word, best) for word in layer)
        for step, (layer, best) in enumerate(zip(route.layers, route.best, strict=True))
    ]


def neighbors_message(answer: Neighbors) -> Reply:
    language = answer.language
    word, total = shown_in_capitals(answer.word, language), len(answer.everyday) + len(answer.rare)
    if not total:
        return Reply(_("**{word}** has no neighbors.", word=word))
    lines = [
        ngettext("**{word}** has {n} neighbor", "**{word}** has {n} neighbors", total, word=word)
    ]
    if answer.everyday:
        lines.append(", ".join(all_shown(answer.everyday, language)))
    if not answer.rare:
        return Reply("\n".join(lines))
    linked, unlinked = (
        "\n".join([*lines, _("Rare: {words}", words=", ".join(words))])
        for words in ([defined(w, language) for w in answer.rare], all_shown(answer.rare, language))
    )
    return Reply(first_that_fits(linked, unlinked))


def definition_message(definition: Definition) -> Reply:
    word, language = definition.word, definition.language
    if definition.meaning:
        link = defined(word, language, _("More on Wiktionary"))
        headword = shown_in_capitals(word, language)
        return Reply(f"**{headword}** · {definition.meaning}\n-# {credit()} {link}")
    why = why_no_meaning(definition, listed_word)
    if definition.is_rude:
        return Reply(why)
    return Reply(f"{why}\n{defined(word, language, _('Look it up on Wiktionary'))}")


def held_back_message(question: Question, asker_id: int, spoilers: Spoilers) -> Reply:
    """Offers a button in place of an answer that a prefix command cannot give privately."""
    if spoilers.is_unchecked:
        lines = [_("I cannot check for spoilers just now, so only you may see the answer.")]
    else:
        lines = [_("That could spoil a puzzle that others are playing, so only you may see it.")]
        lines.append(
            "-# " + _("If you look, you can no longer hunt for that puzzle's other ladders.")
        )
    if isinstance(question, str):
        custom_id = SHOW_NEIGHBORS.of(question, asker_id)
    else:
        custom_id = SHOW_LADDER.of(question.start, question.end, asker_id)
        lines += _options_lines(question.options)
    return Reply("\n".join(lines), [Button(_("Show me"), custom_id)])


def spoiler_warning(spoiled: OpenPuzzle, modes: Modes) -> Reply:
    warning, play = modes[spoiled.mode].spoiler_warning(spoiled)
    when = relative_time(spoiled.closes_at)
    if spoiled.is_current:
        promise = _("I will answer once you have finished it, or when it closes {when}.", when=when)
    else:
        promise = _("I will answer when it closes {when}.", when=when)
    return Reply(f"{warning} {promise}", buttons_for([play] if play else []))


def with_end_of_hunt(answer: Reply) -> Reply:
    note = "-# " + _("Seeing this has ended your hunt for that puzzle's other ladders.")
    return replace(answer, text=first_that_fits(f"{answer.text}\n{note}", answer.text))


def too_many_avoided(error: TooManyAvoidedError) -> str:
    return _("I can avoid up to {most} words, not {count}.", most=MAX_AVOIDED, count=error.count)
