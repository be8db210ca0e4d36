"""Every slider of a hazard with a save and three extras, for six creatures: the redraw, and the odds that follow."""

import json
import sys
import time

import numpy as np

from tests.benchmarks.driving import drag, forget, running, set_up, settle, sliders

STEPS = 25
FINALISTS = 6
HAZARD = {
    "avoid": "15",
    **{"extra": "2d8", "extra_dc": "12"},
    **{"extra2": "4d10", "extra2_type": "other", "extra2_dc": "13", "extra2_save": "Con"},
    **{"extra3": "2d6", "extra3_type": "bludgeoning", "extra3_dc": "14"},
}
SCENES = {"dnd5e": {}, "dnd35": {"spikes": "on"}, "pf2e": {}, "gurps": {"avoid": "10"}, "phb": {}, "parker": {}}
HERO = {"Al": (24, 8), "Bo": (31, 12), "Cy": (38, 14), "Di": (45, 16), "Ed": (52, 18), "Flo": (75, 10)}


def p95(times):
    return 1000 * float(np.percentile(times, 95))


def six_creatures(play):
    play.party.start_in("")
    for name, (hp, score) in HERO.items():
        play.roster.add_character(name, str(hp))
        for figure in ("dex", "con"):
            play.editing.set_figure(play.situation.party[-1].id, figure, score)
    play.editing.set_figure(play.situation.party[-1].id, "raging", True)


def dragged(window, id, name, texts=None):
    """The time of each step, and of the odds and marks that follow it, whose timer is run out by hand."""
    set_up(window, id, HAZARD | SCENES[id] if texts is None else texts)
    follower, following = window.model.follower, []
    wait = follower.interval()

    def follow():
        start = time.perf_counter()
        follower.stop()
        window.model.followed.emit()
        settle()
        following.append(wait / 1000 + time.perf_counter() - start)

    follower.setInterval(60_000)
    steps = drag(window, window.tabs.page.form.fields.get(name, window.height_field), STEPS, follow)
    follower.setInterval(wait)
    return steps, following


def main():
    every = {}
    with running() as window:
        six_creatures(window.play)
        for id, scene in SCENES.items():
            set_up(window, id, HAZARD | scene)
            for name in [field.declared.name or "height" for field in sliders(window)]:
                every[id, name] = dragged(window, id, name)
        slowest = {}
        for key in sorted(every, key=lambda key: np.median(every[key][0]))[-FINALISTS:]:
            slowest[key] = [each for _ in range(3) for each in (forget(window) or dragged(window, *key)[0])]
    if "-v" in sys.argv:
        for (id, name), (steps, following) in every.items():
            print(f"{id:8}{name:16}{1000 * np.median(steps):6.1f}{p95(steps):6.1f}{p95(following):7.1f}")
    tick = max(slowest, key=lambda key: p95(slowest[key]))
    follow = max(every, key=lambda key: p95(every[key][1]))
    figures = {
        "hazard_tick_ms": p95(slowest[tick]),
        "hazard_follow_ms": p95(every[follow][1]),
        "slowest_hazard_slider": " ".join(tick),
        "slowest_hazard_to_follow": " ".join(follow),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
