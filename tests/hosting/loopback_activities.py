"""The loopback server's part in Activities: OAuth2, instances and the Entry Point command."""

import itertools

from aiohttp import web

from tests.hosting import payloads
from tests.hosting.payloads import APPLICATION_ID, CHANNEL_ID, GUILD_ID

CLIENT_SECRET = "loopback-client-secret"
ENTRY_POINT_COMMAND = {
    **{"id": "9", "application_id": str(APPLICATION_ID), "version": "1"},
    **{"type": 4, "name": "launch", "description": "Launch an activity", "handler": 2},
}


class Activities:
    def __init__(self):
        self.are_on = False
        self.is_verified = False
        self.may_launch = True
        self.instances = {}
        self._codes, self._users, self._numbers = {}, {}, itertools.count(1)

    def commands(self):
        return [ENTRY_POINT_COMMAND] if self.are_on else []

    def start(self, *user_ids, guild_id=GUILD_ID):
        """Returns the ID of a new instance, with these users in it."""
        instance_id = f"i-{next(self._numbers)}-gc-{guild_id}-{CHANNEL_ID}"
        location = {"channel_id": str(CHANNEL_ID), "guild_id": guild_id and str(guild_id)}
        self.instances[instance_id] = {"location": location, "users": [*map(str, user_ids)]}
        return instance_id

    def authorize(self, user_id):
        """Returns a code, which can be exchanged once."""
        self._codes[code := f"code{next(self._numbers)}"] = user_id
        return code

    async def oauth(self, request):
        """Answers a request of OAuth2's, and returns None for any other."""
        user_id = self._users.get(request.headers.get("Authorization"))
        if not (user_id or request.path.endswith("/oauth2/token")):
            return None
        if not request.headers.get("User-Agent", "").startswith("DiscordBot ("):
            return web.json_response({"code": 40333}, status=403)
        if user_id:
            return web.json_response(payloads.user(user_id))
        return self._exchange(await request.post())

    def _exchange(self, form):
        if (form["client_id"], form["client_secret"]) != (str(APPLICATION_ID), CLIENT_SECRET):
            return web.json_response({"error": "invalid_client"}, status=401)
        token = f"access{next(self._numbers)}"
        if form["grant_type"] == "authorization_code":
            if form["code"] not in self._codes:
                return web.json_response({"error": "invalid_grant"}, status=400)
            self._users[f"Bearer {token}"] = self._codes.pop(form["code"])
        return web.json_response({"access_token": token, "token_type": "Bearer"})
