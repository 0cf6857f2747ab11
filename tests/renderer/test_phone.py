"""What a player on a phone needs, measured on the pictures themselves."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageColor, ImageSequence

from engine import Game, Position, Side, new_game
from renderer import render_board, render_move
from renderer.charts import render_lead, render_ratings
from renderer.layout import HEIGHT, WIDTH, Layout

PHONE = 310
CODES = "DD2E44 F4900C FDCB58 78B159 55ACEE AA8ED6 C1694F E6E7E8 31373D"
SQUARES = [ImageColor.getrgb(f"#{code}") for code in CODES.split()]
LEAST_DIGIT = {5: 16, 6: 16, 7: 16, 8: 14, 9: 14}


def synthetic(row, stores=(0, 0), turn=Side.SOUTH, clockwise=False):
    """Kalah on a board of any width, with the same `row` on both sides."""
    rules = replace(new_game().rules, pits=len(row), clockwise=clockwise)
    position = Position(tuple(row) * 2, stores, turn)
    return Game(rules, position, position)


def picture(game, bottom=Side.SOUTH):
    return Image.open(io.BytesIO(render_board(game, bottom=bottom))).convert("RGB")


def around(image, point, across, down):
    """A greyscale patch of `image`, which may have been shrunk."""
    x, y = point
    box = (x - across, y - down, x + across, y + down)
    return image.crop([round(edge * image.width / WIDTH) for edge in box]).convert("L")


def ink_height(patch, ground):
    _, top, _, bottom = patch.point(lambda level: 255 * (abs(level - ground) > 45)).getbbox()
    return bottom - top


def test_a_board_is_three_by_two():
    game = new_game().play("A")
    for file in (render_board(game), render_move(game)):
        width, height = Image.open(io.BytesIO(file)).size
        assert width * 2 == height * 3


def test_charts_keep_their_own_proportions():
    for png in (render_ratings([0, 9], [1500, 1530]), render_lead([0, 3], [True, True], [1])):
        assert Image.open(io.BytesIO(png)).size == (960, 400)


@pytest.mark.parametrize("width", LEAST_DIGIT)
@pytest.mark.parametrize(("seeds", "stores"), [(0, (0, 48)), (1, (162, 7)), (48, (81, 100))])
def test_counts_are_high_enough_on_a_phone(width, seeds, stores):
    game = synthetic([seeds] * width, stores)
    layout = Layout.of(game.rules, Side.SOUTH)
    shrunk = picture(game).resize((PHONE, PHONE * HEIGHT // WIDTH), Image.Resampling.LANCZOS)
    for place in layout.places:
        patch = around(shrunk, layout.numeral(place), 16, 24 if place in layout.pits else 30)
        assert LEAST_DIGIT[width] <= ink_height(patch, ground=50)
        assert ink_height(patch, ground=50) < patch.height


@pytest.mark.parametrize("width", LEAST_DIGIT)
@pytest.mark.parametrize("turn", Side)
@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize("clockwise", [False, True])
def test_the_movers_keys_have_the_buttons_colours_from_left_to_right(
    width, turn, bottom, clockwise
):
    image = picture(synthetic([4] * width, turn=turn, clockwise=clockwise), bottom)
    layout = Layout(width, clockwise, has_stores=True, bottom=bottom)

    def keys(side):
        spots = sorted((layout.centre(pit)[0], layout.label(pit)[1]) for pit in layout.row(side))
        patches = (image.crop((x - 26, y - 26, x + 26, y + 26)) for x, y in spots)
        return [max(patch.getcolors())[1] for patch in patches]

    assert keys(turn) == SQUARES[:width]
    assert not set(keys(turn.other)) & set(SQUARES)


@pytest.mark.parametrize("width", LEAST_DIGIT)
@pytest.mark.parametrize("turn", Side)
def test_the_letters_on_keys_are_as_high_as_the_counts(width, turn):
    game = synthetic([4] * width, turn=turn)
    image, layout = picture(game), Layout.of(game.rules, Side.SOUTH)
    for pit in layout.row(turn):
        key = around(image, layout.label(pit), 20, 25)
        count = around(image, layout.numeral(pit), 16, 24)
        assert ink_height(key, key.getpixel((0, 0))) >= ink_height(count, 50) - 1


def test_a_pit_that_cannot_be_played_has_a_dim_key():
    # North must be fed, and only F reaches.
    game = new_game("oware", "1,0,1,0,0,3/0,0,0,0,0,0 21-22 s")
    image, layout = picture(game), Layout.of(game.rules, Side.SOUTH)
    keys = [around(image, layout.label(pit), 26, 26) for pit in range(6)]
    assert [max(key.getcolors())[1] > 100 for key in keys] == [False] * 5 + [True]


@pytest.mark.parametrize("row", [[9] * 9, [48, 0, 12, 1, 3, 0, 2, 14, 1], [12] * 8, [20] * 5])
@pytest.mark.parametrize("bottom", Side)
def test_crowded_boards_of_other_widths_are_small_and_can_be_played(row, bottom):
    game = synthetic(row).play("A")
    png = render_board(game, bottom=bottom)
    assert len(png) <= 50_000
    *_, last = ImageSequence.Iterator(Image.open(io.BytesIO(render_move(game, bottom=bottom))))
    assert last.convert("RGB").tobytes() == picture(game, bottom).tobytes()
