"""What becomes of a deleted account's classes. A guest has none to pass on."""

from games.relations import Rows, delete, keep, register
from lobby.classes.members import close_class
from lobby.classes.models import Classroom, Pupil


def _close(classes: Rows) -> None:
    """Children's accounts must not be left on the site with nobody looking after them."""
    for classroom in classes:
        close_class(classroom, "remove")


register(Classroom, "teacher", on_merge=keep, on_delete=_close)
register(Pupil, "player", on_merge=keep, on_delete=delete)
