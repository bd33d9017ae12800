"""The checks that ask Discord."""

import asyncio

from bot.chat.client import now
from bot.chat.connection.api import Application, intent_advice, look_up_application
from bot.config import Settings
from bot.errors import InputError
from bot.hosting.doctor.findings import Finding, Verdict, finding
from bot.hosting.doctor.web import check_activity, check_link
from bot.locales import _
from bot.runtime.checked_clock import CheckedClock


def examine_discord(settings: Settings) -> list[Finding]:
    clock = CheckedClock(now)
    try:
        application = asyncio.run(look_up_application(settings, clock))
    except (InputError, ConnectionError) as error:
        return [
            Finding(_("token"), Verdict.FAILED, str(error)),
            Finding(_("clock"), Verdict.SKIPPED, _("needs the token")),
            Finding(_("intent"), Verdict.SKIPPED, _("needs the token")),
            Finding(_("install link"), Verdict.SKIPPED, _("needs the token")),
            *_addresses(settings, policy_in_portal=None),
            finding(_("web board"), lambda: check_link(settings)),
            Finding(_("activity"), Verdict.SKIPPED, _("needs the token")),
        ]
    return [
        Finding(_("token"), Verdict.OK, _("accepted, for {name}", name=application.bot_name)),
        _clock(clock),
        _intent(settings, application),
        Finding(_("install link"), Verdict.OK, application.install_link),
        *_addresses(settings, application.privacy_url),
        finding(_("web board"), lambda: check_link(settings)),
        finding(_("activity"), lambda: check_activity(settings, application)),
    ]


def _clock(clock: CheckedClock) -> Finding:
    if problem := clock.problem():
        advice = _("Games, posts and deletions are paused until the clock is right. Turn on NTP.")
        return Finding(_("clock"), Verdict.FAILED, f"{problem}. {advice}")
    return Finding(_("clock"), Verdict.OK, _("agrees with Discord's"))


def _intent(settings: Settings, application: Application) -> Finding:
    if not settings.message_content:
        text = _("not needed, since WORDLADDER_MESSAGE_CONTENT is off")
        return Finding(_("intent"), Verdict.OK, text)
    if application.has_message_content:
        return Finding(_("intent"), Verdict.OK, _("Message Content is on"))
    return Finding(_("intent"), Verdict.FAILED, intent_advice(settings.prefix))


def _addresses(settings: Settings, policy_in_portal: str | None) -> list[Finding]:
    no_policy = _(
        "None is set, and Discord's terms require one. Publish docs/privacy.md, and put its "
        "address in the developer portal and in WORDLADDER_PRIVACY_URL."
    )
    no_support = _(
        "Discord's terms ask for a way to report problems. "
        "Give its address in WORDLADDER_SUPPORT_URL."
    )
    return [
        _address(_("privacy policy"), settings.privacy_url or policy_in_portal, no_policy),
        _address(_("support"), settings.support_url, no_support),
    ]


def _address(subject: str, url: object, advice: str) -> Finding:
    if url:
        return Finding(subject, Verdict.OK, str(url))
    return Finding(subject, Verdict.WARNING, advice)
