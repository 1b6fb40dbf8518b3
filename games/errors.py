from django.db import DatabaseError, InterfaceError, InternalError, OperationalError

_HTTP_STATUS = {
    "account_required": 403,
    "banned": 403,
    "blocked": 403,
    "csrf_failed": 403,
    "guests_off": 403,
    "no_identity": 403,
    "not_allowed": 403,
    "not_seated": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "room_closed": 409,
    "room_full": 409,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}


class RefusedError(Exception):
    """A request that changed nothing. The code is for programs, the message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    @property
    def http_status(self) -> int:
        return _HTTP_STATUS.get(self.code, 400)


def no_such_room() -> RefusedError:
    return RefusedError("not_found", "There is no room with that code.")


def unavailable() -> RefusedError:
    return RefusedError("unavailable", "The site is having trouble. Try again in a moment.")


def too_large() -> RefusedError:
    return RefusedError("too_large", "That request is too large.")


def is_database_failure(error: BaseException | None) -> bool:
    """Whether the database is away, full, read-only or damaged, rather than asked for nonsense."""
    # SQLite reports damage with the base class.
    failures = (InterfaceError, InternalError, OperationalError)
    return isinstance(error, failures) or type(error) is DatabaseError
