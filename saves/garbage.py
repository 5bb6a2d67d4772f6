"""How often Python looks for garbage in a process that plays games."""

import gc


def collect_seldom() -> None:
    """Start-up and play make many objects and few cycles, so the usual rate wastes time."""
    gc.set_threshold(20_000)
