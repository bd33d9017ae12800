"""The page's own words. It fills in each `{name}` itself."""

from bot.locales import _


def page_texts() -> dict[str, str]:
    return {**_playing(), **_lesson(), **_finish(), **_home(), **_signing_in(), **_trouble()}


def _playing() -> dict[str, str]:
    return {
        "par": _("par {par}", par="{par}"),
        "ladder": _("Your ladder"),
        "start": _("Start: {word}", word="{word}"),
        "target": _("Target: {word}", word="{word}"),
        "current": _("Your word: {word}", word="{word}"),
        "tile": _("Letter {place}: {letter}", place="{place}", letter="{letter}"),
        "hinted_tile": _("Letter {place}: {letter}, hinted", place="{place}", letter="{letter}"),
        "keyboard": _("Keyboard"),
        "enter": _("Enter"),
        "backspace": _("Backspace"),
        "undo": _("Undo"),
        "go_back_question": _("Go back to {word}?", word="{word}"),
        "go_back_cost": _("That takes back {words}. Each word counts as an undo.", words="{words}"),
        "go_back": _("Go back"),
        "hint": _("Hint"),
        "give_up": _("Give up"),
        "give_up_question": _("Give up?"),
        "really_give_up": _("Yes, give up"),
        "keep_playing": _("Keep playing"),
        "pick_tile": _("Tap the letter to change."),
        "pick_tile_or_type": _("Type the next word, or pick the letter to change."),
        "pick_letter": _("Now pick its new letter."),
        "finish_typing": _("Finish the word and press Enter, or tap a tile."),
        "enter_or_type_on": _("Press Enter to play {word}, or keep typing.", word="{word}"),
        "getting_hint": _("Getting a hint…"),
        "giving_up": _("Giving up…"),
        "last_hour": _("There is a new daily. This one counts until {time}.", time="{time}"),
        "too_short": _("That is not enough letters."),
        "too_long": _("The word is full. Press Enter to play it."),
        "wrong_length": _("{word} is the wrong length for this puzzle.", word="{word}"),
        "same_letter": _("That letter is there already. Pick another."),
        "played": _("You are on {word}. Steps: {steps}.", word="{word}", steps="{steps}"),
        "taken_back": _("I also took back {words}.", words="{words}"),
        "not_played": _("I did not play {words}.", words="{words}"),
        "moved_elsewhere": _("Your game changed somewhere else."),
        "others": _("Others on this puzzle"),
        "nobody_else": _("Nobody else is on this puzzle yet."),
    }


def _lesson() -> dict[str, str]:
    return {
        "how_to_play": _("How to play"),
        "lesson_rule": _(
            "Reach the target by changing one letter at a time. Each step must be a real word."
        ),
        "lesson_from": _("cold"),
        "lesson_to": _("cord"),
        "lesson_tile": _("Tap a tile"),
        "lesson_key": _("Tap a letter"),
        "lesson_word": _("Get a word"),
        "lesson_par": _("Par is the fewest steps possible."),
        "lesson_match": _("A green tile matches the target. The changed letter is underlined."),
        "lesson_back": _("Tap an earlier word to go back to it."),
        "lesson_keys": _("With a keyboard, type a whole word and press Enter."),
        "lesson_done": _("Start climbing"),
    }


def _finish() -> dict[str, str]:
    return {
        "review": _("Your climb"),
        "closer": _("closer"),
        "level": _("no closer"),
        "further": _("further"),
        "best": _("At par: {ladder}", ladder="{ladder}"),
        "own_route": _("Your words are highlighted."),
        "traffic": _("The thicker a line, the more players took it."),
        "tap_for_meaning": _("Tap an underlined word for its meaning."),
        "own_pair": _("Your own pair"),
        "first_word": _("First word"),
        "last_word": _("Last word"),
        "play_pair": _("Play"),
        "cancel": _("Cancel"),
        "face_down": _("hidden"),
        "hunt_rule": _("Solve it by another route to reveal more words. This earns no points."),
        "hunt": _("Hunt for more"),
        "show_all": _("Show all"),
        "show_all_question": _("Show every ladder?"),
        "show_all_cost": _("That ends your hunt. Your result stays as it is."),
        "keep_hunting": _("Keep hunting"),
        "leave_hunt": _("Hunt later"),
        "map": _("Map"),
        "own_words": _("Your words on the map: {words}", words="{words}"),
        "drawing_map": _("Drawing the map…"),
        "shared": _("Shared"),
        "wide_map": _("Scroll sideways for the rest."),
        "map_step": _("Step {step}: {words}", step="{step}", words="{words}"),
        "next_puzzle": _("to the next puzzle"),
        "play_next": _("Play next"),
        "share": _("Share"),
        "copy": _("Copy"),
        "posted": _("Shared with the server."),
        "copied": _("Copied. Paste it anywhere."),
        "copy_by_hand": _("Copy your result"),
        "close": _("Close"),
    }


def _home() -> dict[str, str]:
    return {
        "menu": _("Menu"),
        "today": _("Today's puzzles"),
        "open_games": _("Your open games"),
        "rejoin": _("You are in it now"),
        "your_server": _("This server"),
        "server": _("Server"),
        "stats": _("Your stats"),
        "stats_detail": _("Your streak, and your steps against par"),
        "calendar": _("Past dailies"),
        "calendar_detail": _("Play any of them"),
        "no_dailies": _("This server has had no daily yet."),
        "leaderboard": _("Leaderboard"),
        "leaderboard_detail": _("Who leads here"),
        "period": _("Period"),
        "previous": _("Previous"),
        "next": _("Next"),
        "practice": _("Practice"),
        "choose_shape": _("Choose length and par"),
        "choose_shape_detail": _("It does not change your rating"),
        "length": _("Letters"),
        "par_label": _("Par"),
        "any": _("Any"),
    }


def _signing_in() -> dict[str, str]:
    name = "{name}"
    return {
        "whose_board": _("This board belongs to {name}.", name=name),
        "stays_signed_in": _("If that is you, this browser will stay signed in."),
        "replaces": _("This browser is signed in as {name}. Continuing signs them out.", name=name),
        "continue_as": _("Continue as {name}", name=name),
        "stay_as": _("Stay as {name}", name=name),
        "not_me": _("That is not me"),
        "signed_in_as": _("Signed in as {name}", name=name),
        "sign_out": _("Sign out"),
        "sign_out_everywhere": _("Sign out everywhere"),
        "sign_out_question": _("Sign out of this browser?"),
        "sign_out_everywhere_question": _("Sign out of every browser, and cancel all your links?"),
        "sign_out_cost": _("Your games are saved. To come back, press Open board in Discord."),
    }


def _trouble() -> dict[str, str]:
    return {
        "offline": _("No connection. Keep playing: I will send your moves when it is back."),
        "held": _("Keep playing: I will send your moves when I can."),
        "unreachable": _("I cannot reach the bot. Please try again."),
        "your_turn_soon": _("It will be your turn soon…"),
        "waiting": _("I cannot reach the bot. Still trying…"),
        "no_network": _("You are offline. Your moves are kept, and I will send them when I can."),
        "reconnecting": _("Reconnecting…"),
        "try_again": _("Try again"),
        "no_link": _("This board opens from Discord."),
        "cut_link": _("Part of this link is missing."),
        "get_link": _(
            "In Discord, use /daily or /practice, and press Open board. Your games are saved."
        ),
        "signed_out": _("Your sign-in has ended."),
        "no_activity": _("The board could not start."),
        "relaunch": _("Close it and press Play again, or use /daily to play in chat."),
    }
