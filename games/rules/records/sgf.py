"""SGF, FF[4]. sgfmill parses and prints the trees; this says what their properties mean here."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, zip_longest
from string import ascii_lowercase

from sgfmill import sgf_grammar
from sgfmill.sgf_grammar import Coarse_game_tree

from games.rules.errors import RulesError
from games.rules.reading.errors import UnreadableError
from games.rules.reading.result import quoted
from games.rules.records.conventions import (
    Size,
    another_game,
    go,
    named_rule,
    off_the_board,
    rule_name,
    squares,
)
from games.rules.records.record import Ending, Moves, Record, Result, Transcript, attempt, one_line
from games.rules.records.sgf_collection import game_texts
from games.rules.variant import Variant

Node = dict[str, list[bytes]]

# Gomoku and renju are 4, but programs also write 5, and Go's 1.
_GO, _PLAYED_HERE = "1", ("1", "4", "5")
_OTHER_GAMES = {"2": "Othello", "3": "chess", "6": "backgammon", "11": "Hex", "511": "Connect6"}
_COLOURS, _PASS = ("B", "W"), (b"", b"tt")
_SET_UP = frozenset(("AB", "AW", "AE"))
_USED = {
    *_COLOURS,
    *_SET_UP,
    "FF",
    "GM",
    "SZ",
    "CA",
    "AP",
    "ST",
    "PL",
    "RU",
    "PB",
    "PW",
    "RE",
    "DT",
}
_RESULTS = {"B": Result.BLACK, "W": Result.WHITE, "0": Result.DRAW, "D": Result.DRAW}
_WRITTEN_RESULTS = {Result.BLACK: "B+", Result.WHITE: "W+", Result.DRAW: "0"}
_ENDINGS = {ending.name[0]: ending for ending in Ending}


def read(chunks: Iterable[str], assumed: Variant) -> Iterator[Transcript | RulesError]:
    for text in game_texts(chunks):
        yield attempt(_read_game, text, assumed) if isinstance(text, str) else text


def write(record: Record) -> str:
    width, height = size = record.variant.width, record.variant.height
    result = _WRITTEN_RESULTS[record.result] if record.result else ""
    texts = {
        "FF": "4",
        "GM": "4",
        "CA": "UTF-8",
        "SZ": str(width) if width == height else f"{width}:{height}",
        "RU": rule_name(record.variant),
        "PB": one_line(record.names[0]),
        "PW": one_line(record.names[1]),
        "RE": result + record.ending.name[0] if record.ending and "+" in result else result,
        "DT": one_line(record.date),
    }
    root = {name: [sgf_grammar.escape_text(text.encode())] for name, text in texts.items() if text}
    tree = _tree([record.moves, *record.variations], _written_points(size))
    tree.sequence.insert(0, root)
    return str(sgf_grammar.serialise_game_tree(tree).decode())


def _tree(lines: list[Moves], points: dict[str, bytes]) -> Coarse_game_tree:
    root = Coarse_game_tree()
    unfinished = [(root, lines, 0)]
    while unfinished:
        tree, lines, start = unfinished.pop()
        first, last = min(lines), max(lines)
        pairs = enumerate(zip_longest(first, last))
        fork = next((ply for ply, (one, other) in pairs if one != other), len(first))
        tree.sequence = [{_COLOURS[ply % 2]: [points[first[ply]]]} for ply in range(start, fork)]
        branches: dict[Moves, list[Moves]] = {}
        for line in lines if first != last else ():
            branches.setdefault(line[fork : fork + 1], []).append(line)
        for move, branch in branches.items():
            # An empty node keeps a main line that ends here from running on into a variation.
            if move or not tree.children:
                tree.children.append(child := Coarse_game_tree())
                child.sequence = [{}]
                unfinished += [(child, branch, fork)] if move else []
    return root


def _read_game(text: str, assumed: Variant) -> Transcript:
    try:
        tree = sgf_grammar.parse_sgf_game(text.encode(errors="replace"))
    except ValueError as error:
        raise _broken(text, error) from None
    nodes: list[Node] = list(sgf_grammar.main_sequence_iter(tree))
    # The game's facts may stand on any one node.
    facts: Node = {}
    for node in reversed(nodes):
        facts |= node
    if (kind := _text(facts, "GM") or _GO) not in _PLAYED_HERE:
        raise another_game(_OTHER_GAMES.get(kind, f"SGF's type {quoted(kind)}"))
    rule, k = named_rule(_text(facts, "RU"))
    if (may_be_go := kind == _GO) and (sign := _sign_of_go(facts, nodes)):
        raise go(sign)
    size = _size(_text(facts, "SZ")) or (assumed.width, assumed.height)
    game = Transcript([], size if "SZ" in facts else None, k, rule, may_be_go=may_be_go)
    game.moves, game.set_up, passed = _line(nodes, size)
    game.names, game.date = (_text(facts, "PB"), _text(facts, "PW")), _text(facts, "DT")
    winner, _, ending = _text(facts, "RE").upper().partition("+")
    game.result, game.ending = _RESULTS.get(winner[:1]), _ENDINGS.get(ending[:1])
    game.variations = (attempt(_moves, line, size) for line in _other_lines(tree))
    if passed:
        game.notes.append("Left out the passes at the end.")
    if "RU" in facts and rule is None:
        game.caveats.append(f"{quoted(_text(facts, 'RU'))} does not name a winning rule.")
    if unused := sorted(_property_names(tree) - _USED)[:20]:
        names = ", ".join("C (comments)" if name == "C" else name for name in unused)
        game.caveats.append(f"Left out these properties: {names}.")
    return game


def _sign_of_go(facts: Node, nodes: list[Node]) -> str | None:
    for name, sign in (("KM", "komi"), ("HA", "a handicap")):
        if re.search("[1-9]", _text(facts, name)):
            return sign
    points = [node[colour][0] for node in nodes for colour in _COLOURS if colour in node]
    if b"" in points or (b"tt" in points and max(_size(_text(facts, "SZ")) or [19]) <= 19):
        return "passes"
    points += facts.get("AB", []) + facts.get("AW", [])
    return "a point played twice" if len(set(points)) < len(points) else None


def _broken(text: str, error: ValueError) -> UnreadableError:
    tokens, _ = sgf_grammar.tokenise(text.encode(errors="replace"))
    moves = sum(token in (("I", b"B"), ("I", b"W")) for token in tokens)
    where = f"at or after move {moves}" if moves else "before the first move"
    return UnreadableError(f"The SGF is cut short or broken {where}: {error}.")


def _text(node: Node, name: str) -> str:
    value = sgf_grammar.simpletext_value(node[name][0]) if name in node else b""
    return value.decode(errors="replace").strip()


def _size(text: str) -> Size | None:
    if match := re.fullmatch(r"([0-9]{1,4})(?: ?: ?([0-9]{1,4}))?", text):
        return int(match[1]), int(match[2] or match[1])
    if text:
        raise UnreadableError(f"{quoted(text)} is not the size of a flat board.")
    return None


def _moves(nodes: Iterable[Node], size: Size) -> list[str]:
    return _line(nodes, size)[0]


def _line(nodes: Iterable[Node], size: Size) -> tuple[list[str], int, bool]:
    """The moves, how many of them were set up, and whether passes followed them."""
    points, stones = _points(size), dict[str, str]()
    moves: list[str] = []
    set_up, passed = 0, False
    for node in nodes:
        if not _SET_UP.isdisjoint(node):
            if len(moves) > set_up:
                raise UnreadableError(f"After move {len(moves)}, stones are added or removed.")
            for name in sorted(_SET_UP.intersection(node)):
                stones |= dict.fromkeys(_listed(node[name], size), name)
            set_up = len(moves := _in_turns(stones))
        for colour, values in node.items():
            if colour not in _COLOURS:
                continue
            square = points.get(values[0]) or points.get(values[0].strip())
            if square and not (passed or values[1:]) and colour == _COLOURS[len(moves) % 2]:
                moves.append(square)
            elif not square and values[0] in _PASS:
                passed = True
            else:
                raise _bad_move(len(moves) + 1, colour, b"".join(values), size, passed)
    return moves, set_up, passed


def _bad_move(number: int, colour: str, value: bytes, size: Size, passed: bool) -> RulesError:
    if passed:
        return UnreadableError(f"Move {number} is a pass, and nobody may pass here.")
    if re.fullmatch(rb"[a-z]{4}", value) or (number == 3 and colour == "W"):
        return another_game("Connect6")  # Its first turn is one stone, and every other is two.
    if value.strip() not in _points(size):
        return off_the_board(number, value.decode(errors="replace"), size)
    mover, due = ("Black", "White") if colour == "B" else ("White", "Black")
    return UnreadableError(f"Move {number}: {mover} plays, but it is {due}'s turn.")


def _listed(values: list[bytes], size: Size) -> Iterator[str]:
    """The squares of a list of points, in which `aa:cc` is a rectangle."""
    points = _points(size)
    for value in filter(None, dict.fromkeys(values)):
        first, _, last = value.partition(b":")
        if not points.keys() >= {first, (last := last or first)}:
            point = quoted(value.decode(errors="replace"))
            raise UnreadableError(f"The set-up stone {point} is not on the board.")
        columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(first, last, strict=True))
        yield from (points[bytes((x, y))] for x in columns for y in rows)


def _in_turns(stones: dict[str, str]) -> list[str]:
    black, white = ([at for at in stones if stones[at] == name] for name in ("AB", "AW"))
    if len(black) - len(white) not in (0, 1):
        raise UnreadableError(
            f"It sets up {len(black)} black and {len(white)} white stones, which no game of "
            "alternate moves leads to."
        )
    return [square for turn in zip_longest(black, white) for square in turn if square]


def _other_lines(root: Coarse_game_tree) -> Iterator[Iterable[Node]]:
    """The nodes from the root to each leaf but the first."""
    unseen, main = [(root, [root.sequence])], True
    while unseen:
        tree, path = unseen.pop()
        unseen += [(child, [*path, child.sequence]) for child in reversed(tree.children)]
        if not tree.children and not main:
            yield chain.from_iterable(path)
        main = main and bool(tree.children)


def _property_names(root: Coarse_game_tree) -> set[str]:
    trees = [root]
    for tree in trees:
        trees += tree.children
    return set().union(*chain.from_iterable(tree.sequence for tree in trees))


@lru_cache(maxsize=64)
def _points(size: Size) -> dict[bytes, str]:
    letters = ascii_lowercase.encode()
    return {bytes((letters[x], letters[y])): square for (x, y), square in squares(size).items()}


@lru_cache(maxsize=64)
def _written_points(size: Size) -> dict[str, bytes]:
    return {square: point for point, square in _points(size).items()}
