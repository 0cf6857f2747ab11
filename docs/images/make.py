"""Redraw the manual's pictures with the bot's own renderer."""

from pathlib import Path

from engine import new_game
from renderer import render_board, render_move

HERE = Path(__file__).parent

if __name__ == "__main__":
    game = new_game("kalah").play_all("CFbfA")
    # The bot's GIFs play once and hold. On a page, this one loops after three seconds.
    gif = render_move(game, moves=5)
    last_delay = gif.rindex(b"\x21\xf9\x04") + 4
    gif = gif[:last_delay] + (300).to_bytes(2, "little") + gif[last_delay + 2 :]
    after_palette = 13 + 3 * 256
    loop = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
    (HERE / "game.gif").write_bytes(gif[:after_palette] + loop + gif[after_palette:])
    (HERE / "board.png").write_bytes(render_board(game))
    position = "4,12,3,t,1,14,6,2,5/7,2,t,13,4,1,9,10,3 34-32 s"
    (HERE / "togyzkumalak.png").write_bytes(
        render_board(new_game("togyzkumalak", position).play(2))
    )
