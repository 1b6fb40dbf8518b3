"""The data folder: making it, locking it, and keeping the secret key in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from config.settings.environment import env


def data_folder() -> Path:
    folder: Path = settings.INAROW_DATA_DIR
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "It is a file" if folder.is_file() else error.strerror
        raise CommandError(
            f"Cannot write to the data folder {folder}. {cause}. INAROW_DATA_DIR names another."
        ) from None
    return folder


def database_file() -> Path:
    return Path(str(settings.DATABASES["default"]["NAME"]))


def folder_lock(name: str) -> FileLock:
    """The system lets go of it when its process ends, however that happens."""
    return FileLock(data_folder() / f"{name}.lock")


@contextmanager
def sole_use(advice: str) -> Iterator[None]:
    """Keep embedded servers out of the data folder, or refuse if one is there."""
    lock = folder_lock("server")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise CommandError(
            f"An Inarow server is already running on the data folder {data_folder()}. {advice}"
        ) from None
    try:
        yield
    finally:
        lock.release()


def keep_secret_key() -> None:
    """Store a new key, or take up the one that another process has just stored."""
    if env.str("SECRET_KEY"):
        return
    path = settings.INAROW_SECRET_KEY_FILE
    if stored := path.exists() and path.read_text().strip():
        settings.SECRET_KEY = stored
    else:
        store_secret_key(settings.SECRET_KEY)


def store_secret_key(key: str) -> None:
    unfinished = settings.INAROW_SECRET_KEY_FILE.with_suffix(".new")
    unfinished.touch(mode=0o600)
    unfinished.write_text(key)
    unfinished.replace(settings.INAROW_SECRET_KEY_FILE)
