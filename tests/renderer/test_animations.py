import io
from dataclasses import replace
from statistics import median

import pytest
from PIL import Image, ImageSequence

from engine import VARIANTS, Side, new_game
from engine.solitaire import Solitaire
from engine.steps import NewRound
from renderer import (
    render_board,
    render_game,
    render_move,
    render_solitaire,
    render_solitaire_move,
)
from renderer.animations import move_frames
from renderer.board import numeral
from renderer.hand import fast_forward
from renderer.layout import CENTRE, HEIGHT, WIDTH, Layout
from renderer.marks import burst
from renderer.palette import SIDE_COLOURS
from tests.games import random_game

SIX = Layout(6, clockwise=False, has_stores=True)
BETWEEN_THE_RAILS = (0, 92, WIDTH, HEIGHT - 92)
ENDLESS = "7,6,5,4,3,2,1/7,6,5,4,3,2,1 0-0 s"


def pixels(image):
    return image.convert("RGBA").tobytes()


def still(png):
    return pixels(Image.open(io.BytesIO(png)))


def frames(gif):
    return ImageSequence.Iterator(Image.open(io.BytesIO(gif)))


def lasting(gif):
    """The frames that stay long enough to be seen."""
    return (frame for frame in frames(gif) if frame.info["duration"] > 20)


def shows(frame, stamp):
    sprite, box = stamp
    seen = frame.crop(box).convert("RGB")
    return Image.composite(sprite.image.convert("RGB"), seen, sprite.mask) == seen


def check(gif, png):
    """Assert what holds for every move, and return its milliseconds of motion."""
    image = Image.open(io.BytesIO(gif))
    assert "loop" not in image.info
    assert pixels(image) == still(png)
    *motion, hold = (frame.info["duration"] for frame in ImageSequence.Iterator(image))
    image.seek(len(motion))
    assert pixels(image) == still(png)
    assert hold >= 60_000
    assert motion[0] <= 100
    assert min(motion) >= 20
    assert sum(motion) <= 12_000
    assert len(gif) <= 2_000_000
    return sum(motion)


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_move_begins_and_ends_on_the_still(rules):
    stages = random_game(rules, 1)
    for game in (stages[1], stages[len(stages) // 2], stages[-1]):
        check(render_move(game), render_board(game))


@pytest.mark.parametrize(
    ("rules", "position"),
    [
        ("walak-pussa", ENDLESS),
        ("kalah", "199,0,0,0,0,0/1,0,0,0,0,0 0-0 s"),
        ("walak-pussa", "200,0,0,0,0,0,0/0,0,0,0,0,0,0 0-0 s"),
        ("congkak", "18,14,14,14,14,14,14/14,14,14,14,14,14,14 0-0 s"),
    ],
)
def test_the_longest_moves_stay_within_the_limits(rules, position):
    game = new_game(rules, position).play("A")
    check(render_move(game), render_board(game))


def test_a_kalah_move_goes_seed_by_seed_in_about_two_seconds():
    game = new_game().play("A")
    gif = render_move(game)
    assert 1_500 <= check(gif, render_board(game)) <= 2_500
    rows = [
        "".join(str(n) for pit in range(6) for n in (0, 4, 5) if shows(f, numeral(SIX, pit, n)))
        for f in lasting(gif)
    ]
    assert rows == ["444444", "044444", "054444", "055444", "055544", "055554", "055554"]


def test_captures_come_pit_by_pit():
    gif = render_move(new_game("oware", "4,4,4,4,4,2/1,1,4,4,4,4 0-0 s").play("F"))
    two = burst(2, SIX.radius, 1, SIDE_COLOURS[0])
    bursts = [sum(shows(f, two.at(SIX.bowl_centre(pit))) for pit in (6, 7)) for f in lasting(gif)]
    assert bursts[-4:] == [0, 1, 2, 2]


@pytest.mark.parametrize(("position", "signs"), [(ENDLESS, 1), (None, 0)])
def test_only_a_skip_shows_the_sign(position, signs):
    gif = render_move(new_game("walak-pussa", position).play("A"))
    assert sum(shows(frame, fast_forward().at(CENTRE)) for frame in frames(gif)) == signs


def test_a_new_round_ends_on_its_layout():
    stages = random_game("walak-pussa:rounds=3", 1)[1:]
    game = next(game for game in stages if game.last_move.all(NewRound))
    check(render_move(game), render_board(game))


def test_a_run_shows_each_move_in_turn():
    first = new_game().play("C")
    second = first.play("A")

    def pits(gif):
        return [pixels(frame.crop(BETWEEN_THE_RAILS)) for frame in lasting(gif)]

    assert pits(render_move(second, 2)) == pits(render_move(first))[:-1] + pits(render_move(second))


def test_the_rails_show_whose_turn_it_is_now_throughout():
    game = new_game().play("A")
    board = Image.open(io.BytesIO(render_board(game)))
    for frame in frames(render_move(game)):
        for rail in ((0, 0, WIDTH, 86), (0, HEIGHT - 86, WIDTH, HEIGHT)):
            assert pixels(frame.crop(rail)) == pixels(board.crop(rail))


def test_the_median_kalah_move_is_within_100_kb():
    games = [game for seed in range(3) for game in random_game("kalah", seed)[1:]]
    assert median(len(render_move(game)) for game in games) <= 100_000


@pytest.mark.parametrize("rules", ["walak-pussa:pits=6", *VARIANTS])
def test_no_frame_reaches_past_the_picture(rules):
    for game in random_game(rules, 2)[-6:]:
        for image, (left, top), _ in move_frames(game):
            assert 0 <= left <= WIDTH - image.width
            assert 0 <= top <= HEIGHT - image.height


def test_a_run_of_more_moves_than_were_played_stays_within_the_limits():
    game = random_game("oware", 1)[-1]
    check(render_move(game, 1_000), render_board(game))


@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize(
    ("rules", "letters"), [("avalanche", "BBCEABDDAEDC"), ("congkak", "ABGGACAFBAA")]
)
def test_a_long_turn_stays_within_the_limits_and_ends_with_all_of_it_marked(rules, letters, bottom):
    game = new_game(rules).play_all(letters)
    turn = game.last_moves(len(letters))
    png = render_board(game, moves=turn, bottom=bottom)
    check(render_move(game, turn, bottom=bottom), png)
    assert 900 <= check(render_move(game, turn, bottom=bottom, brief=True), png) <= 1_100


def test_a_whole_game_can_be_seen_from_north():
    game = new_game().play("A")
    expected = [still(render_board(g, bottom=Side.NORTH)) for g in (game, new_game(), game)]
    assert list(map(pixels, frames(render_game(game, bottom=Side.NORTH)))) == expected


def test_a_run_needs_a_move():
    with pytest.raises(ValueError, match="at least one"):
        render_move(new_game(), 0)


def test_before_any_move_there_is_one_frame():
    assert list(map(pixels, frames(render_move(new_game())))) == [still(render_board(new_game()))]
    gif = render_solitaire_move(Solitaire())
    assert list(map(pixels, frames(gif))) == [still(render_solitaire(Solitaire()))]


@pytest.mark.parametrize("laps", [1, 105])
def test_the_solitaire_begins_and_ends_on_the_still(laps):
    solitaire = Solitaire(7).sow(laps)
    check(render_solitaire_move(solitaire), render_solitaire(solitaire))


@pytest.mark.parametrize("moves", [0, 5])
def test_a_short_game_has_a_still_for_every_move(moves):
    stages = random_game("kalah", 1)[: moves + 1]
    expected = [still(render_board(game)) for game in (stages[-1], *stages)]
    assert list(map(pixels, frames(render_game(stages[-1])))) == expected


def test_a_game_of_a_thousand_crowded_moves_stays_within_the_limits(monkeypatch):
    # Random play never lasts so long, so the openings of several games are strung together.
    start = new_game("congkak", "18,14,14,14,14,14,14/14,14,14,14,14,14,14 0-0 s")
    stages = [start.play(letter) for letter in "ABCDEFG"] * 143
    monkeypatch.setattr(type(start), "history", lambda _: iter(stages))
    gif = render_game(replace(stages[-1], moves="A" * 1_000))
    assert len(gif) <= 8_000_000
    assert 60_000 <= sum(frame.info["duration"] for frame in frames(gif)) <= 91_000
