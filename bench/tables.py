"""A benchmark's table, as Markdown and as a chart. conftest.py says how to use it."""

import re
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"


@dataclass(eq=False)
class Table:
    name: str  # of its place in the page, and of its chart's file
    shows: str  # the sentence above it
    heading: str  # of the column that names the rows
    chart: tuple[str, ...] = ()  # the columns to draw as bars, a panel for each
    log: bool = False  # whether the chart's axis is logarithmic
    rows: dict[str, dict[str, str]] = field(default_factory=dict)

    def add(self, row, cells):
        self.rows.setdefault(str(row), {}).update({column: text(value) for column, value in cells.items()})

    def markdown(self):
        columns = list(dict.fromkeys(column for cells in self.rows.values() for column in cells))
        lines = [[row, *(cells.get(column, "") for column in columns)] for row, cells in self.rows.items()]
        header, *body = (f"| {' | '.join(line)} |" for line in [[self.heading, *columns], *lines])
        return "\n".join([self.shows, "", header, "|---|" + "--:|" * len(columns), *body])

    def publish(self, page=PAGE):
        """Replace this table in the page, or append it if the page has no place for it."""
        start, end, parts = f"<!-- table: {self.name} -->", "<!-- end -->", [self.markdown()]
        if self.chart:
            self._draw(page.parent / "plots" / f"{self.name}.svg")
            parts.append(f"![Chart of the table above](plots/{self.name}.svg)")
        block, old = "\n\n".join([start, *parts, end]), page.read_text(encoding="utf-8")
        new, found = re.subn(f"{re.escape(start)}.*?{end}", lambda _: block, old, flags=re.DOTALL)
        page.write_text(new if found else f"{old}\n{block}\n", encoding="utf-8")

    def _draw(self, path):
        import matplotlib
        from matplotlib.figure import Figure

        rows = [row for row, cells in self.rows.items() if cells.keys() & self.chart]
        figure = Figure((8, 0.7 + 0.27 * len(rows)), layout="constrained")
        panels = figure.subplots(1, len(self.chart), sharey=True, squeeze=False)[0]
        for axes, column in zip(panels, self.chart, strict=True):
            labels = [self.rows[row].get(column, "") for row in rows]
            values = [float(label.replace(",", "") or "nan") for label in labels]
            if self.log:  # a logarithmic axis has no zero for bars to start from
                axes.semilogx(values, range(len(rows)), "o", color="#2e7d6b")
            else:
                axes.barh(range(len(rows)), values, color="#2e7d6b")
            for index, (value, label) in enumerate(zip(values, labels, strict=True)):
                axes.annotate(label, (value, index), (6, 0), textcoords="offset points", va="center")
            axes.set_title(column + " (log scale)" * self.log, loc="left", fontsize=10)
            axes.margins(x=0.25)
            axes.spines[["top", "right"]].set_visible(False)
        panels[0].set_yticks(range(len(rows)), [row.replace("`", "") for row in rows])
        panels[0].set_ylim(len(rows) - 0.4, -0.6)
        # With a fixed salt and no date, the same figures give the same file.
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": self.name}):
            figure.savefig(path, metadata={"Date": None, "Creator": None})


def text(value):
    """Whole numbers and text as they are; other numbers to four significant digits."""
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if isinstance(value, Integral) or abs(value) >= 1000 else f"{value:.4g}"
