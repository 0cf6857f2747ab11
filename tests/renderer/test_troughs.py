"""The board of Togyzkumalak and Bestemshe, measured on the pictures themselves."""

from dataclasses import replace

import pytest
from PIL import Image

from engine import Side, new_game
from renderer import render_board, render_move
from renderer.board import gain, numeral
from renderer.layout import HEIGHT, WIDTH, Layout
from renderer.palette import SIDE_COLOURS
from tests.renderer.test_animations import check, lasting, shows
from tests.renderer.test_phone import PHONE, SQUARES, around, ink_height, picture

GAMES = ["togyzkumalak", "bestemshe"]
NINE = Layout.of(new_game("togyzkumalak").rules, Side.SOUTH)


def altered(rules, **fields):
    game = new_game(rules)
    return replace(game, position=replace(game.position, **fields))


def on_a_phone(game, bottom=Side.SOUTH):
    size = (PHONE, PHONE * HEIGHT // WIDTH)
    return picture(game, bottom).resize(size, Image.Resampling.LANCZOS)


def colours_in(image, layout, place):
    """Each colour inside a hollow, with its number of pixels."""
    (x, y), shape = layout.centre(place), layout.hollow(place)
    across, down = (shape.radius + straight for straight in shape.straight)
    box = (x - across, y - down, x + across, y + down)
    return image.crop([round(edge * image.width / WIDTH) for edge in box]).getcolors(10**6)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("bottom", Side)
def test_on_a_phone_the_odd_pits_and_no_others_have_a_red_seed(rules, bottom):
    layout = Layout.of(new_game(rules).rules, bottom)
    for first in range(0, 49, layout.width):
        pits = tuple(range(first, first + layout.width)) * 2
        image = on_a_phone(altered(rules, pits=pits, stores=(81, 40)), bottom)
        for place, count in enumerate((*pits, 81, 40)):
            seen = colours_in(image, layout, place)
            red = sum(n for n, (r, g, b) in seen if r > 130 and g < 0.45 * r and b > 0.9 * g)
            assert red >= 10 if count % 2 else red == 0, (place, count)


@pytest.mark.parametrize("rules", GAMES)
def test_the_stores_lie_between_the_rows_each_beside_its_own(rules):
    layout = Layout.of(new_game(rules).rules, Side.SOUTH)
    from_the_top = [layout.width, layout.store(Side.NORTH), layout.store(Side.SOUTH), 0]
    assert sorted(from_the_top, key=lambda place: layout.centre(place)[1]) == from_the_top


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(("seeds", "stores"), [(0, (0, 48)), (1, (162, 7)), (48, (81, 100))])
def test_counts_are_high_enough_on_a_phone(rules, seeds, stores):
    layout = Layout.of(new_game(rules).rules, Side.SOUTH)
    game = altered(rules, pits=(seeds,) * len(layout.pits), stores=stores)
    image = on_a_phone(game)
    for place in layout.places:
        assert ink_height(around(image, layout.numeral(place), 16, 20), ground=50) >= 14
    assert len(render_board(game)) <= 50_000


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("turn", Side)
@pytest.mark.parametrize("bottom", Side)
def test_the_movers_keys_have_the_buttons_colours_from_left_to_right(rules, turn, bottom):
    game = altered(rules, turn=turn)
    image, layout = picture(game, bottom), Layout.of(game.rules, bottom)
    spots = sorted(map(layout.label, layout.row(turn)))
    keys = (image.crop((x - 28, y - 22, x + 28, y + 22)) for x, y in spots)
    assert [max(key.getcolors())[1] for key in keys] == SQUARES[: layout.width]


def test_both_rows_have_the_same_numbers():
    south, north = (picture(altered("togyzkumalak", turn=side), side) for side in Side)
    keys = [around(south, NINE.label(pit), 28, 22).tobytes() for pit in range(9)]
    assert keys == [around(north, NINE.label(pit), 28, 22).tobytes() for pit in range(9)]


@pytest.mark.parametrize("bottom", Side)
def test_a_tuzdyk_has_the_colour_of_its_owner(bottom):
    game = new_game("togyzkumalak", "9,9,t,9,9,9,9,9,9/9,9,9,9,t,9,9,9,9 9-9 s")
    image, layout = picture(game, bottom), Layout.of(game.rules, bottom)
    owners = {
        pit: side
        for pit in layout.pits
        for side in Side
        if any(n > 900 and c == SIDE_COLOURS[side] for n, c in colours_in(image, layout, pit))
    }
    assert owners == {2: Side.NORTH, 13: Side.SOUTH}


def test_a_seed_sown_into_the_opponents_tuzdyk_is_seen_to_reach_their_store():
    game = new_game("togyzkumalak", "4,9,t,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9 9-9 s").play(1)
    gif = render_move(game)
    check(gif, render_board(game))
    *_, sown, paid, still = (frame.convert("RGB") for frame in lasting(gif))
    assert shows(sown, numeral(NINE, 19, 9))
    for frame in (paid, still):
        assert shows(frame, numeral(NINE, 19, 10))
        assert shows(frame, gain(NINE, 2, 1, SIDE_COLOURS[Side.NORTH]))
