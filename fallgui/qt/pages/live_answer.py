"""The answer card, joined to the state of play. A system's tab and the GM screen each have one."""

from fallgui.core.errors import InputError
from fallgui.play.odds import OddsCache, caption, hardest_dice, names
from fallgui.play.state.snapshot import Snapshot
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.pages.answer_card import AnswerCard
from fallgui.qt.pages.crowd_work import CrowdWork
from fallgui.report import words
from fallgui.report.answer import Summary
from fallgui.report.group import pending_summary

MOST_FOR_ODDS, MOST_FOR_DICE = 24, 60  # kinds of faller that are worked out within a frame


class LiveAnswer(AnswerCard):
    def __init__(self, model: AppModel, size: float = 1.0) -> None:
        super().__init__(size)
        self._odds, self._situation = model.play.odds, model.play.situation
        self._is_behind = False  # the dice are on show, with their odds yet to follow
        self.is_pending = False  # the card says that the odds are being worked out
        self.work = CrowdWork(self, lambda crowd: OddsCache().summary(crowd))
        model.followed.connect(self._follow)

    def refresh(self, now: Snapshot) -> None:
        """Shows the answer. Raises InputError if anyone's inputs do not go together. Call it again on `work.done`.

        A group's odds can take more than a frame, so during a drag its dice are shown at once and its odds follow.
        """
        crowd, self._is_behind = now.crowd, False
        if self._situation.dragging and crowd.size > 1 and len(crowd.kinds) <= MOST_FOR_ODDS and self.summary:
            self.show_dice(hardest_dice(crowd), caption(now))
            self._is_behind = True
        else:
            self._show_in_full(now)

    def show_problem(self, problem: str) -> None:
        self._is_behind = False
        if self.is_pending and self.summary:  # the work is over, so the card must not say that it goes on
            none = self.summary._replace(headline="No answer", odds={})
            self.show_answer(none, "Some inputs do not go together.", {}, steady=True)
            self.is_pending = False
        super().show_problem(problem)

    def _show_in_full(self, now: Snapshot) -> None:
        crowd, system, dragging = now.crowd, now.system, self._situation.dragging
        if len(crowd.kinds) <= MOST_FOR_ODDS:
            self.work.forget()
            summary: Summary | None = self._odds.summary(crowd)
        else:
            summary = self.work.result_for(crowd, dragging=dragging)
        self.is_pending = summary is None
        if summary is None:
            summary = pending_summary(
                system, crowd.size, hardest_dice(crowd) if len(crowd.kinds) <= MOST_FOR_DICE else ""
            )
        if now.note:
            summary = summary._replace(remarks=(*summary.remarks, words.isolated(widgets.note(now.note))))
        self.show_answer(summary, caption(now), names(now), steady=dragging or self.is_pending)

    def _follow(self, now: Snapshot) -> None:
        is_behind, self._is_behind = self._is_behind, False
        if is_behind and self._situation.dragging:
            try:
                self._show_in_full(now)
            except InputError as error:
                self.show_problem(str(error))
