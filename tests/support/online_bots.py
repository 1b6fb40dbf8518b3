"""`inarow bot` as a process, and a person who plays against it."""

from uuid import uuid4

from tests.support.processes import Process
from tests.support.sites import INAROW, clean_environment
from tests.support.waiting import eventually


def run_bot(stack, folder, owner, *arguments):
    bot = owner.post("/api/bots/", {"name": f"b{uuid4().hex[:12]}"}).json()
    command = [*INAROW, "bot", "--url", owner.url, *arguments]
    env = clean_environment(INAROW_TOKEN=bot["token"])
    process = Process(command, folder / f"{bot['name']}.log", env=env)
    stack.callback(process.kill)
    process.start()
    process.name, process.token = bot["name"], bot["token"]
    eventually(lambda: process.assert_running() or is_listed(owner, process), 120)
    return process


def is_listed(client, bot):
    return f'data-challenge="{bot.name}"' in client.get("/bots/").text


def play_on(room, turns=500):
    """The last legal move each time, until the game ends or it is our turn once more."""

    def ours(state):
        turn = state["game"]["turn"]
        return not turn or not state["seats"][turn["seat"]].get("bot")

    for _ in range(turns):
        if not (turn := room.until(ours)["game"]["turn"]):
            break
        room.ask("move", turn=turn["id"], move=turn["legal"][-1])
        room.until(lambda state, last=turn: state["game"]["turn"] != last)
    return room.until(ours)["game"]["result"]
