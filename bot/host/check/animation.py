"""Whether an animation, as Discord serves it, still comes to rest on the right position."""

import io

from PIL import Image, ImageChops, ImageSequence

from bot.host.check.report import Failed

_CURE = "Players can choose still boards in /settings. Please report this, with these lines."
# Pictures are compared this small, where resizing and a new palette hardly show but a seed does.
_WIDTH, _OTHER_COLOUR, _MOST_OTHER = 120, 48, 0.001
_LEAST_REST_MS = 10_000


def compare(sent: bytes, served: bytes) -> str:
    try:
        with Image.open(io.BytesIO(sent)) as ours, Image.open(io.BytesIO(served)) as theirs:
            size = _WIDTH, _WIDTH * ours.height // ours.width
            (expected, _), (found, frames) = _last_frame(ours, size), _last_frame(theirs, size)
            loops, rests = "loop" in theirs.info, theirs.info.get("duration", 0)
    except (OSError, ValueError):
        raise Failed(f"What Discord serves is not a whole picture. {_CURE}") from None
    if frames < 2:
        raise Failed(f"Discord serves it as a still. {_CURE}")
    differences = ImageChops.difference(expected, found).convert("L").histogram()
    if sum(differences[_OTHER_COLOUR:]) > _MOST_OTHER * sum(differences):
        raise Failed(f"Its last frame is not the position after the move. {_CURE}")
    if loops and rests < _LEAST_REST_MS:
        raise Failed(f"Discord makes it loop without resting on its last frame. {_CURE}")
    return f"Discord serves {frames} frames, and the last is the position after the move."


def _last_frame(image: Image.Image, size: tuple[int, int]) -> tuple[Image.Image, int]:
    frames = sum(1 for _frame in ImageSequence.Iterator(image))
    image.seek(frames - 1)
    return image.convert("RGB").resize(size, Image.Resampling.BOX), frames
