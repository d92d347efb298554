"""Has Fairy-Stockfish referee random games move by move: stockfish_referee.py LUDARIUM [GAMES] [NAME...]

It needs the program `fairy-stockfish` on the PATH. At each move both must offer the same moves to the same player and reach the
same position, and at the end name the same winner. Draws by repetition or by counting moves are in neither's rules here.
"""

import re
import subprocess
import sys

from transcript import Step, agree, check_games

PROMOTIONS = {"queen": "q", "rook": "r", "bishop": "b", "knight": "n", "castling": ""}


def ours(notation: str) -> str:
    squares, _, detail = notation.partition("_")
    return squares.replace("-", "") + PROMOTIONS.get(detail, "")


class Stockfish:
    def __init__(self, variant: str) -> None:
        self.variant = variant
        self.process = subprocess.Popen(["fairy-stockfish"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask(f"uci\nsetoption name UCI_Variant value {variant}\nisready", "readyok")

    def ask(self, commands: str, last: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(last):
                return "".join(lines)
        raise RuntimeError(f"Fairy-Stockfish stopped at {commands}")

    def look(self, position: str) -> tuple[str, dict[str, str]]:
        """Its FEN, and its moves by our notation, which leaves out a promotion that is not chosen."""
        answer = self.ask(f"position {position}\nd\ngo perft 1", "Nodes searched")
        moves = re.findall(r"^(\w+\d)([a-z]?): 1$", answer, re.MULTILINE)
        legal = {move + kind * (self.variant == "chess"): move + kind for move, kind in moves}
        return re.findall(r"Fen: (.*)", answer)[0], legal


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


def result(stockfish: Stockfish, fen: str, moves: list[str]) -> str:
    side = mover(fen)
    if not moves:
        answer = stockfish.ask(f"position fen {fen}\ngo depth 1", "bestmove")
        return "drawn" if "score cp 0" in answer else f"won\t{1 - side if 'score mate 0' in answer else side}"
    if stockfish.variant == "shatranj" and sum(owner == str(side) for _, owner in pieces(fen)) == 1:
        # It lets a bare king make the reply that might draw. We only look whether there is one.
        can_match = any(len(pieces(stockfish.look(f"fen {fen} moves {move}")[0])) == 2 for move in moves)
        return "drawn" if can_match else f"won\t{1 - side}"
    return "unfinished"


def referee(stockfish: Stockfish, steps: list[Step], outcome: str) -> None:
    fen, theirs = stockfish.look("startpos")
    for step in steps:
        agree(f"the mover in {fen}", step.side, mover(fen))
        agree(f"the moves in {fen}", sorted(map(ours, step.open)), sorted(theirs))
        fen, theirs = stockfish.look(f"fen {fen} moves {theirs[ours(step.played)]}")
        agree(f"the pieces in {fen}", {place for place in step.after if place[0] != "off"}, pieces(fen))
    agree(f"the result in {fen}", outcome, result(stockfish, fen, list(theirs.values())))


def main(binary: str, count: str = "1000", *names: str) -> int:
    started = {name: Stockfish(name) for name in names or ("chess", "shatranj", "makruk", "xiangqi")}
    return check_games(binary, int(count), started, lambda name, steps, outcome: referee(started[name], steps, outcome))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
