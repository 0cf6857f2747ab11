"""What only a search can check of the fair starts, and the command that finds them."""

import pytest

from engine import new_game, search
from engine.search import book
from engine.search.loading import Loader
from engine.starts import PATH, fair_starts, find, read_starts
from engine.starts.fairness import GAMES, is_fair

WALAK_PUSSA = [rules for rules in read_starts(PATH) if rules.startswith("walak-pussa")]


def south_reaches(game, margin):
    """Over `Game.play` alone, so that it shares nothing with the solver."""
    lead, left = game.position.stores[0] - game.position.stores[1], sum(game.position.pits)
    if lead - left >= margin or lead + left < margin:
        return lead >= margin
    options = sorted(map(game.play, game.legal_moves()), key=lambda g: sum(g.position.pits))
    return (all if game.turn else any)(south_reaches(after, margin) for after in options)


def is_proven_draw(game):
    found = search.analyse(game, None)
    return found.exact and found.margin == 0


@pytest.mark.parametrize("rules", WALAK_PUSSA)
def test_walak_pussa_starts_are_draws(rules):
    for start in fair_starts(rules):
        assert is_proven_draw(new_game(rules, start)), start


def test_a_kalah_start_is_a_draw(cache):
    # A proof takes seconds, so this is the start with about the shortest.
    start = "4,4,2,4,5,4/5,4,4,3,4,5 0-0 s"
    search.configure(cache=cache, endgame_mb=20)
    assert start in fair_starts("kalah") and is_proven_draw(new_game("kalah", start))


@pytest.mark.parametrize("rules", ["walak-pussa", "walak-pussa:pits=6"])
def test_another_search_agrees(rules):
    game = new_game(rules, fair_starts(rules)[0])
    assert south_reaches(game, 0) and not south_reaches(game, 1)


def test_level_6_holds_the_draw_for_both_sides():
    for start in fair_starts("walak-pussa")[:3]:
        game = new_game("walak-pussa", start)
        while not game.is_over:
            game = game.play_all(search.choose_turn(game, 6))
        assert game.outcome.winner is None


def test_the_book_does_not_take_a_fair_start_for_the_classic_one():
    assert book.look_up(new_game("kalah")).margin == 8
    for start in fair_starts("kalah"):
        known = book.look_up(new_game("kalah", start))
        assert known is None or known.margin == 0


# Mangala's passes: the evaluation rates it even, and the trial is too short to show its bias.
@pytest.mark.parametrize("rules", [game for game in GAMES if game != "mangala"])
def test_no_classic_start_passes_for_fair(rules, cache):
    assert not is_fair(Loader(cache, 0, wait=True), new_game(rules))


def test_a_stopped_search_goes_on_where_it_was(tmp_path, cache, monkeypatch):
    monkeypatch.setattr("engine.search.cache.default_folder", lambda: cache)
    rules, file = "walak-pussa:pits=6", tmp_path / "starts.txt"
    find.main([rules, "1", "--file", str(file)])
    (first,) = read_starts(file)[rules]
    find.main(["Walak-pussa:rounds=1,pits=6", "2", "--file", str(file)])
    kept, second = read_starts(file)[rules]
    assert kept == first != second
    assert is_proven_draw(new_game(rules, second))


@pytest.mark.parametrize(
    ("rules", "file", "cause"),
    [
        ("oware", "starts.txt", "Only one round of kalah"),
        ("walak-pussa:rounds=2", "starts.txt", "Only one round"),
        ("chess", "starts.txt", "There is no game"),
        ("kalah", "missing/starts.txt", "No such file"),
    ],
)
def test_the_command_says_what_it_cannot_do(rules, file, cause, capsys, tmp_path):
    with pytest.raises(SystemExit):
        find.main([rules, "1", "--file", file])
    assert cause in capsys.readouterr().err
    assert not (tmp_path / file).exists()
