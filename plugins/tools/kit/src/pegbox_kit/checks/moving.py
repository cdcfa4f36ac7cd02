"""Listed moves are distinct and playable, and all others are refused."""

from collections.abc import Iterator

from attrs import evolve

from pegbox import CHANCE, Move, MoveError, OwnNotation
from pegbox_kit.checks.bases import check_own_notation, check_round
from pegbox_kit.checks.flaws import FlawError, flaw_from, require
from pegbox_kit.checks.trials import Trial, sample

_MOST_PLAYED = 200
_TYPED = 3
_STRAYS = 8
_NONSENSE = ("", "?", "no-such-move", "x-", "9:=")


def check_moves(trial: Trial) -> None:
    rules = trial.rules
    for state in trial.latest:
        moves = trial.listed(state)
        _check_texts(trial, moves)
        _check_lists(trial, moves)
        for move in sample(moves, _MOST_PLAYED, trial.chance()):
            if rules.play(state, move) is None:
                raise FlawError("`play` returns None", "Return the state after the move.")
        if moves and rules.turn(state) == CHANCE:
            weights = [rules.weight(state, move) for move in moves]
            require(
                all(isinstance(weight, int) and weight >= 0 for weight in weights) and any(weights),
                f"the moves of chance have the weights {weights}",
                "Return whole numbers from `weight`: none below 0, and at least one above.",
            )
        if trial.crash is None and not trial.match.sealed:
            check_round(trial, state)
    if trial.crash is None:
        _check_typed(trial)
        _check_refused(trial)
        check_own_notation(trial)


def _check_texts(trial: Trial, moves: list[Move]) -> None:
    notation, texts = trial.rules.notation, set()
    for move in moves:
        if move.kind not in trial.rules.kinds:
            raise FlawError(
                f"a move is of the kind {move.kind!r}, which the rules do not declare",
                "List every kind of move in `kinds`.",
            )
        text = notation.text(move)
        if (parsed := notation.parse(text)) != move:
            raise FlawError(
                f"{move} is written {text!r}, which reads back as {parsed}",
                "Give a move only the parts that its kind writes, and write no two kinds alike.",
            )
        if text in texts:
            raise FlawError(f"{text} is listed twice", "Yield each move from `moves` only once.")
        texts.add(text)


def _check_lists(trial: Trial, moves: list[Move]) -> None:
    notation = trial.rules.notation
    for move in {move.kind: move for move in moves}.values():
        words = notation.split(text := notation.text(move))
        require(
            len(words) == 1 and notation.parse(words[0]) == move,
            f"{text!r} falls apart in a list of moves, such as that of --moves",
            "Write kinds without commas and semicolons, and unlike the move number `1.`.",
        )


def _check_typed(trial: Trial) -> None:
    match, fix = trial.match, "Let `read` return a move's own text unchanged, as `(text,)`."
    for text in sample(match.legal(), _TYPED, trial.chance()):
        try:
            played = trial.steps_for(text)
        except MoveError as error:
            raise FlawError(f"{text} is listed, but refused: {error}", fix) from None
        except Exception:
            continue  # the fault lies in the next position, and is reported with its moves
        require(played == [text], f"typing {text} plays {' '.join(played) or 'nothing'}", fix)


def _check_refused(trial: Trial) -> None:
    for text in unlisted(trial):
        try:
            played = trial.steps_for(text)
        except MoveError:
            continue
        except Exception as error:
            flaw = flaw_from(error)
            raise FlawError(f"refusing {text!r} raises {flaw.problem}", flaw.fix) from None
        if text not in _NONSENSE and len(played) == 1:
            if isinstance(trial.rules, OwnNotation):
                continue  # its reader may take a kind's text for another move
            move, notation = trial.rules.notation.parse(text), trial.rules.notation
            if notation.parse(played[0]) == evolve(move, source=move.target, target=move.source):
                continue  # a game may let the two ends of a line be named in either order
        raise FlawError(
            f"{text!r} is not listed, but it is accepted as {' '.join(played) or 'no step at all'}",
            "Let `read` return what it does not know unchanged, so that the match refuses it.",
        )


def unlisted(trial: Trial) -> list[str]:
    """Texts that the match should refuse: nonsense, and well-formed moves that are not legal."""
    legal = set(trial.match.legal())
    return [text for text in dict.fromkeys((*_NONSENSE, *_strays(trial))) if text not in legal]


def _strays(trial: Trial) -> Iterator[str]:
    notation, board, chance = trial.rules.notation, trial.rules.board, trial.chance()
    for _ in range(_STRAYS):
        yield notation.text(notation.move(chance.below(notation.count)))
    # Near misses reach the branches of `explain` that blind draws seldom do.
    yield from trial.moves[-2:]
    yield from (kind for kind in trial.rules.kinds if "{" not in kind)
    for text in sample(trial.match.legal(), _STRAYS // 2, chance):
        if (move := notation.parse(text)).target.bit_count() == 1:
            yield notation.text(evolve(move, target=board.cell_at(chance.below(len(board)))))
