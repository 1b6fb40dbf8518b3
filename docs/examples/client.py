"""Play one game of random moves against the computer: python client.py http://127.0.0.1:8000"""

import json
import random
import sys

import httpx
from websockets.sync.client import connect

site: str = sys.argv[1]

with httpx.Client(base_url=site) as http:
    http.get("/api/me/")  # Sets the CSRF cookie.
    headers = {"X-CSRFToken": http.cookies["csrftoken"], "Origin": site}
    wanted = {"variant": "connect4", "seats": ["me", "medium"]}
    room = http.post("/api/rooms/", json=wanted, headers=headers).raise_for_status().json()
    cookie = {"Cookie": f"sessionid={http.cookies['sessionid']}"}

print(f"Watch at {site}/r/{room['code']}/")
address = f"{site.replace('http', 'ws', 1)}/ws/rooms/{room['code']}/"
with connect(address, additional_headers=cookie) as socket:
    version = 0
    for text in socket:
        message = json.loads(text)
        if message["type"] == "heartbeat" and message["version"] > version:
            socket.send(json.dumps({"type": "sync"}))
        if message["type"] not in ("snapshot", "move"):
            continue
        # A snapshot's game and a move both say whose turn it is, and how the game ended.
        version, game = message["version"], message.get("game", message)
        if result := game["result"]:
            print({0: "You won.", 1: "The computer won.", None: "A draw."}[result["winner"]])
            break
        if game["turn"]["seat"] == 0:
            move = random.choice(game["turn"]["legal"])
            socket.send(json.dumps({"type": "move", "turn": game["turn"]["id"], "move": move}))
