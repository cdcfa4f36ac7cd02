from collections import Counter
from numbers import Integral

import pytest

import pegbox
from pegbox import PASS, PLACE, Chance, Engine, Move, Moves, OptionError, Position
from pegbox.search import NO_MOVE, fingerprint, pick


def test_perft_gives_the_known_counts_of_noughts_and_crosses(noughts):
    counts = [Engine(noughts).perft(depth) for depth in range(7)]
    assert counts == [1, 9, 72, 504, 3024, 15120, 54720]


def test_perft_can_start_from_any_state(noughts, played):
    assert Engine(noughts).perft(2, played(noughts, "a1 b2").state) == 7 * 6


def test_random_noughts_and_crosses_has_its_known_odds(noughts):
    result = Engine(noughts).playouts(1000, seed=1)
    assert (result.games, result.unfinished) == (sum(result.wins) + result.draws, 0)
    assert (*result.wins, result.draws) == pytest.approx((585, 288, 127), abs=45)


def test_playouts_depend_on_the_seed_but_not_on_the_threads(dice):
    engine = Engine(dice)
    assert engine.playouts(50, seed=1) == engine.playouts(50, seed=1, threads=3)
    assert engine.playouts(50, seed=1) != engine.playouts(50, seed=2)


def test_playouts_ignore_repetition_and_stop_at_their_limit(shuffle):
    result = Engine(shuffle(repetition="draw", turn_limit=5)).playouts(3, limit=100)
    assert (result.steps, result.unfinished, result.wins) == (300, 3, (0, 0))


def test_an_interruption_stops_a_run_that_would_never_end(shuffle):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Engine(shuffle()).playouts(10**12, progress=interrupt)
    with pytest.raises(KeyboardInterrupt):
        Engine(shuffle()).perft(200, progress=interrupt)


def test_an_error_in_the_rules_reaches_the_caller(noughts):
    class Faulty(type(noughts)):
        def play(self, state, move):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        Engine(Faulty()).playouts(4, threads=2)


@pytest.mark.parametrize("depth", [-1, 201, 1.5])
def test_a_bad_depth_is_refused(noughts, depth):
    with pytest.raises(OptionError, match="depth must be a whole number from 0 to 200"):
        Engine(noughts).perft(depth)


def test_pick_gives_each_move_the_same_chance_whatever_its_group():
    groups, chance = [Moves(PLACE), Moves(PLACE, targets=0b111), Move(PASS)], Chance(1)
    counts = Counter(pick(groups, chance) for _ in range(4000))
    assert list(counts.values()) == pytest.approx([1000] * 4, abs=110)
    assert pick([Moves(PLACE)], chance) == NO_MOVE


def test_each_seed_and_stream_has_its_own_numbers():
    def numbers(chance):
        return tuple(chance.below(1 << 31) for _ in range(3))

    assert numbers(Chance(1, 2)) == numbers(Chance(1, 2))
    assert len({numbers(Chance(seed, stream)) for seed in range(20) for stream in range(20)}) == 400


def test_fingerprints_tell_wide_states_apart():
    states = [Position(1 << bit, 0, seat) for bit in range(384) for seat in (0, 1)]
    states += [Position(0, 1 << bit) for bit in range(384)]
    assert len(set(map(fingerprint, states))) == len(states)
    assert fingerprint({"a": 1, "b": 2}) == fingerprint({"b": 2, "a": 1})


def test_no_two_generators_write_to_one_cache_line():
    def written(chance):
        before = list(chance._state)
        chance.below(2)
        start = chance._state.buffer_info()[0]
        return {(start + 8 * n) // 64 for n, word in enumerate(chance._state) if word != before[n]}

    generators = [Chance(seed) for seed in range(50)]
    assert len(set().union(*map(written, generators))) == 50


def test_whole_numbers_of_other_types_count_as_ints(dice):
    @Integral.register
    class Whole:
        """As NumPy's are: no `int`, and no good for the generator's arithmetic."""

        def __index__(self):
            return 3

    engine, three = Engine(dice), Whole()
    assert engine.perft(three) == engine.perft(3)
    assert engine.playouts(three, three, three, threads=three) == engine.playouts(3, 3, 3)


class Overflowing(pegbox.Engine):
    """Its functions fail half way through their first real work."""

    def compile(self, function, *constants):
        def compiled(*arguments):
            *leading, tally, _ = arguments
            if self.obstacle is None and 0 not in leading[-2:]:
                if function.__name__ == "play_games":
                    function(*constants, *leading[:3], leading[2] + 2, *arguments[4:])
                else:
                    tally[0] += 5
                raise pegbox.CompileError(pegbox.Obstacle("too large"))
            return function(*constants, *arguments)

        return compiled


def test_after_an_overflow_python_goes_on_and_counts_nothing_twice(noughts, caplog):
    python = pegbox.Engine(noughts)
    assert Overflowing(noughts).playouts(9, seed=2) == python.playouts(9, seed=2)
    assert Overflowing(noughts).perft(3) == python.perft(3)
    assert caplog.messages == [f"{noughts.id} goes on in Python:\ntoo large"] * 2


def test_a_watcher_hears_of_each_outermost_wait_for_a_compiler(noughts):
    heard = []
    with pegbox.watch_compiling(heard.append), pegbox.compiling():
        pegbox.engine(noughts, wait=False)
    pegbox.engine(noughts, wait=False)
    assert heard == [True, False]


def test_one_generator_takes_up_the_seeds_and_places_of_others():
    one, other = pegbox.Chance(), pegbox.Chance(7, stream=3)
    one.restart(3, seed=7)
    assert one.below(1000) == other.below(1000)
    place, draws = other.tell(), [other.below(1000) for _ in range(5)]
    one.restart(0, seed=1)
    one.seek(place)
    assert [one.below(1000) for _ in range(5)] == draws
