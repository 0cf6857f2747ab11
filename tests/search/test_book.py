import pytest

from engine import Side, new_game
from engine.search import Analysis, analyse, book, choose_move, make_book, rate_moves
from tests.search.reference import with_unknown_capture

NO_TIME = 1e-9


def test_kalahs_opening_is_known_at_once():
    assert analyse(new_game(), NO_TIME) == Analysis("C", 8, True)
    assert choose_move(new_game(), 6) == "C"
    for moves in "", "C":
        rated = rate_moves(new_game().play_all(moves), NO_TIME)
        assert all(found.exact for found in rated)
        assert rated[0].margin == 8 > rated[-1].margin
    assert analyse(new_game().play_all("CF"), NO_TIME).margin == -8


def test_other_rules_do_not_read_it():
    for game in new_game("kalah:capture=always"), with_unknown_capture(new_game()):
        assert not analyse(game, NO_TIME).exact


def test_every_drawn_start_is_known_at_once():
    """If this fails after a change to the starts, run `python -m engine.search.make_book`."""
    starts = list(make_book.drawn_starts())
    assert {game.rules.name for game in starts} == set(make_book.DRAWN)
    for game in starts:
        rated = rate_moves(game, NO_TIME)
        assert (rated[0].margin, rated[0].exact) == (0, True), game


def test_entries_agree_with_those_that_follow_them():
    for (rules, position), found in book.entries().items():
        game = new_game(str(rules), position)
        assert found.best in game.legal_moves()
        for move in game.legal_moves():
            if later := book.look_up(after := game.play(move)):
                margin = later.margin if after.turn is game.turn else -later.margin
                assert margin == found.margin if move == found.best else margin <= found.margin


def test_a_sample_of_its_moves_holds_the_draw():
    starts = [game for game in make_book.drawn_starts() if game.rules.name == "walak-pussa"]
    for game in starts[::32]:
        after = game.play(book.look_up(game).best)
        assert after.turn is Side.NORTH and analyse(after, None).margin == 0


@pytest.mark.parametrize("search", [analyse, lambda *given: rate_moves(*given)[0]])
def test_a_search_with_no_limit_proves_for_itself(search, monkeypatch):
    game = new_game("walak-pussa")
    wrong = {(game.rules, game.notation()): Analysis("A", 40, True)}
    monkeypatch.setattr(book, "entries", lambda: wrong)
    assert search(game, NO_TIME) == Analysis("A", 40, True)
    assert search(game, None) == Analysis("B", 4, True)
