"""Redraw the manual's boards with the bot's own renderer."""

from pathlib import Path

from engine import new_game
from renderer import render_board

HERE = Path(__file__).parent

if __name__ == "__main__":
    game = new_game("kalah").play_all("CFbfA")
    (HERE / "board.png").write_bytes(render_board(game))
    position = "4,12,3,t,1,14,6,2,5/7,2,t,13,4,1,9,10,3 34-32 s"
    (HERE / "togyzkumalak.png").write_bytes(
        render_board(new_game("togyzkumalak", position).play(2))
    )
