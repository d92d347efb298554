"""Has Fairy-Stockfish referee random games move by move: pyffish_referee.py LUDARIUM [GAMES] [NAME...]

It needs `pip install pyffish`. At each move both programs must offer the same moves to the same player and reach the
same position, and at the end name the same winner. Draws by repetition or by counting moves are in neither's rules here.
"""

import re
import sys

import pyffish  # type: ignore[import-not-found]
from transcript import Step, agree, check_games

PROMOTIONS = {"queen": "q", "rook": "r", "bishop": "b", "knight": "n", "castling": ""}


def ours(notation: str) -> str:
    squares, _, detail = notation.partition("_")
    return squares.replace("-", "") + PROMOTIONS.get(detail, "")


def legal(name: str, fen: str) -> dict[str, str]:
    """By our notation, which leaves out a promotion that is not chosen."""
    moves: list[str] = pyffish.legal_moves(name, fen, [])
    return {move if name == "chess" else re.sub(r"[a-z]$", "", move): move for move in moves}


def pieces(fen: str) -> set[tuple[str, str]]:
    """Each square with the side that holds it."""
    ranks = re.sub(r"\d+", lambda gap: "." * int(gap[0]), fen.split()[0].replace("~", "")).split("/")
    return {
        (f"{'abcdefghi'[file]}{rank}", str(int(letter.islower())))
        for rank, letters in enumerate(reversed(ranks), 1)
        for file, letter in enumerate(letters)
        if letter != "."
    }


def mover(fen: str) -> int:
    return int(fen.split()[1] == "b")


def result(name: str, fen: str) -> str:
    side, moves = mover(fen), legal(name, fen).values()
    if not moves:
        value = pyffish.game_result(name, fen, [])
        return "drawn" if value == 0 else f"won\t{side if value > 0 else 1 - side}"
    if name == "shatranj" and sum(owner == str(side) for _, owner in pieces(fen)) == 1:
        # It lets a bare king make the reply that might draw. We only look whether there is one.
        can_match = any(len(pieces(pyffish.get_fen(name, fen, [move]))) == 2 for move in moves)
        return "drawn" if can_match else f"won\t{1 - side}"
    return "unfinished"


def referee(name: str, steps: list[Step], outcome: str) -> None:
    fen = pyffish.start_fen(name)
    for step in steps:
        theirs = legal(name, fen)
        agree(f"the mover in {fen}", step.side, mover(fen))
        agree(f"the moves in {fen}", sorted(map(ours, step.open)), sorted(theirs))
        fen = pyffish.get_fen(name, fen, [theirs[ours(step.played)]])
        agree(f"the pieces in {fen}", {place for place in step.after if place[0] != "off"}, pieces(fen))
    agree(f"the result in {fen}", outcome, result(name, fen))


def main(binary: str, count: str = "1000", *names: str) -> int:
    return check_games(binary, int(count), names or ("chess", "shatranj", "makruk", "xiangqi"), referee)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
