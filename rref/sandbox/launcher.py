"""Confines this process, and then becomes the program that it was given.

It runs as a script, `launcher.py PLAN PROGRAM...`, and imports nothing of ours: only a process
with a single thread may enter a user namespace, and numpy starts threads. Without a program it
only shows, by its exit status, that the plan can be carried out.
"""

import ctypes
import json
import os
import sys
from typing import Any

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_BIND, _RECURSIVE, _PRIVATE = 0x1000, 0x4000, 0x40000
_MOUNT_SETATTR, _AT_WORKING_FOLDER, _AT_RECURSIVE, _READ_ONLY = 442, -100, 0x8000, 1
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")


def _call(function: str, *arguments: object) -> None:
    encoded = (os.fsencode(each) if isinstance(each, str) else each for each in arguments)
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*encoded) == -1:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")


def _mount(source: str, target: str, kind: str | None, flags: int, options: str | None) -> None:
    _call("mount", source, target, kind, ctypes.c_ulong(flags), options)


def _enter_namespace() -> bool:
    """Whether it took a user namespace too, as it does for anyone but root."""
    user, group = os.geteuid(), os.getegid()
    try:
        _call("unshare", _NEW_MOUNTS)
    except OSError:
        _call("unshare", _NEW_MOUNTS | _NEW_USERS)
    else:
        return False
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)
    return True


def _set_read_only(path: str, read_only: bool) -> None:
    change = (ctypes.c_uint64 * 4)(*((_READ_ONLY, 0) if read_only else (0, _READ_ONLY)))
    numbers = _MOUNT_SETATTR, _AT_WORKING_FOLDER, _AT_RECURSIVE if read_only else 0, 32
    call, folder, flags, size = map(ctypes.c_long, numbers)
    _call("syscall", call, folder, path, flags, change, size)


def _overlay(layers: dict[str, str], shared: list[str]) -> None:
    """Cover each folder with its layer, which takes every change. Only `shared` stays real."""
    mode = "userxattr" if _enter_namespace() else "redirect_dir=on"
    _mount("none", "/", None, _RECURSIVE | _PRIVATE, None)
    # These are opened first, since a layer may cover the way to them.
    held = {path: os.open(path, os.O_PATH) for path in (*shared, *layers, *layers.values())}
    for folder, layer in layers.items():
        lower, own = (f"/proc/self/fd/{held[path]}" for path in (folder, layer))
        options = f"lowerdir={lower},upperdir={own}/changes,workdir={own}/work,{mode}"
        _mount("overlay", folder, "overlay", 0, options)
    for path in shared:
        _mount(f"/proc/self/fd/{held[path]}", path, None, _BIND, None)
    _set_read_only("/", True)
    for path in (*layers, *shared):
        _set_read_only(path, False)


def _forbid_writes(allowed: list[str]) -> None:
    import landlock

    # The package takes any earlier error of the C library for its own.
    ctypes.set_errno(0)
    access = landlock.FSAccess
    harmless = access.EXECUTE | access.READ_FILE | access.READ_DIR | access.IOCTL_DEV
    writing = access.all() & ~harmless
    if not writing & access.TRUNCATE:
        raise OSError("this kernel's Landlock lets a file be emptied")
    rules = landlock.Ruleset(writing)
    rules.allow(*allowed)
    rules.allow(*filter(os.path.exists, _DEVICES), rules=access.WRITE_FILE | access.TRUNCATE)
    rules.apply()


def main(plan: dict[str, Any], program: list[str]) -> None:
    sys.path[:] = plan["import_path"]
    if plan["layers"]:
        _overlay(plan["layers"], plan["shared"])
    else:
        _forbid_writes(plan["shared"])
    # The working folder that was inherited still lies under the layers.
    os.chdir(plan["folder"])
    if program:
        os.execv(program[0], program)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]), sys.argv[2:])
