from pathlib import Path

import environ
from platformdirs import user_data_path

env = environ.Env()

DATA_DIR = Path(env.str("INAROW_DATA_DIR", "") or user_data_path("inarow")).expanduser().absolute()
DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL: str = env.str("REDIS_URL", "")
SCALED = bool(DATABASE_URL and REDIS_URL)
