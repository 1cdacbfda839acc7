"""The speed-ups as bars, with a panel for each sample count."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from peers.score import Contest

COLORS = {
    "cpu": "#d9541e",
    "reference": "#f0b08c",
    "ospray": "#35618f",
    "cycles": "#7fa3c7",
    "mitsuba": "#a9afb5",
}
STYLE = {"font.size": 8, "svg.fonttype": "none", "svg.hashsalt": "raykiln"}


def save_chart(contests: list[Contest], labels: dict[str, str], path: Path) -> None:
    counts = list(dict.fromkeys(contest.spp for contest in contests))
    width = 0.85 / len(labels)
    with rc_context(STYLE):
        figure = Figure(figsize=(7, 0.6 + 1.7 * len(counts)), layout="constrained")
        for spp, axes in zip(counts, figure.subplots(len(counts), squeeze=False).flat, strict=True):
            group = [contest for contest in contests if contest.spp == spp]
            for i, (name, label) in enumerate(labels.items()):
                places = [x + (i - (len(labels) - 1) / 2) * width for x in range(len(group))]
                heights = [contest.speed_up(name) or 0 for contest in group]
                bars = axes.bar(places, heights, width, label=label, color=COLORS[name])
                axes.bar_label(bars, [f"{height:.2f}" if height else "n/a" for height in heights])
            axes.set_xticks(range(len(group)), [contest.scene for contest in group])
            axes.set_title(f"Speed-up over the fastest peer at equal error, {spp} spp", loc="left")
            axes.set_yticks([])
            axes.margins(y=0.12)
            axes.spines[["left", "top", "right"]].set_visible(False)
        legend = axes.get_legend_handles_labels()
        figure.legend(*legend, loc="outside lower center", ncols=len(labels), frameon=False)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
