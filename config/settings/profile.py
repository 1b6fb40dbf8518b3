"""Storage, channel layer, cache and broker: embedded by default, scaled given two URLs."""

import ssl
from typing import Any

from config.settings.environment import DATA_DIR, DATABASE_URL, REDIS_URL, SCALED, env

INAROW_DATA_DIR = DATA_DIR
INAROW_SCALED = SCALED
INAROW_MOVE_THREADS: int = env.int("INAROW_MOVE_THREADS", 2)
INAROW_ANALYSIS_THREADS: int = env.int("INAROW_ANALYSIS_THREADS", 1)
INAROW_STUDY_GAMES: bool = env.bool("INAROW_STUDY_GAMES", True)
# A server's threads that use the database. The pool has a connection for each, so none waits for
# one. SQLite has one writer at a time, so more threads for sockets would only queue for it.
_for_sockets = 3 if SCALED else 1
INAROW_THREADS = {
    "moves": _for_sockets,
    "sockets": _for_sockets,
    "chores": 2,
    "tournaments": 1,
    "reports": 2,
    "pages": 5,
    "probes": 1,
}
# In a worker, an analysis has a second thread, and three more queues have one each.
_connections = max(
    sum(INAROW_THREADS.values()), INAROW_MOVE_THREADS + 2 * INAROW_ANALYSIS_THREADS + 3
)

DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]

if SCALED:
    _database = env.db_url_config(DATABASE_URL)
    _options = _database.get("OPTIONS", {})
    DATABASES = {
        "default": {
            **_database,
            "CONN_HEALTH_CHECKS": True,
            "OPTIONS": {
                "connect_timeout": 3,
                # Only `games.statements` is affected: Django's own cursors never prepare.
                "prepare_threshold": 3,
                **_options,
                # A stuck lock, or a frozen process that holds one, must not stall a room for ever.
                "options": "-c lock_timeout=5s -c idle_in_transaction_session_timeout=15s "
                + _options.get("options", ""),
                # Connecting costs PostgreSQL eight times what a move does. The pool soon gives up
                # on a failed attempt, since its back-off would outlast a restart of the database.
                "pool": {
                    "min_size": 2,
                    "max_size": _connections,
                    "timeout": 3,
                    "reconnect_timeout": 2,
                },
            },
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "games.realtime.layers.RedisChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": "inarow"},
        }
    }
    # Without these, a frozen Redis holds its callers for minutes.
    _timeouts = {"socket_timeout": 1, "socket_connect_timeout": 1}
    CACHES = {
        "default": {
            "BACKEND": "config.cache.FallbackRedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": "inarow",
            "OPTIONS": _timeouts,
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    # Unlike the other users of Redis, Celery accepts any certificate unless told otherwise.
    CELERY_BROKER_USE_SSL = REDIS_URL.lower().startswith("rediss:") and {
        "ssl_cert_reqs": ssl.CERT_REQUIRED
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_timeouts, "max_retries": 0}
else:
    DATABASES = {
        "default": {
            "ENGINE": "config.sqlite",
            "NAME": DATA_DIR / "inarow.sqlite3",
            "OPTIONS": {
                # A deferred transaction that must upgrade its lock fails at once with "database is
                # locked". IMMEDIATE waits its turn, and stands in for select_for_update.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # A checkpoint waits for the disk, so the sweep is left to make most of them.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; "
                "PRAGMA wal_autocheckpoint=10000",
            },
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "games.realtime.layers.LocalChannelLayer",
            # One channel carries every message in the process.
            "CONFIG": {"capacity": 100_000},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost"
    CELERY_BROKER_TRANSPORT = "config.broker:Transport"

CELERY_IMPORTS = [
    "ai.play.tasks",
    "ai.analysis.tasks",
    "ai.training.tasks",
    "lobby.notifications.tasks",
]
# The sweep sends a lost task again, so nothing needs to wait on the broker or on a result.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
# With a limit, a worker would sit idle until its next poll sent the acknowledgements.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
