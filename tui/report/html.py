"""A report as one web page, which fetches nothing and runs no script."""

from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from tui.report.document import Block, Bullets, Document, Figures, Heading, Paragraph, Plot, Position
from tui.report.elements import element
from tui.report.svg_map import MapArtist
from tui.report.svg_plot import plotted


def as_html(document: Document) -> str:
    artist = MapArtist(document.board, document.area)
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", document.title),
        element("style", files("tui.report").joinpath("report.css").read_text("utf-8")),
    )
    blocks = (_written(block, artist) for block in (Heading(1, document.title), *document.blocks))
    page = element("html", head, element("body", artist.ground(), *blocks), lang="en")
    return f"<!DOCTYPE html>\n{tostring(page, 'unicode', method='html')}\n"


def _written(block: Block, artist: MapArtist) -> Element:
    match block:
        case Heading(level, text):
            return element(f"h{level}", text)
        case Paragraph(text, kind):
            return element("p", text, class_=kind)
        case Bullets(items, folded, under):
            listed = element("ul", *(element("li", item) for item in items))
            for at, points in under.items():
                listed[at].append(_written(Bullets(points), artist))
            return element("details", element("summary", folded), listed) if folded else listed
        case Figures(head, rows):
            body = (element("tr", *(element("td", cell) for cell in row)) for row in rows)
            return element("table", element("tr", *(element("th", cell) for cell in head)), *body)
        case Plot():
            return plotted(block)
        case Position():
            return artist.position(block)
