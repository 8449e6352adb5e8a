"""Draws times as an SVG bar chart: a panel for each piece of work, scaled to its slowest contender."""

from html import escape

from harness import Run

WIDTH, LABELS, BARS, ROW = 640, 120, 440, 22


def svg(panels: dict[str, dict[str, Run]]) -> str:
    shapes, y = [], 8
    for title, runs in panels.items():
        y += ROW
        shapes.append(f'<text x="12" y="{y - 6}" font-weight="bold">{escape(title)}</text>')
        slowest = max(run.seconds for run in runs.values())
        for name, run in sorted(runs.items(), key=lambda item: item[1].seconds):
            length = max(1, round(BARS * run.seconds / slowest))
            colour = "#0b7a85" if name.startswith("Lagoa") else "#b4bcc4"
            shapes += [
                f'<text x="{LABELS - 8}" y="{y + 14}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="{LABELS}" y="{y + 2}" width="{length}" height="{ROW - 6}" fill="{colour}"/>',
                f'<text x="{LABELS + length + 6}" y="{y + 14}">{run.seconds:.2f} s</text>',
            ]
            y += ROW
        y += 10
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" font-family="sans-serif" font-size="13">'
    return "\n".join([frame, '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"])
