"""HTML and SVG as a tree, so that no text is ever taken for markup."""

from xml.etree.ElementTree import Element

from scenarios.files import plain


def element(tag: str, *content: Element | str, **attributes: str | float) -> Element:
    """In an attribute's name, `_` stands for `-`, and is dropped from the end."""
    made = Element(
        tag,
        {
            name.rstrip("_").replace("_", "-"): plain(value) if isinstance(value, str) else number(value)
            for name, value in attributes.items()
        },
    )
    made.text = plain("".join(part for part in content if isinstance(part, str)))
    made.extend([part for part in content if not isinstance(part, str)])
    return made


def number(value: float) -> str:
    return f"{round(value, 2):g}"
