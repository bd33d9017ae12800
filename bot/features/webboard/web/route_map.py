"""The map of the ladders at par, as the page gets it."""

from itertools import chain

from bot.features.hunts.rules import Hunt
from bot.features.hunts.wording import bonus_line, progress
from bot.features.play.rules.view import Markup
from bot.features.play.view.meanings import meaning_lines
from bot.features.webboard.web import wording
from bot.locales import _, ngettext


def map_view(hunt: Hunt, markup: Markup) -> dict[str, object]:
    """Meanings are read from disk, so call this in a thread."""
    assert hunt.map
    shown, count = hunt.map.shown, hunt.map.count
    if hunt.is_on:
        title = progress(hunt)
    elif shown < count:
        title = _("{shown:,} of the {count:,} ladders at par", shown=shown, count=count)
    else:
        title = ngettext("The only ladder at par", "All {n} ladders at par", count)
    return {
        "title": title,
        "layers": hunt.map.layers,
        "spellings": wording.spellings(chain(*hunt.map.layers), hunt.map.language),
        "steps": [sorted(steps) for steps in hunt.map.steps],
        "traffic": {" ".join(step): round(share, 3) for step, share in hunt.map.traffic.items()},
        "meanings": meaning_lines(chain(*hunt.map.layers), hunt.map.language, hunt.blocked, markup),
        "found": hunt.found if hunt.is_on or len(hunt.found) > 1 else (),
        "can_hunt": hunt.is_on,
        "bonus_line": bonus_line(hunt.goal, hunt.bonus),
        "result_game": hunt.result_game_id,
    }
