import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml
from twisted.web.http import HTTPFactory

from config.settings.environment import env
from tests.support.programs import require_program

ROOT = Path(__file__).parents[2]


def test_compose_sets_only_real_settings_and_publishes_only_the_proxy():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    servers = [name for name, each in services.items() if "build" in each and "command" not in each]
    assert services["caddy"]["environment"]["UPSTREAMS"].split() == [f"{s}:8000" for s in servers]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    for name in (*servers, "worker"):
        assert set(services[name]["environment"]) <= env.known


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], project["project"]["readme"]}
    assert {f"!{name}" for name in needed} <= set((ROOT / ".dockerignore").read_text().split())


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "inarow.service"
    written = (ROOT / "deploy/inarow.service").read_text()
    unit.write_text(written.replace("/opt/inarow/bin/inarow", sys.executable))
    command = [require_program("systemd-analyze"), "verify", unit]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "inarow.service" in done.stderr) == (0, False), done.stderr


def test_under_compose_caddy_serves_every_path_whatever_the_address_ends_in():
    compose = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
    *shell, script = compose["services"]["caddy"]["command"]
    script = script.replace("$$", "$").replace("/etc/caddy", "deploy").replace(" run ", " adapt ")
    require_program("caddy")
    env = os.environ | {"INAROW_PUBLIC_URL": "https://play.example.org/"}
    adapted = json.loads(subprocess.check_output([*shell, script], env=env, cwd=ROOT))
    (route,) = adapted["apps"]["http"]["servers"]["srv0"]["routes"]
    assert route["match"] == [{"host": ["play.example.org"]}]
    (proxy,) = route["handle"][0]["routes"][0]["handle"]
    assert proxy["transport"]["keep_alive"]["idle_timeout"] < HTTPFactory().timeOut * 10**9
    assert compose["networks"]["default"]["enable_ipv6"]
