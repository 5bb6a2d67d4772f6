"""How often Python looks for garbage in a process that plays games."""

import gc


def collect_seldom() -> None:
    """Start-up and play make many objects and few cycles, so the usual rate wastes time."""
    gc.set_threshold(20_000)


def collect_briefly() -> None:
    """Behind a screen, where one long collection would hold up a key. What is loaded by now lasts."""
    gc.freeze()
    gc.set_threshold(2_000, 3, 200)
    gc.enable()
