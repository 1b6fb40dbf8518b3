"""Clients that play and watch by themselves, and recover as the protocol says a client should."""

import asyncio
import itertools
import json
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.clients import apply_move
from tests.support.waiting import PATIENCE

SILENCE = 10
RETRY = 0.5


@dataclass
class Crowd:
    """What a number of bots share: their orders, and what they saw."""

    urls: list
    think: float
    """The mean pause before a move, in seconds."""
    playing: bool = False
    rematching: bool = True
    announced: set = field(default_factory=set)
    """Every (code, game number, ply, move) that any bot was told of."""
    moves_in: Counter = field(default_factory=Counter)
    """How many of those each room has had."""
    latencies: list = field(default_factory=list)
    """Seconds from sending a move until the opponent had it."""
    troubles: Counter = field(default_factory=Counter)
    sent_at: dict = field(default_factory=dict)
    bots: list = field(default_factory=list)
    entrants: list = field(default_factory=list)

    async def gather(self, rooms, spectators=0):
        """Connect the players of `rooms` (as `seed_rooms` describes them), and some spectators."""
        for room in rooms:
            people = room["players"] + [{"id": None, "cookie": ""}] * spectators
            bots = [Bot(self, room["code"], **person) for person in people]
            await asyncio.gather(*(bot.arrived.wait() for bot in bots))

    async def enter(self, tournament, query="?brief"):
        """Connect the players of a tournament, as `seed_tournament` describes it."""
        for person in tournament["players"]:
            self.entrants.append(entrant := Entrant(self, tournament["code"], query, **person))
            await entrant.arrived.wait()

    def start(self):
        self.playing = True
        for bot in self.bots:
            bot.consider()

    async def finish_games(self):
        """Play on with no more rematches, until every bot has seen its game end."""
        self.rematching = False
        await asyncio.sleep(1 + 2 * self.think)  # For the rematches already asked for.
        async with asyncio.timeout(4 * PATIENCE):
            while any(not bot.state or bot.state["status"] != "finished" for bot in self.bots):
                for task in (bot.task for bot in self.bots):
                    if task.done() and not task.cancelled():
                        task.result()  # Raises what stopped it.
                await asyncio.sleep(0.1)

    async def disperse(self):
        tasks = [each.task for each in (*self.entrants, *self.bots)]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def connections(crowd, first, path, cookie):
    """To the next server each time, as a load balancer would offer."""
    for attempt in itertools.count(first):
        url = crowd.urls[attempt % len(crowd.urls)].replace("http", "ws", 1)
        options = {"proxy": None, "compression": None, "ping_interval": None, "close_timeout": 0.2}
        yield connect(f"{url}/ws/{path}", additional_headers={"Cookie": cookie}, **options)


class Entrant:
    """Follows a tournament, and sends a bot to each game that it is given."""

    def __init__(self, crowd, code, query, id, cookie):  # noqa: A002
        self.crowd, self.id, self.cookie = crowd, id, cookie
        self.bot, self.games, self.arrived = None, 0, asyncio.Event()
        self.task = asyncio.create_task(
            self.follow(len(crowd.entrants), f"tournaments/{code}/{query}")
        )

    async def follow(self, number, path):
        for opening in connections(self.crowd, number, path, self.cookie):
            with suppress(OSError, WebSocketException):
                async with opening as socket:
                    self.arrived.set()
                    async for text in socket:
                        if text.startswith('{"type":"entry"'):
                            self.go_to(json.loads(text)["room"])
            await asyncio.sleep(RETRY)

    def go_to(self, room):
        if room is None or (self.bot and self.bot.code == room):
            return
        if self.bot and self.bot.state and self.bot.state["status"] == "finished":
            self.bot.task.cancel()
        self.bot, self.games = Bot(self.crowd, room, self.id, self.cookie), self.games + 1


class Bot:
    def __init__(self, crowd, code, id, cookie):  # noqa: A002
        self.crowd, self.code, self.id, self.cookie = crowd, code, id, cookie
        self.number = len(crowd.bots)
        self.chance = random.Random(self.number)
        self.state = self.socket = self.acting = None
        self.arrived = asyncio.Event()
        self.task = asyncio.create_task(self.stay_connected())
        crowd.bots.append(self)

    async def stay_connected(self):
        for opening in connections(self.crowd, self.number, f"rooms/{self.code}/", self.cookie):
            with suppress(OSError, WebSocketException):
                async with opening as self.socket:
                    while True:
                        async with asyncio.timeout(SILENCE):
                            text = await self.socket.recv()
                        await self.hear(json.loads(text))
            self.crowd.troubles["reconnected"] += 1
            await asyncio.sleep(RETRY)

    async def hear(self, message):
        kind = message["type"]
        if kind == "snapshot":
            self.state = message
            self.arrived.set()
            self.note_moves(0)
        elif kind == "move" and message["version"] == self.state["version"] + 1:
            self.note_latency(message)
            apply_move(self.state, message)
            self.note_moves(len(self.state["game"]["moves"]) - 1)
        elif kind == "error":
            self.crowd.troubles[message["code"]] += 1
        else:
            if self.state and message.get("version", 0) > self.state["version"]:
                self.crowd.troubles["missed a message"] += 1
                await self.send(type="sync")
            return
        self.consider(RETRY if kind == "error" else 0)

    def note_moves(self, first):
        if self.id is not None and (game := self.state["game"]):
            for ply, move in enumerate(game["moves"][first:], first):
                if (seen := (self.code, game["number"], ply, move)) not in self.crowd.announced:
                    self.crowd.announced.add(seen)
                    self.crowd.moves_in[self.code] += 1

    def note_latency(self, event):
        if self.id not in (None, self.state["seats"][event["seat"]]["player"]):
            turn = self.code, self.state["game"]["turn"]["id"]
            if sent_at := self.crowd.sent_at.pop(turn, None):
                self.crowd.latencies.append(time.monotonic() - sent_at)

    def consider(self, wait=0):
        if self.acting:
            self.acting.cancel()
            self.acting = None
        # A socket that is refused before its first snapshot leaves no state.
        is_playing = self.id is not None and self.crowd.playing and self.state
        if is_playing and (message := self.next_message()):
            pause = wait + self.crowd.think * self.chance.uniform(0.5, 1.5)
            self.acting = asyncio.create_task(self.act(pause, message))

    def next_message(self):
        game = self.state["game"]
        seat = [each["player"] for each in self.state["seats"]].index(self.id)
        if game["turn"] and game["turn"]["seat"] == seat:
            move = self.chance.choice(game["turn"]["legal"])
            return {"type": "move", "turn": game["turn"]["id"], "move": move}
        finished = self.state["status"] == "finished"
        allowed = self.crowd.rematching and "rematch" in self.state["policy"]["offers"]
        if allowed and finished and seat not in self.state["rematch"]:
            return {"type": "rematch", "game": game["number"]}
        return None

    async def act(self, pause, message):
        await asyncio.sleep(pause)
        if self.crowd.playing:
            if "turn" in message:
                self.crowd.sent_at[self.code, message["turn"]] = time.monotonic()
            await self.send(**message)

    async def send(self, **message):
        with suppress(WebSocketException):  # The snapshot after reconnecting sets it going again.
            await self.socket.send(json.dumps(message))
