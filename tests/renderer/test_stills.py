import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from engine import VARIANTS, Side, new_game
from engine.solitaire import Solitaire
from engine.stages import stages
from engine.steps import NewRound
from renderer import render_board, render_choice, render_solitaire, render_stage
from renderer.layout import CENTRE, HEIGHT, WIDTH, Layout
from tests.games import random_game

SIX = Layout(6, clockwise=False, has_stores=True)
SEVEN = Layout(7, clockwise=False, has_stores=True)


def decode(png):
    return Image.open(io.BytesIO(png)).convert("RGBA")


def picture(game):
    return decode(render_board(game))


def altered(game, **fields):
    return replace(game, position=replace(game.position, **fields))


def patch(image, point, reach):
    """In greyscale, because nothing may depend on colour vision."""
    x, y = point
    return image.crop((x - reach, y - reach, x + reach, y + reach)).convert("L")


def changed_places(first, second, layout):
    """The places that differ plainly. A neighbour's ring may graze a place, so the rim is cut."""

    def differs(place):
        (x, y), (radius, stretch) = layout.centre(place), layout.hollow(place)
        box = (x - radius + 1, y - radius - stretch, x + radius - 1, y + radius + stretch)
        patches = (image.crop(box).convert("L") for image in (first, second))
        return sum(ImageChops.difference(*patches).histogram()[40:]) > 100

    return set(filter(differs, layout.places))


@pytest.mark.parametrize("rules", [*VARIANTS, "walak-pussa:pits=6,rounds=3"])
def test_every_stage_of_a_game_is_a_small_png_of_its_own(rules):
    games = random_game(rules, 1)
    files = {render_board(game) for game in games}
    assert len(files) == len(games)
    for png in files:
        assert len(png) <= 50_000
        assert decode(png).size == (WIDTH, HEIGHT)


def test_the_fullest_board_is_small_too():
    game = new_game("kalah", "14,14,14,14,14,14/14,14,14,14,14,14 16-16 s")
    assert len(render_board(game)) <= 50_000


def test_only_the_corners_are_transparent():
    alpha = picture(random_game("congkak", 2)[5]).getchannel("A")
    assert alpha.getpixel((0, 0)) == 0
    assert alpha.crop((14, 14, WIDTH - 14, HEIGHT - 14)).getextrema() == (255, 255)


def has_tray(image, side):
    """Whether the rail is dark between two letters, where it is otherwise bare wood."""
    x, y = SIX.label(6 * side + 2)
    return max(patch(image, (x + SIX.pitch // 2, y), 6).tobytes()) < 60


@pytest.mark.parametrize("side", Side)
def test_only_the_side_to_move_has_a_tray(side):
    image = picture(altered(new_game(), turn=side))
    assert has_tray(image, side)
    assert not has_tray(image, side.other)


def test_a_stopped_game_has_no_tray():
    game = new_game().play("A")
    stopped = decode(render_board(game, stopped=True))
    assert not any(has_tray(stopped, side) for side in Side)
    assert changed_places(stopped, picture(game), SIX) == set()


@pytest.mark.parametrize(("rules", "pit_a_is_left"), [("walak-pussa", True), ("congkak", False)])
def test_clockwise_games_are_mirrored(rules, pit_a_is_left):
    empty = altered(new_game(rules), pits=(0,) * 14)
    seeded = altered(empty, pits=(5,) + (0,) * 13)
    change = ImageChops.difference(picture(empty), picture(seeded))
    left, top, right, _ = change.getbbox(alpha_only=False)
    assert top > CENTRE[1]
    assert right < WIDTH / 4 if pit_a_is_left else left > WIDTH * 3 / 4


@pytest.mark.parametrize(
    ("position", "move", "marked"),
    [
        ("4,4,4,4,4,4/4,4,4,4,4,4 0-0 s", "A", {0, 4}),
        ("1,0,4,4,4,4/4,4,4,4,7,4 0-0 s", "A", {0, 1, 10, 12}),
        ("4,4,4,4,4,4/4,4,4,4,4,4 0-0 n", "c", {8, 13}),
    ],
)
def test_the_last_move_marks_its_origin_its_end_its_captures_and_its_gain(position, move, marked):
    game = new_game("kalah", position).play(move)
    assert changed_places(picture(game), picture(replace(game, last_move=None)), SIX) == marked


def test_a_whole_turn_marks_every_pit_played():
    game = new_game().play_all("CF")
    turn, bare = (decode(render_board(game, moves=moves)) for moves in (2, []))
    assert changed_places(turn, bare, SIX) == {2, 5, 9, 12}


@pytest.mark.parametrize("rules", ["kalah", "congkak"])
def test_from_north_the_board_is_turned_half_round(rules):
    width = new_game(rules).rules.pits
    empty = altered(new_game(rules), pits=(0,) * 2 * width, turn=None)

    def change(side):
        pits = [0] * 2 * width
        pits[side * width] = 5
        boards = (empty, altered(empty, pits=tuple(pits)))
        pair = (decode(render_board(game, bottom=side)) for game in boards)
        return ImageChops.difference(*pair).getbbox(alpha_only=False)

    assert change(Side.NORTH) == change(Side.SOUTH)


def test_neither_a_capture_nor_a_gain_is_red():
    game = new_game("kalah", "1,0,4,4,4,4/4,4,4,4,7,4 0-0 s").play("A")
    for x, y in (SIX.bowl_centre(10), SIX.badge(12)):
        colours = picture(game).crop((x - 20, y - 16, x + 20, y + 16)).getcolors()
        assert not any(red > 150 and green < 70 for _, (red, green, _, _) in colours)


def test_the_played_pit_and_the_better_one_differ_without_colour():
    game = new_game()
    first, second = (decode(render_choice(game, *pits)) for pits in ("AC", "CA"))
    assert changed_places(first, picture(game), SIX) >= {0, 2}
    assert changed_places(first, second, SIX) >= {0, 2}


@pytest.mark.parametrize("rules", [*VARIANTS, "walak-pussa:rounds=3"])
def test_the_stages_of_a_move_add_up_to_it(rules):
    for game in random_game(rules, 3)[1:]:
        cut = list(stages(game.last_move))
        assert sum((stage.steps for stage in cut), ()) == game.last_move.steps
        assert cut[-1].after.places == game.position.places


def test_each_lap_and_the_capture_have_a_picture_of_their_own():
    game = new_game("walak-pussa").play("A")
    pictures = {render_stage(game.rules, stage) for stage in stages(game.last_move)}
    assert len(pictures) == game.last_move.laps + 1


def test_a_capture_shows_its_size():
    small, large = (
        picture(new_game("kalah", f"1,0,4,4,4,4/4,4,4,4,{seeds},4 0-0 s").play("A"))
        for seeds in (3, 7)
    )
    assert 10 in changed_places(small, large, SIX)


def test_a_new_round_carries_no_marks_from_the_old_one():
    games = random_game("walak-pussa:rounds=3", 1)[1:]
    game = next(game for game in games if game.last_move.all(NewRound))
    assert render_board(game) == render_board(replace(game, last_move=None))


@pytest.mark.parametrize(("field", "seeds"), [("closed", 0), ("marked", 2), ("marked", 40)])
def test_closed_and_marked_pits_stand_out(field, seeds):
    plain = altered(new_game("walak-pussa"), pits=(4, 4, seeds) + (4,) * 11)
    special = altered(plain, **{field: frozenset({2})})
    assert changed_places(picture(plain), picture(special), SEVEN) == {2}


def test_each_result_looks_different_even_at_the_same_score():
    over = new_game("kalah", "0,0,0,0,0,0/0,0,0,0,0,0 24-24 -")
    games = [replace(over, outcome=replace(over.outcome, winner=side)) for side in (*Side, None)]
    assert len({patch(picture(game), CENTRE, 160).tobytes() for game in games}) == 3


@pytest.mark.parametrize("pit", [0, 6, 13])
def test_the_solitaire_shows_the_next_pit(pit):
    waiting, chosen = (decode(render_solitaire(s)) for s in (Solitaire(), Solitaire(pit)))
    assert changed_places(waiting, chosen, Layout(7, clockwise=True, has_stores=False)) == {pit}


def test_threads_draw_the_same_pictures():
    games = [game for rules in VARIANTS for game in random_game(rules, 7)[:8]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(render_board, games)) == list(map(render_board, games))
