import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_AFTER = 3.0


def _with_fallback(name: str) -> Callable[..., Any]:
    def method(self: "FallbackRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= FallbackRedisCache.down_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis failed (%r). Limits are counted in this process.", error)
                FallbackRedisCache.down_until = time.monotonic() + RETRY_AFTER
        return getattr(self.local, name)(*args, **kwargs)

    return method


class FallbackRedisCache(RedisCache):
    """The cache holds only counters, so while Redis is away each process keeps its own."""

    down_until = 0.0
    local = LocMemCache("fallback", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        count: int = self._incr(key, delta, version)
        if count == delta:
            # The key expired between Django's EXISTS and its INCR, and is back with no expiry.
            self.delete(key, version)
        return count

    add = _with_fallback("add")
    get = _with_fallback("get")
    set = _with_fallback("set")
    _incr = _with_fallback("incr")
    delete = _with_fallback("delete")
