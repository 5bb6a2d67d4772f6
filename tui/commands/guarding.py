"""What a command says when a save that has opened trips the rules."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.errors import HexfrontError
from saves.errors import SaveError
from saves.table import Table


@contextmanager
def guarded(table: Table) -> Iterator[Table]:
    """A fault is laid at the save's door if that is damaged, and is otherwise passed on."""
    with table:
        try:
            yield table
        except (HexfrontError, OSError):
            raise
        except Exception as error:
            from tui.faults import damage  # slow to import

            if table.path and (blame := damage(table.path)):
                raise SaveError(blame) from error
            raise
