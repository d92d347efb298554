"""Has OpenSpiel referee random games move by move: open_spiel_referee.py LUDARIUM [GAMES] [NAME...]

It needs `pip install open-spiel`. At each move both programs must offer the same moves to the same player and reach
the same position, and at the end name the same winner.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import pyspiel  # type: ignore[import-not-found]
from transcript import Step, agree, check_games


def result(state: Any) -> str:
    if not state.is_terminal():
        return "unfinished"
    first = state.returns()[0]
    return "drawn" if first == 0 else f"won\t{int(first < 0)}"


# OpenSpiel's points 0 to 23, along which its first player goes up.
POINTS = [f"{column}2" for column in "lkjihgfedcba"] + [f"{column}1" for column in "abcdefghijkl"]
BAR = 100


def checker_move(side: int, notation: str) -> tuple[int, int]:
    """The point that is left and the number that is used."""
    squares, _, number = notation.partition("_v")
    start, end = squares.split("-")
    route = ["hand", *(POINTS[::-1] if side else POINTS), "off"]
    return BAR if start == "hand" else POINTS.index(start), int(number or route.index(end) - route.index(start))


def backgammon(steps: list[Step], outcome: str) -> None:
    """One of OpenSpiel's actions is two of our moves, so each half is checked given the one before."""
    state, off = pyspiel.load_game("backgammon").new_initial_state(), [0, 0]
    while steps:
        step = steps[0]
        if state.is_chance_node():
            dice = [int(face) for face in steps.pop(0).played[1:].split("_")]
            # In its opening throw the first player begins if the first die is the lower.
            wanted = f"(roll: {dice[1]}{dice[0]})"
            state.apply_action(
                next(a for a, _ in state.chance_outcomes() if state.action_to_string(a).endswith(wanted))
            )
            continue
        side, halves = state.current_player(), {}
        for action in state.legal_actions():
            moves = state.spiel_move_to_checker_moves(side, action)
            halves[action] = [(move.pos, move.num) for move in moves if move.pos >= 0] + [None, None]
        for half in (0, 1):
            theirs = {moves[half] for moves in halves.values()}
            if not steps or steps[0].played[0] == "t":
                agree("moves left over", {None}, theirs)
                break
            step = steps.pop(0)
            agree("the mover", step.side, side)
            ours = {None if name == "pass" else checker_move(side, name) for name in step.open}
            played = None if step.played == "pass" else checker_move(side, step.played)
            if half == 0 and off[side] == 14:
                # OpenSpiel makes the last piece use both numbers even where one would win at once.
                winning = {checker_move(side, name) for name in step.open if "off" in name}
                ours, theirs = ours - winning, theirs - winning
                if played in winning:
                    state.apply_action(next(iter(halves)))
                    return agree("the moves and result", (ours, outcome), (theirs, result(state)))
            agree("the moves", ours, theirs)
            off[side] = step.after.get(("off", str(side)), 0)
            halves = {action: moves for action, moves in halves.items() if moves[half] == played}
        state.apply_action(next(iter(halves)))
        board = {(POINTS[at], str(p)): n for p in (0, 1) for at in range(24) if (n := state.board(p, at))}
        agree("the board", {key: n for key, n in step.after.items() if key[0] in POINTS}, board)
        if steps and steps[0].played[0] == "t" and not state.is_chance_node():
            # After a pass in the first half of a doublet, OpenSpiel may ask for the second half too.
            agree("moves left over", 1, len(state.legal_actions()))
            state.apply_action(state.legal_actions()[0])
    agree("the result", outcome, result(state))


HOLES = [f"{column}1" for column in "abcdef"] + [f"{column}2" for column in "fedcba"]


def sowing(name: str, steps: list[Step], outcome: str) -> None:
    state = pyspiel.load_game(name).new_initial_state()
    for step in steps:
        if state.is_terminal():
            # Its oware also stops at a majority of seeds and at a repeated position, where ours plays on.
            agree("a game that goes on", name, "oware")
            return
        first = 0 if name == "oware" else 1 + 7 * step.side
        theirs = {HOLES[6 * step.side + action - first]: action for action in state.legal_actions()}
        agree("the mover", step.side, state.current_player())
        agree("the moves", set(step.open), set(theirs))
        state.apply_action(theirs[step.played])
        if not state.is_terminal():
            seen = state.observation_tensor(0)
            seeds = [48 * share for share in seen[:12]] if name == "oware" else seen[1:7] + seen[8:14]
            agree("the holes", [step.after.get((at, ""), 0) for at in HOLES], [round(n) for n in seeds])
    agree("the result", outcome, result(state))


def draughts(steps: list[Step], outcome: str) -> None:
    state = pyspiel.load_game("checkers").new_initial_state()
    for step in steps:
        if state.is_terminal():
            # It calls a draw after 40 moves without a capture, where ours plays on.
            return agree("a game that goes on", "drawn", result(state))
        theirs = {state.action_to_string(action): action for action in state.legal_actions()}
        agree("the mover", step.side, state.current_player())
        agree("the moves", {name.replace("-", "") for name in step.open}, set(theirs))
        state.apply_action(theirs[step.played.replace("-", "")])
        rows = [line for line in str(state).splitlines() if line[0].isdigit()]
        squares = (
            (f"{column}{row[0]}", sign) for row in rows for column, sign in zip("abcdefgh", row[1:], strict=True)
        )
        board = {(at, str(int(sign in "+*"))): 1 for at, sign in squares if sign != "."}
        agree("the board", {key: n for key, n in step.after.items() if key[0] != "off"}, board)
    agree("the result", outcome, result(state))


REFEREES: dict[str, Callable[[list[Step], str], None]] = {
    "backgammon": backgammon,
    "english-draughts": draughts,
    "kalah": partial(sowing, "mancala"),
    "oware": partial(sowing, "oware"),
}


def main(binary: str, count: str = "1000", *names: str) -> int:
    return check_games(binary, int(count), names or REFEREES, lambda name, *game: REFEREES[name](*game))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
