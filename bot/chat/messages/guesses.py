"""Asking for a guess, and saying what was wrong with one."""

import re

import discord

from bot.chat.markup import name
from bot.chat.messages.buttons import open_game
from bot.chat.messages.reply import Reply
from bot.chat.messages.wording import game_name, verdict
from bot.core.game import MAX_STEPS, Fault, Game, Mistake, Status
from bot.core.phrases import counted
from bot.engine.words import ARROW, capitals, differences
from bot.services.boards import Board

GUESS_MODAL = re.compile(r"game:words:(?P<game>\d+)")
LONGEST_GUESS = 1000


def guess_modal(game: Game) -> discord.ui.Modal:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="words",
        style=discord.TextStyle.paragraph,
        placeholder="One word, or the rest of the ladder",
        max_length=LONGEST_GUESS,
    )
    title = capitals(f"{game.puzzle.start}{ARROW}{game.puzzle.end}")
    question = f"What comes after {capitals(game.ladder[-1])}?"
    modal = discord.ui.Modal(title=title, custom_id=f"game:words:{game.id}")
    modal.add_item(discord.ui.Label(text=question, component=box))
    modal.stop()  # The router answers it, so discord.py need not remember it.
    return modal


def wordless_receipt(board: Board, player_name: str, was_deleted: bool) -> Reply:
    """The public answer to a guess by prefix. It holds no word of the ladder."""
    game, turn = board.game, board.turn
    lines = [f"{game_name(game)} · {name(player_name)}"]
    if turn is None:
        lines.append("That game is over already.")
    elif game.status is Status.SOLVED:
        lines.append(verdict(game))
    else:
        if mistake := turn.mistake:
            lines.append(f"⚠️ Word {mistake.position} {fault_in(mistake, 'the one before')}.")
        lines.append(f"{counted(game.steps, 'step')} so far.")
    if not was_deleted:
        lines.append("Everyone can read your message. Please delete it, and use `/guess`.")
    return Reply("\n".join(lines), [open_game(game.id)])


def fault_in(mistake: Mistake, previous: str) -> str:
    match mistake.fault:
        case Fault.WRONG_LENGTH:
            return f"has {counted(len(mistake.word), 'letter')}, not {len(mistake.previous)}"
        case Fault.NOT_A_WORD:
            return "is not in the word list"
        case Fault.ALREADY_PLAYED:
            return "is in your ladder already. Undo takes you back"
        case Fault.NOT_ONE_STEP:
            changed = differences(mistake.previous, mistake.word)
            return f"changes {changed} letters of {previous}, and a step changes one"
        case Fault.TOO_MANY_STEPS:
            return f"would be step {MAX_STEPS + 1}, and {MAX_STEPS} is the most. Undo some"
