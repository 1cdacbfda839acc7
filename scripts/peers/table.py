"""The comparison in Markdown."""

import statistics

from peers.score import MEAN_TOLERANCE, Contest


def figures(contest: Contest, name: str) -> str:
    if name not in contest.scores:
        return "| | |"
    score, speed_up = contest.scores[name], contest.speed_up(name)
    ratio = f"{speed_up:.2f}" if speed_up else ""
    return f"{score.seconds:.3f} | {score.error * 1e4:.4g} | {score.mean:.4f} | {ratio}"


def table(contests: list[Contest], labels: dict[str, str]) -> str:
    lines = ["| Scene | spp | Renderer | Seconds | Error × 10⁴ | Mean | Speed-up |"]
    lines.append("|---|--:|---|--:|--:|--:|--:|")
    footnotes: dict[str, int] = {}
    disagreement = f"Its image's mean differs from the others' by more than {MEAN_TOLERANCE:.0%}."
    for spp in dict.fromkeys(contest.spp for contest in contests):
        group = [contest for contest in contests if contest.spp == spp]
        for contest in group:
            for name, label in labels.items():
                notes = contest.notes[name] + ([disagreement] if contest.disagrees(name) else [])
                marks = "".join(f"[^{footnotes.setdefault(n, len(footnotes) + 1)}]" for n in notes)
                lines.append(
                    f"| {contest.scene} | {spp} | {label}{marks} | {figures(contest, name)} |"
                )
        for name, label in labels.items():
            speed_ups = [ratio for contest in group if (ratio := contest.speed_up(name))]
            if len(speed_ups) == len(group):
                lines.append(
                    f"| mean | {spp} | {label} | | | | {statistics.fmean(speed_ups):.2f} |"
                )
    return "\n".join([*lines, "", *(f"[^{number}]: {note}" for note, number in footnotes.items())])
