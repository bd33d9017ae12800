"""What the bot says in a relay, and its reactions."""

from collections.abc import Sequence

from bot.chat.markup import heading, headline, listed_word, name
from bot.chat.reply import DANGER, GOLD, Button, Divider, Panel, Part, Picture, Reply, Row
from bot.custom_ids import CustomId
from bot.engine.words import MASK
from bot.features.relay.chat.picture import draw_run
from bot.features.relay.rules.relay import News, Relay, Verdict
from bot.features.relay.service.news import Run
from bot.features.relay.service.relays import Outcome
from bot.features.relay.store.players import Leader
from bot.locales import N_, _, in_public, ngettext
from bot.render.style import can_draw
from bot.sources.languages import shown_in_capitals

NEW_RUN = CustomId("relay:new-run", run=int)
REALLY_NEW_RUN = CustomId("relay:really-new-run", run=int)
KEEP_RUN = CustomId("relay:keep")

REACTIONS = {
    Verdict.STEP: "✅",
    Verdict.TARGET: "🎯",
    Verdict.NO_CLOSER: "🟡",
    Verdict.SAME_PLAYER: "✋",
    Verdict.SITTING_OUT: "🪑",
    Verdict.TOO_LATE: "🐢",
    Verdict.NOT_ONE_STEP: "❌",
    Verdict.NOT_A_WORD: "❓",
    Verdict.RUDE: "🙊",
    Verdict.USED: "🔁",
    Verdict.DEAD_END: "🚧",
}
_RULES = {
    Verdict.NO_CLOSER: N_(
        "That word counts, but it is no closer to the target. "
        "You sit out until the next target, or until nobody has played for an hour."
    ),
    Verdict.SAME_PLAYER: N_("You cannot take two turns in a row. Wait for someone else to play."),
    Verdict.SITTING_OUT: N_(
        "You are sitting out until the next target, or until nobody has played for an hour."
    ),
    Verdict.TOO_LATE: N_("Someone else was quicker."),
    Verdict.NOT_ONE_STEP: N_("A turn changes exactly one letter."),
    Verdict.NOT_A_WORD: N_("That is not in the word list."),
    Verdict.RUDE: N_("The relay does not allow words that can be rude."),
    Verdict.USED: N_("That word has already been played for this target. Try another."),
    Verdict.DEAD_END: N_("The target cannot be reached from that word."),
}
_HEADLINES = {
    News.BACK: N_("I was offline, and may have missed some words. Continue from here."),
    News.NEW_RUN: N_(
        "**A new run begins.** Take turns to change one letter, and reach the target."
    ),
    News.OPENED: N_(
        "**The relay goes on here.** Take turns to change one letter, and reach the target."
    ),
    News.NEW_PAIR: N_("The server's words have changed, so here is a new target."),
    News.TARGET: N_("🎯 **Target reached!** Here is the next."),
    News.RECORD: N_("🏆 **That is a new record for this server!**"),
    News.FEW_STEPS: N_("⚠️ **Only a few steps left.**"),
}


@in_public()
def statement(relay: Relay) -> Reply:
    lines = [_(text) for news, text in _HEADLINES.items() if news in relay.news]
    return Reply("\n".join([*lines, heading(_pair_line(relay)), f"-# {_tally(relay)}"]))


@in_public()
def answer_to_turn(outcome: Outcome, player_name: str | None = None) -> Reply:
    """Says in words what a reaction would. A command's answer also says who played what."""
    verdict, relay, parts = outcome.verdict, outcome.relay, []
    if player_name and verdict.is_accepted:
        parts.append(f"{name(player_name)}: {listed_word(outcome.word, relay.language)}")
    if verdict in _RULES:
        parts.append(_(_RULES[verdict]))
    pair = headline(relay.word, relay.target, relay.language)
    said = " ".join([REACTIONS[verdict], *parts])
    return Reply(f"{said}\n{pair} · {_steps_left(relay)}")


@in_public()
def overview(relay: Relay, leaders: Sequence[Leader]) -> Reply:
    place = _("**Relay** in {channel}", channel=f"<#{relay.channel_id}>")
    how = _("Type a word there that changes one letter. You cannot take two turns in a row.")
    top = [place, heading(_pair_line(relay), is_large=True), _tally(relay), f"-# {how}"]
    parts: list[Part] = ["\n".join(top)]
    if leaders:
        parts += [Divider(), "\n".join([_("**Top players**"), *_leader_lines(leaders)])]
    parts.append(Row([Button(_("New run"), NEW_RUN.of(relay.run))]))
    return Reply(panels=[Panel(parts, GOLD)])


def new_run_question(run: int) -> Reply:
    yes = Button(_("Yes, end it"), REALLY_NEW_RUN.of(run), style=DANGER)
    question = _("End this run for everyone, and begin another? The record stays.")
    return Reply(question, [yes, Button(_("Keep playing"), KEEP_RUN.of())])


@in_public()
def summary_title(run: int) -> str:
    return "🏁 " + _("**Run {number} is over**", number=run)


@in_public()
def summary(relay: Relay, run: Run, with_picture: bool) -> Reply:
    """Drawing takes a while, so call this in a thread."""
    facts = [_targets(run.targets), _words(run.words), _record(relay.record)]
    lines = [summary_title(run.number), " · ".join(facts), *_leader_lines(run.leaders)]
    words = [step.word for step in run.steps]
    if not (with_picture and words and can_draw(word for word in words if MASK not in word)):
        return Reply("\n".join(lines))
    faces = [(shown_in_capitals(word, relay.language), is_target) for word, is_target in run.steps]
    alt_text = _("The whole climb: {words}", words=", ".join(words))
    return Reply("\n".join(lines), picture=Picture(draw_run(faces), "relay.png", alt_text))


def _pair_line(relay: Relay) -> str:
    """Par is that of the whole way to this target, so it is shown only before the first step."""
    pair = headline(relay.word, relay.target, relay.language)
    return f"{pair} · {_('par {par}', par=relay.par)}" if len(relay.leg) == 1 else pair


def _tally(relay: Relay) -> str:
    best = max(relay.record, relay.targets)
    return " · ".join([_steps_left(relay), _targets(relay.targets), _record(best)])


def _steps_left(relay: Relay) -> str:
    return ngettext("{n} step left", "{n} steps left", relay.steps_left)


def _targets(count: int) -> str:
    return ngettext("{n} target", "{n} targets", count)


def _words(count: int) -> str:
    return ngettext("{n} word", "{n} words", count)


def _record(targets: int) -> str:
    return _("record {targets:,}", targets=targets)


def _leader_lines(leaders: Sequence[Leader]) -> list[str]:
    counts = [each.words for each in leaders]
    return [
        f"`{1 + counts.index(each.words)}` {name(each.name)} · {_words(each.words)}"
        for each in leaders
    ]
