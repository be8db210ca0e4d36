"""Every slider of each starting point's tab and of the editor, and a fit of four goals."""

import json
import random
import sys
import time
from itertools import pairwise

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from fallgui.analysis.fit import fit
from fallgui.analysis.goals import Goal
from fallgui.campaign.rule_files.starters import starters
from fallgui.core.units import Quantity
from fallgui.play.trial import trial_of
from fallgui.qt.rule_editor import RuleEditor
from fallgui.qt.rule_editor.fit_dialog import FitDialog
from fallgui.systems.house.bases import BASES
from tests.benchmarks.driving import drag, forget, running, set_up, settle, sliders
from tests.benchmarks.hazards import dragged, p95, six_creatures

STEPS = 25
FITS = 20


def some_goals(chance):
    """Most such goals cannot all be met, which makes for the longest search."""
    highest = chance.choice([100, 300, 3000])
    return [
        Goal(Quantity(chance.randint(10, highest), "ft"), chance.randint(5, 200), result, chance.randint(5, 95) / 100)
        for result in ("down", "down", "dead", "dead")
    ]


def slowest_fit():
    chance, times = random.Random(1), []
    for _ in range(FITS):
        forget()
        start = time.perf_counter()
        fit(chance.choice(list(BASES)), some_goals(chance), {})
        times.append(time.perf_counter() - start)
    return 1000 * max(times)


def longest_stall(window, trial):
    """The longest gap between the beats of a timer, from each change of the goals until its rules are drawn."""
    dialog, chance, gaps = FitDialog(trial, trial.base, window), random.Random(2), []
    dialog.show()
    for _ in range(2):
        dialog.list.add.click()
    settle()
    loop, pulse, beats = QEventLoop(), QTimer(interval=1), []
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()) or (dialog.answer and loop.quit()))
    for _ in range(FITS):
        for place, goal in enumerate(some_goals(chance)):
            dialog.list.move_goal(place, goal.height, round(100 * goal.chance))
        beats[:] = [time.perf_counter()]
        pulse.start()
        loop.exec()
        pulse.stop()
        settle()
        beats.append(time.perf_counter())
        gaps += [after - before for before, after in pairwise(beats)]
    dialog.hide()
    return 1000 * max(gaps)


def main():
    tabs, editing = {}, {}
    with running() as window:
        play = window.play
        six_creatures(play)
        trial = trial_of(play.situation, play.tabs)
        for rule in starters("dnd5e"):
            id = play.rules.library.save(rule)
            play.show_rule(id)
            set_up(window, id, {"height": "120"})
            for name in [field.declared.name or "height" for field in sliders(window)]:
                tabs[f"{rule.name}: {name}"] = dragged(window, id, name, {})[0]
            editor = RuleEditor(play.rules.library, id, trial, window)
            editor.show()
            settle()
            for field in sliders(editor):
                editing[f"{rule.name}: {field.title}"] = drag(window, field, STEPS)
            editor.hide()
            editor.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        stall = longest_stall(window, trial)
    if "-v" in sys.argv:
        for name, steps in (tabs | editing).items():
            print(f"{name:50}{1000 * sorted(steps)[len(steps) // 2]:6.1f}{p95(steps):6.1f}")
    tab, field = (max(each, key=lambda name: p95(each[name])) for each in (tabs, editing))
    figures = {
        "house_tick_ms": p95(tabs[tab]),
        "editor_tick_ms": p95(editing[field]),
        "fit_ms": slowest_fit(),
        "fit_stall_ms": stall,
        "slowest_house_slider": tab,
        "slowest_editor_slider": field,
    }
    print(json.dumps(figures))


main()
