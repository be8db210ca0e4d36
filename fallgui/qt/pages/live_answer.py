"""The answer card, joined to the state of play. A system's tab and the GM screen each have one."""

from fallgui.core.errors import InputError
from fallgui.play.crowd import Crowd
from fallgui.play.outlook import OddsCache
from fallgui.qt.app_model import AppModel
from fallgui.qt.pages.answer_card import AnswerCard
from fallgui.qt.pages.crowd_work import CrowdWork
from fallgui.report.answer import Summary
from fallgui.report.group import pending_summary

MOST_FOR_ODDS, MOST_FOR_DICE = 24, 60  # kinds of faller that are worked out within a frame


class LiveAnswer(AnswerCard):
    def __init__(self, model: AppModel, size: float = 1.0) -> None:
        super().__init__(size)
        self._forecast, self._situation = model.play.forecast, model.play.situation
        self._behind: Crowd | None = None  # whose dice are on show, with its odds yet to follow
        self.is_pending = False  # the card says that the odds are being worked out
        self.work = CrowdWork(self, lambda crowd: OddsCache().summary(crowd))
        model.followed.connect(self._follow)

    def refresh(self, crowd: Crowd) -> None:
        """Shows the answer. Raises InputError if anyone's inputs do not go together. Call it again on `work.done`.

        A group's odds can take more than a frame, so during a drag its dice are shown at once and its odds follow.
        """
        self._behind = None
        if self._situation.dragging and crowd.size > 1 and len(crowd.kinds) <= MOST_FOR_ODDS and self.summary:
            self.show_dice(crowd.dice(), self._forecast.caption(crowd.system))
            self._behind = crowd
        else:
            self._show_in_full(crowd)

    def show_problem(self, problem: str) -> None:
        self._behind = None
        if self.is_pending and self.summary:  # the work is over, so the card must not say that it goes on
            none = self.summary._replace(headline="No answer", prospects={})
            self.show_answer(none, "Some inputs do not go together.", {}, steady=True)
            self.is_pending = False
        super().show_problem(problem)

    def _show_in_full(self, crowd: Crowd) -> None:
        forecast, system, dragging = self._forecast, crowd.system, self._situation.dragging
        if len(crowd.kinds) <= MOST_FOR_ODDS:
            self.work.forget()
            summary: Summary | None = forecast.cache.summary(crowd)
        else:
            summary = self.work.result_for(crowd, dragging=dragging)
        self.is_pending = summary is None
        if summary is None:
            summary = pending_summary(system, crowd.size, crowd.dice() if len(crowd.kinds) <= MOST_FOR_DICE else "")
        self.show_answer(summary, forecast.caption(system), forecast.names(system), steady=dragging or self.is_pending)

    def _follow(self) -> None:
        crowd, self._behind = self._behind, None
        if crowd and self._situation.dragging:
            try:
                self._show_in_full(crowd)
            except InputError as error:
                self.show_problem(str(error))
