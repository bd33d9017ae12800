"""The wording of what the web board refuses."""

from http import HTTPStatus

from bot.engine.words import capitals
from bot.features.play.rules.errors import EmptyGuessError, NoLadderError, PlayError
from bot.features.play.wording import empty_guess, refusal
from bot.features.webboard.rules import AccessError, AccessFault
from bot.locales import _
from bot.web.exchange import Refusal, too_fast, unavailable
from bot.wording.obstacles import why_no_ladder


def access_refused(error: AccessError) -> Refusal:
    match error.fault:
        case AccessFault.TOO_FAST:
            return too_fast()
        case AccessFault.DISCORD_UNAVAILABLE:
            return unavailable(_("I cannot reach Discord just now."))
        case AccessFault.SESSION_OVER:
            status, message = HTTPStatus.UNAUTHORIZED, _("This link has expired.")
        case AccessFault.NO_SUCH_GAME:
            status, message = HTTPStatus.NOT_FOUND, _("This link does not open that game.")
        case AccessFault.NO_DAILY:
            status, message = HTTPStatus.CONFLICT, _("That works only in a server that I am in.")
        case AccessFault.NOT_A_MEMBER:
            status, message = HTTPStatus.CONFLICT, _("You are no longer in that server.")
        case AccessFault.NOT_FINISHED:
            status, message = HTTPStatus.CONFLICT, _("Finish the puzzle to see the map.")
        case AccessFault.NO_MAP:
            status = HTTPStatus.CONFLICT
            message = _(
                "There is no map, because every ladder at par uses a word that is now blocked."
            )
        case AccessFault.SIGN_IN_REFUSED:
            status, message = HTTPStatus.FORBIDDEN, _("Discord did not confirm who you are.")
        case AccessFault.TOO_MANY_SOCKETS:
            status = HTTPStatus.TOO_MANY_REQUESTS
            message = _("You have too many boards open. Close one, and this one will connect.")
        case AccessFault.CANNOT_POST:
            status, message = HTTPStatus.CONFLICT, _("I could not post in that channel.")
    return Refusal(status, error.fault.name.lower(), message)


def play_refused(error: PlayError) -> Refusal:
    """Chat's wording holds here too, without the marks around its commands."""
    return Refusal(HTTPStatus.CONFLICT, error.fault.name.lower(), refusal(error).replace("`", ""))


def no_word(error: EmptyGuessError) -> Refusal:
    return Refusal(HTTPStatus.BAD_REQUEST, "no_word", empty_guess(error))


def no_ladder(error: NoLadderError) -> Refusal:
    return Refusal(HTTPStatus.CONFLICT, "no_ladder", why_no_ladder(error.obstacle, capitals))
