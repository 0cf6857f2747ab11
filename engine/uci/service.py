"""Our computer player as an engine that another program drives."""

import threading
from collections.abc import Callable, Iterable

from engine.errors import MancalaError
from engine.game import Game, new_game
from engine.position import Side
from engine.search import LEVELS
from engine.search.loading import Loader
from engine.text import quoted
from engine.uci.messages import NO_MOVE, ProtocolError, read_go, read_position
from engine.uci.task import Task
from engine.uci.thinker import Thinker
from engine.variants import parse_rules

# Aualé ends an engine that takes 8 seconds to answer.
_READY_SECONDS = 4.0


class Service:
    def __init__(
        self, rules: str, level: int, loader: Loader, write: Callable[[str], None]
    ) -> None:
        self._rules, self._level = parse_rules(rules), level
        self._thinker = Thinker(loader)
        self._write, self._writing = write, threading.Lock()
        # None after a bad `position`, so that `go` does not answer for the one before.
        self._game: Game | None = new_game(rules)
        self._task: Task | None = None

    def run(self, lines: Iterable[str]) -> None:
        """Obey each line, until `quit` or the last."""
        try:
            for words in filter(None, map(str.split, lines)):
                if words[0] == "quit":
                    return
                try:
                    self._obey(words[0], words[1:])
                except MancalaError as error:
                    self._note(str(error))
            self._obey("wait", [])
        finally:
            self._obey("stop", [])

    def _obey(self, command: str, words: list[str]) -> None:
        match command:
            case "uci":
                self._introduce()
            case "isready":
                self._get_ready()
            case "setoption":
                self._set_option(words)
            case "ucinewgame":
                self._game = new_game(str(self._rules))
            case "position":
                self._game = None
                self._game = read_position(words, str(self._rules))
            case "go":
                self._go(words)
            case "stop" if self._task:
                self._task.stop()
            case "ponderhit" if self._task:
                self._task.start_clock()
            case "wait" if self._task:
                self._task.finish()
            case "stop" | "ponderhit" | "wait" | "debug" | "register":
                pass
            case _:
                raise ProtocolError(
                    f"There is no command {quoted(command)}. Use uci, isready, setoption, "
                    "ucinewgame, position, go, stop, ponderhit, wait or quit."
                )

    def _introduce(self) -> None:
        self._say("id name mancala-bot")
        self._say("id author the mancala-bot project")
        self._say(f"option name Rules type string default {self._rules}")
        self._say(f"option name Level type spin default {self._level} min 1 max {LEVELS[-1]}")
        self._say("option name Ponder type check default true")
        self._say("uciok")

    def _get_ready(self) -> None:
        searching = self._task and self._task.is_running
        if not searching and not self._thinker.get_ready(self._rules, self._level, _READY_SECONDS):
            self._note("The compiled search is not ready yet, so play is weaker until it is.")
        self._say("readyok")

    def _set_option(self, words: list[str]) -> None:
        name, _, value = " ".join(words).removeprefix("name ").partition(" value ")
        match name.lower():
            case "rules":
                self._game = None
                self._rules = parse_rules(value)
                self._game = new_game(value)
            case "level" if value in map(str, LEVELS):
                self._level = int(value)
            case "level":
                raise ProtocolError(
                    f"There is no level {quoted(value)}. Choose from 1 to {LEVELS[-1]}."
                )
            case "ponder" | "ownbook":
                pass  # The driver decides when we ponder, and our book holds only proofs.
            case _:
                raise ProtocolError(f"There is no option {quoted(name)}. Set Rules or Level.")

    def _go(self, words: list[str]) -> None:
        self._obey("wait", [])
        try:
            if self._game is None:
                raise ProtocolError("There is no position to search. Send a sound one first.")
            limits = read_go(words, self._game.turn or Side.SOUTH)
        except ProtocolError as error:
            self._note(str(error))
            self._say(f"bestmove {NO_MOVE}")
            return
        if limits.ignored:
            self._note(f"Ignoring {quoted(' '.join(limits.ignored))}, which go does not take.")
        self._task = Task(self._thinker, self._game, self._level, limits, self._say)

    def _note(self, text: str) -> None:
        # In ASCII, which a driver reads alike whatever encoding it assumes.
        self._say(f"info string {text.encode('ascii', 'backslashreplace').decode()}")

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)
