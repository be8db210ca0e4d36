"""Heal, Damage, Rest and any boost such as Bless, which the party's dock and the GM screen both have."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from fallgui.campaign.creature import Creature
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets import dialogs
from fallgui.report import words
from fallgui.report.group import who


class HealthButtons(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._model, self._health = model, model.play.health
        self.heal_button = widgets.button("Heal…", self.heal, small=True, tip="Heal the ticked (Ctrl+Shift+H)")
        self.damage_button = widgets.button("Damage…", self.damage, small=True, tip="Hurt the ticked (Ctrl+Shift+D)")
        self.rest_button = widgets.button("Rest", self.rest, small=True, tip="A full rest, for every living character")
        self.boost_button = widgets.button("", self.boost, small=True, tip="Give it to the ticked (Ctrl+Shift+B)")
        buttons = self.boost_button, self.heal_button, self.damage_button, self.rest_button
        self.setLayout(widgets.row(*buttons, spacing=4))
        model.tabs_changed.connect(self._offer_the_boost)
        self._offer_the_boost()

    def _offer_the_boost(self) -> None:
        boost = self._health.sheet.boost
        self.boost_button.setText(boost.label if boost else "")
        self.boost_button.setAccessibleName(self.boost_button.text())
        self.boost_button.setHidden(boost is None)

    def boost(self) -> None:
        if boost := self._health.sheet.boost:
            self._model.attempt(self._model.play.editing.boost, boost)

    def heal(self) -> None:
        track = self._health.sheet.tracks[0]
        question = f"{track.label} to take off" if track.counts_up else f"{track.label} for"
        self._ask("Heal", "Healing", question, self._health.patients, self._health.heal)

    def damage(self) -> None:
        self._ask(
            "Damage", "Damage", "Damage, after any resistance or armour, for", self._health.victims, self._health.damage
        )

    def _ask(
        self,
        title: str,
        label: str,
        question: str,
        whom: Callable[[], list[Creature]],
        command: Callable[[Sequence[Creature], int, str], None],
    ) -> None:
        def ask() -> None:
            named = whom()
            names = who([words.isolated(widgets.shortened(each.name, 30)) for each in named], 6)
            text = f"{question} {'each of ' if len(named) > 1 else ''}{names}. Type a number, or dice to roll."
            dialogs.ask(self, title, text, "", lambda typed: use(named, typed))

        def use(named: list[Creature], typed: str) -> None:
            points, working = self._health.points(label, typed)
            command(self._health.as_they_are_now(named), points, working)

        self._model.commit()
        self._model.attempt(ask)

    def rest(self) -> None:
        self._model.attempt(self._health.rest)
