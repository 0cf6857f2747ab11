"""What tests must do differently on Windows."""

import ctypes
import os
import re
import signal
import sys
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"
# Windows sends Ctrl-C to a whole console, pytest included. So the child makes the call that Windows
# would make in it, when a file in its folder names the event.
_HEAR_EVENTS = """
import ctypes, pathlib, threading, time
def hear_events():
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    while not (files := list(pathlib.Path().glob("console-event-?"))):
        time.sleep(0.05)
    files[0].unlink()
    ctypes.windll.kernelbase.CtrlRoutine(int(files[0].name[-1]))
threading.Thread(target=hear_events, daemon=True).start()
"""
# A child runs this first, if `interrupt` or `terminate` is to reach it.
STOPPABLE = _HEAR_EVENTS if IS_WINDOWS else ""


def not_on_windows(lacking):
    # Imported late, since the wheel's check uses this module where there is no pytest.
    import pytest

    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {lacking}")


def interrupt(process):
    """Press Ctrl-C."""
    if IS_WINDOWS:
        _send_event(0, Path())
    else:
        process.send_signal(signal.SIGINT)


def terminate(process, folder=Path()):
    """Send SIGTERM or, on Windows, close the window."""
    if IS_WINDOWS:
        _send_event(2, folder)
    else:
        process.terminate()


def _send_event(number, folder):
    # Renamed into place, since the child could not delete it while it is open.
    (folder / "console-event").touch()
    (folder / "console-event").rename(folder / f"console-event-{number}")


def is_private(path):
    if not IS_WINDOWS:
        return path.stat().st_mode & 0o077 == 0
    api, access_list = ctypes.windll.advapi32, 4
    descriptor, size, text = ctypes.create_string_buffer(4096), ctypes.c_ulong(), ctypes.c_wchar_p()
    assert api.GetFileSecurityW(str(path), access_list, descriptor, 4096, ctypes.byref(size))
    assert api.ConvertSecurityDescriptorToStringSecurityDescriptorW(
        descriptor, 1, access_list, ctypes.byref(text), None
    )
    # Besides the system and administrators there is one user, and nothing comes from the folder.
    others = set(re.findall(r";([^;]+)\)", text.value)) - {"SY", "BA"}
    return len(others) == 1 and not others & {"WD", "AU", "BU"} and "ID;" not in text.value


def gives_way():
    """Whether this process has a low priority."""
    if IS_WINDOWS:
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        return ctypes.windll.kernel32.GetPriorityClass(this_process) == below_normal
    return os.nice(0) >= 15
