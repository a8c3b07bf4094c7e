"""One self-contained HTML page, and a CSV for each of its tables."""

import base64
import csv
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader

from lmer_engine.study.exhibits import Cell, Exhibit

REPORT_FILE = "report.html"


def write_report(folder: Path, summary: str, exhibits: Sequence[Exhibit]) -> None:
    templates = Environment(loader=PackageLoader("lmer_engine.study", "."), autoescape=True)
    templates.filters["base64"] = lambda data: base64.b64encode(data).decode()
    page = templates.get_template("report.html.jinja").render(summary=summary, exhibits=exhibits)
    (folder / REPORT_FILE).write_text(page, encoding="utf-8")
    for exhibit in exhibits:
        # Excel needs the byte-order mark to read UTF-8.
        with (folder / f"{exhibit.name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(map(_inert, row) for row in (exhibit.columns, *exhibit.rows))


def _inert(cell: Cell) -> Cell:
    """Names from the user's files must not run as formulas in a spreadsheet."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
