"""Keeping a file from the machine's other users, also on Windows, which ignores a file's mode."""

import ctypes
import logging
import sys
from pathlib import Path

log = logging.getLogger(__name__)


def create(path: Path) -> None:
    """Make an empty file that only this user can read, unless there is one of that name."""
    if not path.exists():
        path.touch(0o600)
        restrict(path)


def restrict(path: Path) -> None:
    """Shut other users out of a file, whatever its folder allows."""
    try:
        _restrict(path)
    except OSError as error:
        # Many USB sticks know nothing of users, and a backup there is better than none.
        log.warning("other users may be able to read %s error=%s", path, error)


if sys.platform == "win32":
    _api = ctypes.WinDLL("advapi32", use_last_error=True)
    _free = ctypes.WinDLL("kernel32").LocalFree
    _OWN_TOKEN, _TOKEN_USER, _ACCESS_LIST = ctypes.c_void_p(-4), 1, 4

    def _restrict(path: Path) -> None:
        """Let in this user, the system and administrators."""
        descriptor = ctypes.c_void_p()
        try:
            rules = f"D:P(A;;FA;;;{_user()})(A;;FA;;;SY)(A;;FA;;;BA)"
            parse = _api.ConvertStringSecurityDescriptorToSecurityDescriptorW
            _check(parse(rules, 1, ctypes.byref(descriptor), None))
            _check(_api.SetFileSecurityW(str(path), _ACCESS_LIST, descriptor))
        finally:
            _free(descriptor)

    def _user() -> str:
        """Return the security identifier of the user who runs this process."""
        record, size, name = (ctypes.c_void_p * 32)(), ctypes.c_ulong(), ctypes.c_wchar_p()
        room = ctypes.sizeof(record)
        _check(_api.GetTokenInformation(_OWN_TOKEN, _TOKEN_USER, record, room, ctypes.byref(size)))
        _check(_api.ConvertSidToStringSidW(ctypes.c_void_p(record[0]), ctypes.byref(name)))
        user = str(name.value)
        _free(name)
        return user

    def _check(has_worked: int) -> None:
        if not has_worked:
            raise ctypes.WinError(ctypes.get_last_error())

else:

    def _restrict(path: Path) -> None:
        path.chmod(0o600)
