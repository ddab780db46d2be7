"""Limits on how often something may happen."""

import ipaddress
import time
from collections import Counter
from dataclasses import KW_ONLY, dataclass
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from quiz.common.db import writing
from quiz.common.models import Tally
from quiz.common.prepared import prepared


@prepared
def _tally(digest: str) -> QuerySet[Tally, tuple[int, datetime]]:
    return Tally.objects.filter(digest=digest).values_list("count", "expires")


@dataclass(frozen=True)
class Throttle:
    """At most `limit` hits for each key, in a window of `seconds` from the first.

    Every process shares the counts through the database, where keys are only keyed hashes. A
    whole school shares one address, so pair an address with something else, or give it a limit
    that a school cannot reach.
    """

    name: str
    _: KW_ONLY
    limit: int
    seconds: int

    def blocked(self, *key: object) -> bool:
        now = timezone.now()
        return any(hits >= self.limit and ends > now for hits, ends in _tally(self._digest(key)))

    @writing()
    def hit(self, *key: object) -> None:
        digest, now = self._digest(key), timezone.now()
        tally = Tally.objects.filter(digest=digest)
        if not tally.filter(expires__gt=now).update(count=F("count") + 1):
            tally.filter(expires__lte=now).delete()
            fresh = Tally(digest=digest, count=0, expires=now + timedelta(seconds=self.seconds))
            Tally.objects.bulk_create([fresh], ignore_conflicts=True)
            tally.update(count=F("count") + 1)

    @writing()
    def clear(self, *key: object) -> None:
        Tally.objects.filter(digest=self._digest(key)).delete()

    def _digest(self, key: tuple[object, ...]) -> str:
        parts = ascii([str(part) for part in key])
        return salted_hmac(f"throttle:{self.name}", parts, algorithm="sha256").hexdigest()


class Floodgate:
    """A rough limit for each address, kept in one process's memory so that it costs no query.

    This computer is exempt: a proxy that does not pass addresses on makes everyone come from it.
    """

    def __init__(self, *, limit: int, seconds: int) -> None:
        self._limit, self._seconds = limit, seconds
        self._counts: Counter[str] = Counter()
        self._ends = 0.0

    def admits(self, sender: str) -> bool:
        if (now := time.monotonic()) >= self._ends:
            self._counts, self._ends = Counter(), now + self._seconds
        self._counts[sender] += 1
        return self._counts[sender] <= self._limit or sender in ("127.0.0.1", "::/64")


def address(request: HttpRequest) -> str:
    """Return where a request came from, for use in a throttle's key and nowhere else."""
    sender = request.META.get("REMOTE_ADDR", "")
    try:
        ip = ipaddress.IPv6Address(sender)
    except ValueError:
        return sender
    # One IPv6 subscriber holds a whole /64.
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
