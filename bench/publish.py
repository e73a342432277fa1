"""Writes the comparison with Naga into docs/performance.md, as its first table and its chart."""

import re
from collections.abc import Sequence
from statistics import geometric_mean, quantiles
from typing import NamedTuple

from directions import Direction
from harness import checkers

DOCS = checkers.PROJECT / "docs"
NAMES = {"spv": "SPIR-V", "metal": "MSL", "validate": "a verdict"}

# No background, and colours that stand out from both white and near-black.
INK, BAR, GRID = "#767b83", "#2b8a9e", "#8888884d"
WIDTH, LEFT, RIGHT, TOP, ROW = 720, 150, 60, 56, 24


class Summary(NamedTuple):
    direction: Direction
    ratios: Sequence[float]  # Naga's time to ours, for each shader.
    held_out: Sequence[float]
    microseconds: float
    memory: float

    @property
    def languages(self) -> tuple[str, str]:
        source, target = (NAMES.get(name, name.upper()) for name in self.direction[:2])
        return source, target


def table_row(summary: Summary) -> str:
    cells = [
        *summary.languages,
        str(len(summary.ratios)),
        f"**{geometric_mean(summary.ratios):.1f}**",
        f"{geometric_mean(summary.held_out):.1f}",
        f"{min(summary.ratios):.1f}",
        f"{summary.microseconds:.0f} µs",
        f"{summary.memory:.2f}",
    ]
    return f"| {' | '.join(cells)} |\n"


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def draw_row(summary: Summary, y: float, scale: float) -> list[str]:
    mean = geometric_mean(summary.ratios)
    low, *_, high = (LEFT + ratio * scale for ratio in quantiles(summary.ratios, n=10))
    return [
        text(LEFT - 10, y + 4, " to ".join(summary.languages), 'text-anchor="end"'),
        f'<path d="M{LEFT} {y - 2}h{mean * scale:.0f}" stroke="{BAR}" stroke-width="12"/>',
        f'<path d="M{low:.0f} {y + 7}H{high:.0f}" stroke="{INK}" stroke-width="2"/>',
        text(LEFT + mean * scale + 6, y + 2, f"{mean:.1f}", 'font-weight="bold"'),
    ]


def chart(summaries: Sequence[Summary]) -> str:
    most = max(quantiles(summary.ratios, n=10)[-1] for summary in summaries)
    scale = (WIDTH - LEFT - RIGHT) / most
    rows: list[str] = []
    y = TOP
    for before, summary in zip([summaries[0], *summaries], summaries, strict=False):
        y += ROW + ROW // 2 * (before.direction.source != summary.direction.source)
        rows += draw_row(summary, y - ROW // 2, scale)
    parts = [
        text(LEFT, 20, "Times as fast as Naga 30", 'font-size="16" font-weight="bold"'),
        text(LEFT, 40, "Bar: geometric mean of the real shaders. Line: the middle 80% of them."),
    ]
    for tick in (1, *range(5, int(most) + 1, 5)):
        x = LEFT + tick * scale
        parts.append(f'<path d="M{x:.0f} {TOP}V{y + 6}" stroke="{GRID}"/>')
        parts.append(text(x, y + 22, "Naga" if tick == 1 else str(tick), 'text-anchor="middle"'))
    size = f'width="{WIDTH}" height="{y + 32}" viewBox="0 0 {WIDTH} {y + 32}"'
    font = f'font-family="sans-serif" font-size="13" fill="{INK}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    return "\n".join([start, *parts, *rows, "</svg>\n"])


def publish(summaries: Sequence[Summary]) -> None:
    page = DOCS / "performance.md"
    rows = "".join(map(table_row, summaries))
    table = re.compile(r"(?m)(^\| From \| To .*\n.*\n)(\|.*\n)*")
    renewed, found = table.subn(lambda head: head[1] + rows, page.read_text(), count=1)
    if not found:
        raise ValueError(f"{page} has no table that starts with '| From | To'")
    page.write_text(renewed)
    (DOCS / "performance.svg").write_text(chart(summaries))
