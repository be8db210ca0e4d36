"""Taking back the work in a rescue copy, which an earlier window made while saving was off."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

from fallgui.campaign.campaign import Campaign
from fallgui.core.errors import InputError
from fallgui.storage.campaign_file import backup_name
from fallgui.storage.connections import save_copy
from fallgui.storage.formats import FAULTS, cause
from fallgui.storage.rescue_copy import RescueFile, left_behind
from fallgui.storage.unsaved import note_rescued, rescued_into

_KEPT_APART = ", kept apart"


class Rescue:
    """One rescue copy. It is offered again at the next start, unless it is put back or kept apart."""

    def __init__(self, campaign: Campaign, file: RescueFile) -> None:
        self._campaign, self._database, self._file = campaign, campaign.database, file
        self._unsaved = file.unsaved()
        self.rolls, self.time = file.rolls, datetime.fromtimestamp(file.path.stat().st_mtime)
        # It does not fit if a backup or another file has since taken the campaign's place.
        self.fits = self._unsaved is not None and self._database.read(self._unsaved.belongs_in)

    @property
    def is_for_this_campaign(self) -> bool:
        """Returns whether to offer it. One for another folder must be known by a write that this campaign has."""
        stamp = self._unsaved and self._unsaved.basis.stamp
        return self._file.is_ours or bool(self.fits and stamp and stamp.count_so_far)

    def put_back(self) -> None:
        """Adds its work to whatever has been done in the campaign since."""
        database, unsaved = self._database, self._unsaved

        def add(campaign: sqlite3.Connection) -> list[str]:
            if not (unsaved and unsaved.belongs_in(campaign)):
                raise InputError("The campaign has just been replaced, so the rescue copy no longer fits it.")
            return unsaved.write_to(campaign, database.add_up, self._file.path.name)

        self._campaign.settings.save()
        notices = database.write(add)
        database.notices += notices
        if self._file.is_ours and (database.saving or database.rescue_path):
            self._file.delete()
        self._campaign.start_again()

    def keep_apart(self) -> Path:
        """Saves it as a backup in the data folder, and returns that.

        The copy itself stays, and is only not offered here again. Its own campaign may be on a disk that is away.
        """
        kept = backup_name(self._database.path, "rescued")
        try:
            save_copy(self._file.connection, kept)
        except FAULTS as error:
            raise InputError(f"{kept} cannot be written, because {cause(error)}.") from error
        self._database.write(partial(note_rescued, name=self._file.path.name + _KEPT_APART))
        return kept


def rescues(campaign: Campaign) -> Iterator[Rescue]:
    """Yields each rescue copy that waits for the campaign. None can be judged until the campaign can be read."""
    database = campaign.database
    for file in () if database.is_stand_in else left_behind(database.path, database.notices):
        with closing(file.connection):
            name, dealt_with = file.path.name, database.read(rescued_into)
            if name in dealt_with:
                if file.is_ours and database.saving:
                    file.delete()
            elif name + _KEPT_APART not in dealt_with and (rescue := Rescue(campaign, file)).is_for_this_campaign:
                yield rescue
