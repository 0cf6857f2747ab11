"""The two sides of a match: another program, and a level of ours."""

import math
from collections.abc import Mapping
from time import perf_counter

from engine.game import Game
from engine.rules import Rules
from engine.search import LEVELS, levels
from engine.search.loading import Loader
from engine.search.plain import PlainSearcher
from engine.text import quoted
from engine.uci.messages import why_illegal, write_position
from engine.uci.process import EngineError, Process
from engine.uci.thinker import LAST_PLAIN_LEVEL

START_SECONDS = 30.0
# How far past its time a move may come. It tells a hang from a busy machine.
GRACE_SECONDS = 5.0


class Player:
    """It has `seconds` for each move."""

    def __init__(self, name: str, rules: Rules, seconds: float) -> None:
        self.name, self.rules, self.seconds = name, rules, seconds
        self._spent, self._moves = 0.0, 0

    @property
    def pace(self) -> str:
        return f"{1000 * self._spent / self._moves:.0f} ms a move" if self._moves else "no move"

    def move(self, game: Game) -> str:
        began = perf_counter()
        move = self.choose(game, self.seconds)
        self._spent += perf_counter() - began
        self._moves += 1
        return move

    def new_game(self) -> None:
        raise NotImplementedError

    def choose(self, game: Game, seconds: float) -> str:
        raise NotImplementedError


class Computer(Player):
    def __init__(self, loader: Loader, rules: Rules, level: int, seconds: float) -> None:
        super().__init__(f"Level {level}", rules, seconds)
        self._loader, self._level = loader, level

    def new_game(self) -> None:
        """Load the search off the clock, and let it learn nothing from the games before."""
        if self._level <= LAST_PLAIN_LEVEL:
            return
        if self._level == LEVELS[-1]:
            self._loader.deadline(self.rules, 0)
        with self._loader.searcher(self.rules, math.inf, fresh=True) as searcher:
            if not isinstance(searcher, PlainSearcher):
                from engine.search.compiled.searchers import forget

                forget()

    def choose(self, game: Game, seconds: float) -> str:
        # The lower levels go by depth, and must be what they are in any other game.
        seconds = seconds if self._level == LEVELS[-1] else levels.TURN_SECONDS
        return next(levels.turn(self._loader, game, self._level, None, seconds))


class Program(Player):
    """Any method may raise EngineError. After `close`, the next game starts it again."""

    def __init__(
        self, command: str, rules: Rules, seconds: float, options: Mapping[str, str]
    ) -> None:
        super().__init__("Engine", rules, seconds)
        self._command, self._options = command, options
        self._process: Process | None = None

    def new_game(self) -> None:
        settings = [] if self._process else self._start()
        self._ask([*settings, "ucinewgame", "isready"], "readyok", START_SECONDS)

    def choose(self, game: Game, seconds: float) -> str:
        lines = [write_position(game), f"go movetime {max(1, round(1000 * seconds))}"]
        answer = self._ask(lines, "bestmove", seconds + GRACE_SECONDS)[-1]
        move = answer[1] if answer[1:] else ""
        if fault := why_illegal(game, move):
            raise EngineError(f"played an illegal move: {fault}")
        return move

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _start(self) -> list[str]:
        """Returns the commands that set its options."""
        self._process, offered = Process(self._command), []
        for words in self._ask(["uci"], "uciok", START_SECONDS):
            if words[:2] == ["id", "name"] and words[2:]:
                self.name = " ".join(words[2:])[:60]
            elif words[:2] == ["option", "name"]:
                offered.append(" ".join(words[2:]).partition(" type ")[0])
        known = {name.lower(): name for name in offered}
        chosen = {"rules": str(self.rules)} if "rules" in known else {}
        for name, value in self._options.items():
            if name.lower() not in known:
                raise EngineError(
                    f"has no option {quoted(name)}. It offers {', '.join(offered) or 'none'}"
                )
            chosen[name.lower()] = value
        return [f"setoption name {known[name]} value {value}" for name, value in chosen.items()]

    def _ask(self, lines: list[str], answer: str, seconds: float) -> list[list[str]]:
        assert self._process is not None
        return self._process.ask(lines, answer, seconds)
