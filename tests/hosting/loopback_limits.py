"""A channel's rate limits. Discord does not publish them, so these are the reported figures."""

import re
import time
from dataclasses import dataclass

REQUESTS, SECONDS = 5, 5
_BUCKETS = {"sends": r"POST channels/(\d+)/messages", "edits": r"PATCH channels/(\d+)/messages/\d+"}


@dataclass
class _Window:
    ends_at: float
    used: int = 0


class ChannelLimits:
    """Each channel has one bucket for sends and one for edits. A first request opens its window."""

    def __init__(self):
        self._windows = {}

    def take(self, line):
        """Counts a request. Returns its headers, and the seconds to wait if it is refused."""
        for bucket, pattern in _BUCKETS.items():
            if found := re.fullmatch(pattern, line):
                return self._take(bucket, found[1])
        return {}, None

    def _take(self, bucket, channel_id):
        now, window = time.monotonic(), self._windows.get((bucket, channel_id))
        if window is None or window.ends_at <= now:
            window = self._windows[bucket, channel_id] = _Window(now + SECONDS)
        window.used += 1
        left = window.ends_at - now
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(REQUESTS),
            "X-RateLimit-Remaining": str(max(0, REQUESTS - window.used)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
        }
        if window.used > REQUESTS:
            return {**headers, "X-RateLimit-Scope": "user"}, left
        return headers, None
