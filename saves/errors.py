"""What can go wrong at the table."""

from engine.core.errors import HexfrontError, IllegalOrder, Refusal


class SaveError(HexfrontError):
    """A save that cannot be read or written."""


class RefusedBatch(IllegalOrder):
    """One order of a batch was refused. The first `standing` orders could not be taken back."""

    def __init__(self, refusal: Refusal, order: str, standing: int) -> None:
        super().__init__(refusal)
        self.order, self.standing = order, standing
