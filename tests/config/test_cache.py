from django.core.cache.backends.redis import RedisCacheClient

from config.cache import FallbackRedisCache
from tests.support.services import Redis


def test_counting_goes_on_without_redis_and_no_counter_outlives_its_minute(monkeypatch):
    monkeypatch.setattr(FallbackRedisCache, "down_until", 0.0)
    with Redis() as redis:
        cache = FallbackRedisCache(redis.url, {})
        assert (cache.add("uses", 1, 60), cache.incr("uses")) == (True, 2)

        # As when the key expires between Django's two commands.
        def unchecked_incr(client, key, delta):
            return client.get_client().incr(key, delta)

        monkeypatch.setattr(RedisCacheClient, "incr", unchecked_incr)
        assert (cache.incr("expired"), cache.get("expired")) == (1, None)

    assert (cache.add("uses", 1, 60), cache.incr("uses")) == (True, 2)
