"""A page on another origin that frames the board, as Discord does."""

from pathlib import Path

from tests.features.webboard.rig import Player

# The SDK hears only Discord's origins and this one. The browser is handed the page, so nothing
# listens on the port.
PARENT_URL = "http://localhost:3333/"
SCRIPT = Path(__file__).with_name("parent.js").read_text()


async def open_activity(context, host, instance_id, authorize):
    """`authorize` returns the code that Discord would give, or None if the player declines."""
    address = f"{host.origin}/?frame_id=f&instance_id={instance_id}&platform=mobile"
    html = f"""<!doctype html><meta name="viewport" content="width=device-width">
        <body style="margin: 0">
        <iframe src="{address}" style="display: block; border: 0; width: 100vw; height: 100vh">
        </iframe><script>{SCRIPT}</script>"""
    # Chromium takes a page that it was handed for a public one, which must ask to reach loopback.
    await context.grant_permissions(["local-network-access"])
    page = await context.new_page()
    await page.route(PARENT_URL, lambda route: route.fulfill(body=html, content_type="text/html"))
    await page.expose_function("authorize", authorize)
    await page.goto(PARENT_URL)
    return Player(page, page.frames[1])


async def set_layout(player, mode):
    event = {"cmd": "DISPATCH", "evt": "ACTIVITY_LAYOUT_MODE_UPDATE", "nonce": None}
    await player.page.wait_for_function("commands.includes('SUBSCRIBE')")
    await player.page.evaluate("event => tell(event)", {**event, "data": {"layout_mode": mode}})
