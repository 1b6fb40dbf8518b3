from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.management.utils import get_random_secret_key

from config.settings.environment import DATA_DIR, SCALED, env

DEBUG: bool = env.bool("INAROW_DEBUG", False)

INAROW_SECRET_KEY_FILE = DATA_DIR / "secret_key"
# On a first run `serve` stores the key made here.
SECRET_KEY: str = env.ENVIRON.get("SECRET_KEY") or (
    INAROW_SECRET_KEY_FILE.read_text().strip()
    if not SCALED and INAROW_SECRET_KEY_FILE.exists()
    else get_random_secret_key()
)

INAROW_PUBLIC_URL: str = env.str("INAROW_PUBLIC_URL", "").rstrip("/")
# `serve` fills this in, and widens ALLOWED_HOSTS, when it listens beyond this machine.
INAROW_LAN_URL = ""
INAROW_LIMIT_FACTOR: float = env.float("INAROW_LIMIT_FACTOR", 1.0)

ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
if _public_host := urlsplit(INAROW_PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(_public_host)

CSRF_FAILURE_VIEW = "config.errors.csrf_failed"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # Boards are exported as images through blob: and data: addresses.
        "img-src": [SELF, "blob:", "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
