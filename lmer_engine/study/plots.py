"""The report's plots, as PNG."""

import io
from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from lmer_engine.study.exhibits import Figures
from lmer_engine.study.fitting import Array

ORANGE, BLUE = "#d95f02", "#1f6fb2"


def protocol_plot(results: Mapping[str, Figures]) -> bytes:
    """Each result in the paper, as published and nested."""
    figure = Figure(figsize=(9, 1.2 + 0.32 * len(results)), layout="constrained")
    axes = figure.subplots()
    titles = list(results)
    published = [figures.published for figures in results.values()]
    nested = [figures.nested for figures in results.values()]
    axes.hlines(titles, nested, published, color="#cccccc", zorder=0)
    axes.scatter(nested, titles, color=BLUE, label="Nested")
    axes.scatter(published, titles, color=ORANGE, marker="s", label="Published")
    paper = [figures.paper or float("nan") for figures in results.values()]
    axes.scatter(paper, titles, color="black", marker="x", label="Paper")
    axes.set(xlabel="Macro F1", ylim=(len(titles) - 0.5, -0.5))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=3, frameon=False)
    return _png(figure)


def density_plots(curves: Mapping[str, tuple[Array, Array, Array]], labels: Sequence[str]) -> bytes:
    """For each feature, two classes' densities over a grid."""
    figure = Figure(figsize=(9, 2.1), layout="constrained")
    panels = figure.subplots(1, len(curves), squeeze=False)[0]
    for axes, (name, (grid, first, second)) in zip(panels, curves.items(), strict=True):
        axes.fill_between(grid, first, color=ORANGE, alpha=0.45)
        axes.fill_between(grid, second, color=BLUE, alpha=0.45)
        axes.set_xlabel(name, fontsize=9, parse_math=False)
        axes.set(yticks=[], ylim=(0, None))
        axes.tick_params(labelsize=8)
        axes.spines[["top", "right", "left"]].set_visible(False)
    figure.legend(labels, loc="outside upper right", ncols=2, frameon=False)
    return _png(figure)


def _png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=160)
    return buffer.getvalue()
