"""Locks that a fork waits for. A child has only the thread that forked, so no other may hold a lock that it needs."""

import os
import threading
from functools import cache
from importlib import import_module

TAGGER_LOCK = threading.Lock()
NETWORK_LOCK = threading.Lock()
_IMPORT_LOCK = threading.RLock()

if hasattr(os, "register_at_fork"):
    for _lock in (TAGGER_LOCK, NETWORK_LOCK, _IMPORT_LOCK):
        os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


@cache
def import_whole(*modules: str) -> None:
    """Import them once, out of a fork's way: a child would wait for ever on a module that was half imported."""
    with _IMPORT_LOCK:
        for module in modules:
            import_module(module)
