"""The answers to `ladder` and `neighbors`."""

import re

from bot.chat.markup import code, defined, first_that_fits, headline, listed_word, marked_ladder
from bot.chat.messages.buttons import paging
from bot.chat.messages.reply import Button, Picture, Reply
from bot.core.answers import LadderPage, Neighbors, NoLadder
from bot.core.phrases import counted
from bot.engine.query import Query, with_options
from bot.engine.route_map import RouteMap
from bot.engine.words import ARROW, capitals
from bot.render.route_map import draw_route_map
from bot.render.style import can_draw
from bot.wording.obstacles import why_no_ladder

PAGE_BUTTON = re.compile(r"ladder:page:(?P<start>[^:]+):(?P<end>[^:]+):(?P<page>\d+)")
MAP_BUTTON = re.compile(r"ladder:map:(?P<start>[^:]+):(?P<end>[^:]+)")
SHOW_LADDER_BUTTON = re.compile(r"ladder:show:(?P<start>[^:]+):(?P<end>[^:]+):(?P<asker>\d+)")
SHOW_NEIGHBORS_BUTTON = re.compile(r"neighbors:show:(?P<word>[^:]+):(?P<asker>\d+)")

# The options can outgrow a custom_id, so buttons read them back from this line of the message.
_OPTIONS_LINE = re.compile(r"^Options: `(.+)`$", re.MULTILINE)


def query_behind(message_text: str, start: str, end: str) -> Query:
    line = _OPTIONS_LINE.search(message_text)
    return with_options(start, end, line[1] if line else "")


def ladder_message(answer: LadderPage | NoLadder) -> Reply:
    if isinstance(answer, NoLadder):
        return Reply(why_no_ladder(answer.reason, listed_word))
    query = answer.query
    head = [f"{headline(query.start, query.end)} · {counted(len(answer.ladder) - 1, 'step')}"]
    head += _options_lines(query.options)
    position = _position(answer)
    unlinked = marked_ladder(answer.ladder)
    linked = marked_ladder(answer.ladder, answer.rare) if answer.rare else unlinked
    extras = _everyday_lines(answer)
    if answer.ignored:
        extras.append(f"Not in the word list anyway: {', '.join(map(code, answer.ignored))}")
    versions = [
        [*head, linked, position, *extras],
        [*head, unlinked, position, *extras],
        [*head, unlinked, position],
        [*head, position, ARROW.join(answer.ladder)],
    ]
    return Reply(first_that_fits(*map("\n".join, versions)), _buttons(answer))


def held_back_message(question: Query | str, asker_id: int) -> Reply:
    """Stands in for a private answer to a prefix command."""
    lines = ["That touches an open puzzle, so the answer is for your eyes only."]
    if isinstance(question, str):
        custom_id = f"neighbors:show:{question}:{asker_id}"
    else:
        custom_id = f"ladder:show:{question.start}:{question.end}:{asker_id}"
        lines += _options_lines(question.options)
    return Reply("\n".join(lines), [Button("Show me", custom_id)])


def _options_lines(options: str) -> list[str]:
    return [f"Options: `{options}`"] if options else []


def _position(answer: LadderPage) -> str:
    if len(answer.ladder) == 1:
        return "You are already there."
    if answer.count == 1:
        return "The only shortest ladder."
    return f"{answer.page + 1:,} of {counted(answer.count, 'shortest ladder')}."


def _everyday_lines(answer: LadderPage) -> list[str]:
    if not answer.needs_rare_word:
        return []
    if not answer.everyday_ladder:
        return ["There is no ladder in everyday words alone."]
    steps = counted(len(answer.everyday_ladder) - 1, "step")
    return ["", f"**In everyday words** · {steps}", marked_ladder(answer.everyday_ladder)]


def _buttons(answer: LadderPage) -> list[Button]:
    ends = f"{answer.query.start}:{answer.query.end}"
    return [
        *paging(f"ladder:page:{ends}", answer.page, answer.count),
        *([Button("Map", f"ladder:map:{ends}")] if len(answer.ladder) > 1 else []),
    ]


def map_message(route: RouteMap | NoLadder, with_picture: bool) -> Reply:
    """Drawing takes some milliseconds, so call this in a thread."""
    if isinstance(route, NoLadder):
        return Reply(why_no_ladder(route.reason, listed_word))
    start, end = route.best[0], route.best[-1]
    lines = [f"{headline(start, end)} · {counted(route.count, 'shortest ladder')}"]
    lines += _options_lines(route.options)
    if route.shown < route.count:
        lines.append(f"Too many to draw: the best {route.shown:,} of {route.count:,}.")
    if not (with_picture and can_draw(word for layer in route.layers for word in layer)):
        lines.append("I cannot show a picture here, so these are the words at each step:")
        return Reply("\n".join([*lines, *_layer_lines(route)]))
    layers = "; ".join(", ".join(layer) for layer in route.layers)
    alt_text = f"Map of the shortest ladders, with the words at each step: {layers}"
    picture = Picture(draw_route_map(route), "map.png", alt_text)
    return Reply("\n".join([*lines, marked_ladder(route.best)]), picture=picture)


def _layer_lines(route: RouteMap) -> list[str]:
    return [
        f"`{step}` " + ", ".join(f"**{word}**" if word == best else word for word in layer)
        for step, (layer, best) in enumerate(zip(route.layers, route.best, strict=True))
    ]


def neighbors_message(answer: Neighbors) -> Reply:
    total = len(answer.everyday) + len(answer.rare)
    title = f"**{capitals(answer.word)}** has"
    if not total:
        return Reply(f"{title} no neighbors.")
    lines = [f"{title} {counted(total, 'neighbor')}", ", ".join(answer.everyday)]
    versions = [
        [*lines, f"Rare: {', '.join(words)}" if words else ""]
        for words in ([*map(defined, answer.rare)], answer.rare)
    ]
    return Reply(first_that_fits(*("\n".join(filter(None, version)) for version in versions)))
