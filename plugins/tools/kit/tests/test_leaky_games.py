"""The checks of secrets catch each way of giving one away."""

import pytest
from attrs import evolve, frozen

import pegbox as pb

HIDE = pb.Kind("hide:{target}")
MEMORY = {}


@frozen
class State:
    prize: int = 0  # dealt, and seen by nobody
    coin: int = 0  # hidden by seat 0
    dug: int = 0
    seat: int = 0
    is_odd: bool = False

    @property
    def pieces(self):
        return self.coin & ~self.dug, self.dug


@frozen
class Digging(pb.Rules[State]):
    """Seat 0 hides a coin, and seat 1 has three tries to dig it up."""

    board = pb.grid(3, 2)
    seats = ("red", "blue")
    kinds = (HIDE, pb.PLACE)

    def start(self, chance):
        return State(prize=1 + chance.below(4))

    def moves(self, state):
        if not self.outcome(state):
            yield pb.Moves(pb.PLACE if state.seat else HIDE, targets=self.board.cells & ~state.dug)

    def play(self, state, move):
        if move.kind == HIDE:
            return evolve(state, coin=move.target, seat=1)
        return evolve(state, dug=state.dug | move.target)

    def outcome(self, state):
        if state.coin & state.dug:
            return pb.Outcome.win(1, "found")
        return pb.Outcome.win(0, "not found") if state.dug.bit_count() == 3 else None

    def seen(self, state, seat):
        return evolve(state, prize=0, coin=state.coin if seat == 0 else 0)

    def seen_move(self, state, move, seat):
        return "hide:?" if move.kind == HIDE else self.notation.text(move)

    def imagine(self, view, chance):
        state, free = evolve(view.state, prize=1 + chance.below(4)), ~view.state.dug
        if view.seat == 0 or state.seat == 0:
            return state
        free &= self.board.cells
        return evolve(state, coin=pb.nth(free, chance.below(free.bit_count())))


class ShowsTheMove(Digging):
    def seen_move(self, state, move, seat):
        return self.notation.text(move)


class TellsSpectatorsTheMove(Digging):
    def seen_move(self, state, move, seat):
        return self.notation.text(move) if seat is None else super().seen_move(state, move, seat)


class TellsTheDealInTheHistory(Digging):
    def seen_move(self, state, move, seat):
        return f"{super().seen_move(state, move, seat)}/{state.prize}"


class ShowsTheCoin(Digging):
    def seen(self, state, seat):
        return evolve(state, prize=0)


class ShowsTheDeal(Digging):
    def seen(self, state, seat):
        return evolve(super().seen(state, seat), prize=state.prize)


class ShowsSpectatorsTheDeal(Digging):
    def seen(self, state, seat):
        return evolve(super().seen(state, seat), prize=state.prize if seat is None else 0)


class KeepsAClueToTheDeal(Digging):
    def start(self, chance):
        state = super().start(chance)
        return evolve(state, is_odd=state.prize % 2 == 1)


class ListsMovesByTheSecret(Digging):
    def moves(self, state):
        for group in super().moves(state):
            yield evolve(group, targets=group.targets & ~state.coin)


class KeepsTheDealInAGlobal(Digging):
    def start(self, chance):
        state = super().start(chance)
        MEMORY["prize"] = state.prize
        return state


class TellsTheDealInAnError(KeepsTheDealInAGlobal):
    def explain(self, state, move):
        return f"that is no way to win {MEMORY['prize']} coins"


class CannotImagine(Digging):
    imagine = pb.Rules.imagine


class ImaginesNothing(Digging):
    def imagine(self, view, chance):
        return view.state


class ForgetsTheDigging(Digging):
    def imagine(self, view, chance):
        return evolve(super().imagine(view, chance), dug=0)


class ImaginesAFinishedGame(Digging):
    def imagine(self, view, chance):
        state = super().imagine(view, chance)
        return evolve(state, coin=state.dug & -state.dug) if view.seat and state.dug else state


def test_a_game_that_keeps_its_secrets_passes(failures):
    assert failures(Digging, games=4) == {}


@pytest.mark.parametrize(
    ("rules", "check", "problem"),
    [
        (ShowsTheMove, "secrets", "but the history tells"),
        (TellsSpectatorsTheMove, "secrets", "but the history tells"),
        (TellsTheDealInTheHistory, "secrets", "a secret shows in the history"),
        (ShowsTheCoin, "secrets", "but `seen` tells"),
        (ListsMovesByTheSecret, "secrets", "a secret shows in the legal moves"),
        (TellsTheDealInAnError, "secrets", "a secret shows in an error"),
        (ShowsTheDeal, "imagining", "contradicts the view"),
        (ShowsSpectatorsTheDeal, "imagining", "a spectator sees something"),
        (KeepsAClueToTheDeal, "imagining", "a state that `start` never deals"),
        (CannotImagine, "imagining", "no `imagine`"),
        (ImaginesNothing, "imagining", "leaves the secrets blank"),
        (ForgetsTheDigging, "imagining", "contradicts the view"),
        (ImaginesAFinishedGame, "imagining", "where the game is over"),
    ],
)
def test_a_leak_is_caught(failures, rules, check, problem):
    assert problem in failures(rules)[check].problem


def test_a_secret_in_the_scene_is_caught(failures):
    def render(view):
        return pb.Scene.of(view, prompt=f"dig for {MEMORY['prize']} coins")

    assert "shows in the scene" in failures(KeepsTheDealInAGlobal, render)["secrets"].problem
