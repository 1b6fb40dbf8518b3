"""Throwaway PostgreSQL and Redis servers on free loopback ports."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import psycopg
import redis

from tests.support.processes import Process, free_port
from tests.support.programs import require_program
from tests.support.waiting import eventually


class Service(Process):
    def start(self):
        super().start()
        eventually(lambda: self.assert_running() or self.answers())
        return self

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.thaw()
        self.stop(signal.SIGINT)
        shutil.rmtree(self.log.parent, ignore_errors=True)


class Postgres(Service):
    def __init__(self, durable=False):
        initdb = Path(require_program("initdb")).resolve()
        folder = Path(tempfile.mkdtemp(prefix="inarow-postgres-"))
        # PostgreSQL refuses to run as root.
        options = {"cwd": folder, **({"user": "nobody"} if os.geteuid() == 0 else {})}
        if "user" in options:
            shutil.chown(folder, "nobody")
        data, self.port = folder / "data", free_port()
        setup = [initdb, "-D", data, "-U", "inarow", "-A", "trust", "-E", "UTF8", "--no-locale"]
        subprocess.run([*setup, "--no-sync"], check=True, capture_output=True, **options)
        command = [initdb.with_name("postgres"), "-D", data, "-p", self.port, "-k", folder]
        command += ["-h", "127.0.0.1", "-c", f"fsync={'on' if durable else 'off'}"]
        super().__init__(command, folder / "postgres.log", **options)

    def url(self, database="postgres"):
        return f"postgres://inarow@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"site_{uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    def __init__(self):
        program = require_program("redis-server", "valkey-server")
        folder, self.port = Path(tempfile.mkdtemp(prefix="inarow-redis-")), free_port()
        command = [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__(command, folder / "redis.log", cwd=folder)

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def answers(self):
        try:
            with redis.Redis.from_url(self.url, retry=None) as client:
                return client.ping()
        except redis.ConnectionError:
            return False
