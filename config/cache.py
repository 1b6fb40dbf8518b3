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

    add = _with_fallback("add")
    get = _with_fallback("get")
    set = _with_fallback("set")
    incr = _with_fallback("incr")
    delete = _with_fallback("delete")
