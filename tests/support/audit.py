"""Comparing what bots saw with what was stored. Each function returns the problems found."""


def audit_moves(crowd, stored):
    """Every announced move is stored exactly once."""
    problems, kept = [], set()
    for game in stored:
        if game["rows"] != [list(each) for each in enumerate(game["moves"])]:
            problems.append(f"rows and record differ in {game['code']} {game['number']}")
        kept.update((game["code"], game["number"], ply, move) for ply, move in game["rows"])
    return problems + [f"announced but not stored: {move}" for move in crowd.announced - kept]


def audit_clients(crowd, stored):
    """Every client agrees with the database."""
    latest = {game["code"]: game for game in sorted(stored, key=lambda game: game["number"])}
    problems = []
    for bot in crowd.bots:
        shown, game = bot.state["game"], latest[bot.code]
        reason = shown["result"]["reason"] if shown["result"] else ""
        if (shown["number"], shown["moves"], reason) != (
            game["number"],
            game["moves"],
            game["reason"],
        ):
            problems.append(f"a client in {bot.code} shows {shown}, not {game}")
    return problems


def audit_endings(stored):
    """Bots move promptly, so any game that did not end on the board was ended by an outage."""
    return [
        f"{game['code']} {game['number']} ended by {game['reason']}"
        for game in stored
        if game["reason"] not in ("", "line", "full")
    ]


def audit_ratings(stored, games_counted):
    """Each finished rated game counts once for each of its two players."""
    due = [2 * bool(game["rated"] and game["reason"]) for game in stored]
    problems = [
        f"{game['code']} {game['number']} changed {game['rating_changes']} ratings"
        for game, changes in zip(stored, due, strict=True)
        if game["rating_changes"] != changes
    ]
    if games_counted != sum(due):
        problems.append(f"ratings count {games_counted} games, not {sum(due)}")
    return problems
