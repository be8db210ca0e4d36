"""A slider step to the finished repaint, for every slider of every system, and for the comparison."""

import json
import sys
from statistics import median

import numpy as np
from PySide6.QtCore import QPoint, QRect

from fallgui.play.tabs import COMPARE
from tests.benchmarks.bare_charts import bare_repaints
from tests.benchmarks.driving import HARDEST, drag, forget, running, set_up, sliders

STEPS = 40
FINALISTS = 8  # the slowest sliders of the first pass, which are measured again with care
ROUNDS = 3


def p95(times):
    return 1000 * float(np.percentile(times, 95))


def dragged(window, id, texts, name):
    """The time of each step of one slider, and then where the charts are and what they showed at each."""
    set_up(window, id, texts)
    field = window.tabs.page.form.fields.get(name, window.height_field)
    charts, frames = [window.tabs.page.charts.chart], []
    times = drag(window, field, STEPS, lambda: frames.append([chart.figure for chart in charts]))
    return times, [QRect(chart.mapTo(window, QPoint()), chart.size()) for chart in charts], frames


def beside_bare(window, id, texts, name):
    """Its steps and the reference's, taken in turn so that a busy moment falls on both."""
    real, bare = [], []
    for _ in range(ROUNDS):
        forget(window)
        times, areas, frames = dragged(window, id, texts, name)
        real += times
        bare += bare_repaints(areas, frames)
    return real, bare


def main():
    every, slowest = [], {}
    with running() as window:
        window.play.set_height(window.play.system.read({"height": "70"})["height"])
        set_up(window, COMPARE, {})
        compared = drag(window, window.height_field, 150)
        for id in window.play.rules.systems:
            for texts in ({}, HARDEST[id]) if id in HARDEST else ({},):
                set_up(window, id, texts)
                for name in [field.declared.name or "height" for field in sliders(window)]:
                    every.append((dragged(window, id, texts, name)[0], id, texts, name))
        hardest = [each for each in every if each[2] == HARDEST.get(each[1], {})]
        for _, id, texts, name in sorted(hardest, key=lambda each: median(each[0]))[-FINALISTS:]:
            slowest[f"{id} {name}"] = beside_bare(window, id, texts, name)
    if "-v" in sys.argv:
        for name, (real, bare) in slowest.items():
            print(f"{name:32}{1000 * median(real):6.1f}{p95(real):6.1f}{1000 * median(bare):6.1f}")
    name = max(slowest, key=lambda name: median(slowest[name][0]))
    real, bare = slowest[name]
    figures = {
        "tick_ratio": median(real) / median(bare),
        "tick_ms": p95(real),
        "compare_ms": p95(compared),
        "slowest_slider": name,
        "slowest_tick_median_ms": 1000 * median(real),
        "bare_repaint_ms": 1000 * median(bare),
        "highest_tick_ratio": max(median(real) / median(bare) for real, bare in slowest.values()),
        "sliders_dragged": len(every),
        "every_tick_p95_ms": p95([time for times, *_ in every for time in times]),
    }
    print(json.dumps(figures))


main()
