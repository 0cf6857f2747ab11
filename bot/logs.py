"""Logging: one line an event, and never the token."""

import atexit
import logging
import sys
import time
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue


class _Formatter(logging.Formatter):
    converter = time.gmtime  # type: ignore[assignment]

    def __init__(self, secret: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record).replace("\r", "").replace("\n", "\\n")
        return line.replace(self._secret, "[token]") if self._secret else line


def _handler() -> logging.Handler:
    """Write to standard error, from another thread if that is a console of Windows.

    A click in such a window holds up all writing until a key is pressed, and games must go on.
    """
    if sys.platform != "win32" or not sys.stderr.isatty():
        return logging.StreamHandler()
    lines: SimpleQueue[logging.LogRecord] = SimpleQueue()
    writer = QueueListener(lines, logging.StreamHandler())
    writer.start()
    atexit.register(writer.stop)
    return QueueHandler(lines)


def configure(level: str, secret: str | None = None) -> None:
    handler = _handler()
    handler.setFormatter(_Formatter(secret))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for ours in ("bot", "engine", "storage"):
        logging.getLogger(ours).setLevel(level)
    # Below INFO, discord.py logs whole payloads, with interaction tokens in them.
    logging.getLogger("discord").setLevel("INFO" if level == "DEBUG" else "WARNING")
