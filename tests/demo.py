"""`mancala demo` as a process."""

import re
import subprocess
import urllib.request
from contextlib import contextmanager

from tests.systems import STOPPABLE, interrupt

MAIN = STOPPABLE + "import runpy; runpy.run_module('bot', run_name='__main__')"


@contextmanager
def running_demo(python):
    """Yields the page's address, and afterwards checks that Ctrl-C stops it cleanly."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, "-c", MAIN, "demo"], **pipes) as demo:
        try:
            yield next(found for line in demo.stdout if (found := re.search(r"http\S+", line)))[0]
            interrupt(demo)
            assert (demo.wait(30), demo.stderr.read()) == (0, "")
        finally:
            demo.kill()


def is_served_on_loopback(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return url.startswith("http://127.0.0.1:") and direct.open(url).status == 200
