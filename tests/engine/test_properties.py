import contextlib
import itertools
import pickle
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import MoveError, PositionError, RulesError, new_game, parse_rules
from engine.steps import apply_steps
from engine.text import narrowed
from tests.games import ALL_RULES, any_rules, random_games


@given(random_games)
def test_seeds_are_conserved_and_the_game_ends_swept(stages):
    assert len({sum(game.position.places) for game in stages}) == 1
    assert not any(stages[-1].position.pits)
    assert stages[-1].legal_moves() == ()


@given(random_games)
def test_notation_round_trips(stages):
    for game in stages:
        assert new_game(str(game.rules), game.notation()).position == game.position


@given(random_games)
def test_steps_replay_to_the_result(stages):
    for game in stages[1:]:
        places = list(game.last_move.before.places)
        apply_steps(places, game.last_move.steps)
        assert tuple(places) == game.position.places


@given(random_games)
def test_a_tuzdyk_stays_empty_and_is_kept_to_the_end(stages):
    for before, after in itertools.pairwise(game.position for game in stages[:-1]):
        assert before.tuzdyks <= after.tuzdyks
        assert not any(after.pits[pit] for pit in after.tuzdyks)


@given(random_games)
def test_history_and_pickling_give_the_same_games(stages):
    assert list(pickle.loads(pickle.dumps(stages[-1])).history()) == stages


def test_rules_strings_round_trip():
    for text in ALL_RULES:
        assert parse_rules(str(parse_rules(text))) == parse_rules(text)


@settings(max_examples=300)
@given(st.text() | st.builds("{}{}".format, any_rules, st.text("=,:seedpit4 ", max_size=12)))
def test_any_rules_text_is_read_or_refused(text):
    with contextlib.suppress(RulesError):
        assert new_game(text).legal_moves()


_cell = st.sampled_from(["0", "0", "1", "2", "3", "13", "x", "1*", "2*", "0*", "٣", "-1", ""])
_row = st.lists(_cell, min_size=6, max_size=7).map(",".join)
_tail = st.sampled_from(["s", "n", "-", "s r2", "n r0", "n r9", "q"])
_near_position = st.builds(
    "{}/{} {}-{} {}".format, _row, _row, st.integers(0, 60), st.integers(0, 60), _tail
)


@settings(max_examples=500)
@given(any_rules, st.text() | _near_position)
def test_any_position_text_is_playable_or_refused(rules, text):
    with contextlib.suppress(PositionError):
        game = new_game(rules, text)
        assert game.is_over or game.legal_moves()
        for move in game.legal_moves():
            assert sum(game.play(move).position.places) == sum(game.position.places)


@given(st.text(max_size=3) | st.text("AaFfGｃ ", max_size=2))
def test_any_move_text_is_played_or_refused(text):
    with contextlib.suppress(MoveError):
        assert new_game().play(text).moves == unicodedata.normalize("NFKC", text).strip().upper()


@given(random_games)
def test_moves_played_together_give_the_same_game_as_one_by_one(stages):
    begun = stages[len(stages) // 3]
    for game in (begun, stages[2 * len(stages) // 3], stages[-1]):
        together = begun.play_all(game.moves[len(begun.moves) :])
        assert (together, together.seen, together.last_move) == (game, game.seen, game.last_move)


@given(st.text("aeｶﾞ가\u1100\u1161\u11a8ﷺ①ệ\u0301\u0316\u0323\u0344\u0f73") | st.text())
def test_narrowed_text_is_in_form_nfkc(text):
    assert narrowed(text) == unicodedata.normalize("NFKC", text)
