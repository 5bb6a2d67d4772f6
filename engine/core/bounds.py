"""The bounds on numbers and names that are read from data files and saves."""

from typing import Annotated

from msgspec import Meta

Figure = Annotated[int, Meta(ge=0, le=99)]  # on a counter or a chart
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Count = Annotated[int, Meta(ge=0, le=99)]  # in a scenario
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Small = Annotated[int, Meta(ge=0, le=999)]  # in a state
