"""A child process that is killed together with all that it has started.

An engine is often started by a script, and would otherwise outlive that.
"""

import ctypes
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable
from subprocess import PIPE

# The child, and a function that kills its family.
Family = tuple[subprocess.Popen[bytes], Callable[[], None]]

if sys.platform == "win32":
    _SUSPENDED = 4

    def start(command: str) -> Family:
        """Start the command in a job, which it joins before it can start anything itself."""
        # Windows takes the line whole, and shlex would eat the backslashes of its paths.
        child = subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=_SUSPENDED
        )
        kernel, process = ctypes.windll.kernel32, int(child._handle)  # type: ignore[attr-defined]
        job = kernel.CreateJobObjectW(None, None)
        kernel.AssignProcessToJobObject(job, process)
        ctypes.windll.ntdll.NtResumeProcess(process)

        def kill() -> None:
            nonlocal job
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
            job = None

        return child, kill

else:

    def start(command: str) -> Family:
        """Start the command in a process group of its own."""
        child = subprocess.Popen(
            shlex.split(command), stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
        )
        return child, lambda: os.killpg(child.pid, signal.SIGKILL)
