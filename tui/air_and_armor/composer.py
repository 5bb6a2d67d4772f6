"""The word-by-word composer, for orders whose forms and lists of units outgrow a narrow screen."""

from tui.air_and_armor.forecasts import LINE
from tui.composer import Composer
from tui.text import CHOSEN, QUIET, Page, button, fitted, line, wrapped


class LongOrderComposer(Composer):
    def _forms(self, verb: str) -> list[str]:
        usage = next((form for form in self.decision.usage if form.split()[0] == verb), verb)
        return [f"{verb} {rest}".strip() for rest in usage.removeprefix(verb).strip().split(f" | {verb} ")]

    def _crowded(self) -> bool:
        return len(super().prompt()) > LINE

    def prompt(self) -> str:
        """Where the form does not fit it goes to the sheet, and the latest words are kept in sight."""
        if not self._crowded():
            return super().prompt()
        verb, *rest = self.words
        texts = (" ".join([verb, *["..."] * bool(cut), *rest[cut:], "_"]) for cut in range(len(rest) + 1))
        return next(text for text in texts if len(text) <= LINE)

    def sheet(self, width: int) -> Page:
        if not self.words:
            return self._verbs(width)
        page = super().sheet(width)
        forms = self._forms(self.words[0]) if self._crowded() else []
        head = wrapped((line(form, QUIET) for form in forms), width, 2)
        return Page([*head, *page.lines], len(head) + (page.focus or 0), len(head))

    def _verbs(self, width: int) -> Page:
        lines, focus = [], 0
        for verb in self.choices:
            chosen = verb == self._current()
            rows = wrapped(map(line, self._forms(verb)), width - 2, 2)
            for at, row in enumerate(rows):
                text = line(f"{'>' if chosen and not at else ' '} {row.plain}", CHOSEN * chosen)
                lines.append(button(fitted(text, width), f"row {verb}"))
            focus = len(lines) - (len(rows) + 1) // 2 if chosen else focus  # its middle line
        return Page(lines, focus)
