import pytest
from PIL import Image, ImageChops

from renderer.layout import HEIGHT, WIDTH, Layout
from renderer.seeds import pile

LAYOUTS = [Layout(width, clockwise=False, has_stores=True) for width in (5, 6, 7, 8, 9)]


def seeds(layout, place, count):
    """The palette indices round a place, where zero means that nothing was drawn."""
    canvas = Image.new("P", (WIDTH, HEIGHT))
    for sprite, box in pile(layout, place)[:count]:
        canvas.paste(sprite.image, box, sprite.mask)
    x, y = layout.bowl_centre(place)
    cut = canvas.crop((x - 70, y - 150, x + 70, y + 150))
    return Image.frombytes("L", cut.size, cut.tobytes())


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("place", [0, -1])
def test_one_more_seed_shows_and_disturbs_no_other(layout, place):
    piles = [seeds(layout, layout.places[place], count) for count in range(201)]
    for count in range(200):
        left, top, right, bottom = ImageChops.difference(*piles[count : count + 2]).getbbox()
        assert 10 < right - left < 30
        assert 10 < bottom - top < 30


@pytest.mark.parametrize("layout", LAYOUTS)
def test_eight_seeds_do_not_hide_each_other(layout):
    def area(place, count):
        return sum(seeds(layout, place, count).histogram()[1:])

    for place in layout.places:
        # Shadows overlap a little.
        assert area(place, 8) > 0.85 * 8 * area(place, 1)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_largest_heap_stays_out_of_the_next_hollow(layout):
    for place in layout.places:
        left, _, right, _ = seeds(layout, place, 200).getbbox()
        assert max(70 - left, right - 70) <= layout.hollow(place).radius + 6
