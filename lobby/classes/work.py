"""Setting work, and seeing who has done it."""

from collections import Counter
from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Count, Exists, OuterRef
from django.urls import reverse

from ai.training.course.lessons import LESSONS
from ai.training.models import Attempt
from ai.training.themes import theme_menu
from games import timing
from games.errors import Code, RefusedError
from games.models import Participant
from games.rules import CONNECT4, GOMOKU, Variant, read_position
from games.text import one_line
from lobby.classes.models import Assignment, Classroom

MOST_ASSIGNMENTS = 30

Kind = Assignment.Kind

_RESULTS = {"win": "Won", "draw": "Drew", "loss": "Lost"}


class Progress(NamedTuple):
    done: bool
    words: str


def set_puzzles(classroom: Classroom, variant: Variant, theme: str, count: int) -> None:
    if variant not in (CONNECT4, GOMOKU) or (theme and theme not in theme_menu(variant)):
        raise RefusedError(Code.BAD_REQUEST, "There are no such puzzles.")
    title = f"{count} {variant.title} puzzle{'s' * (count > 1)}"
    title += f": {theme_menu(variant)[theme].lower()}" if theme else ""
    _set(classroom, kind=Kind.PUZZLES, title=title, variant=variant, subject=theme, count=count)


def set_lesson(classroom: Classroom, slug: str) -> None:
    if (lesson := LESSONS.get(slug)) is None:
        raise RefusedError(Code.BAD_REQUEST, "The course has no such lesson.")
    title, count = f"Lesson: {lesson.title}", len(lesson.exercises)
    _set(
        classroom, kind=Kind.LESSON, title=title, variant=lesson.variant, subject=slug, count=count
    )


def set_position(classroom: Classroom, variant: Variant, written: str, title: str) -> None:
    position = read_position(written, variant).position
    if position.outcome is not None or position.variant.players != 2:
        raise RefusedError(Code.BAD_REQUEST, "Set an unfinished position, for two players.")
    title, moves = one_line(title) or "Play this position out", " ".join(position.moves)
    _set(classroom, kind=Kind.POSITION, title=title, variant=position.variant, subject=moves)


def link_to(assignment: Assignment) -> str | None:
    """A position has none: it is played in a new room."""
    if assignment.kind == Kind.LESSON:
        return reverse("course_lesson", args=[assignment.subject])
    query = urlencode({"variant": assignment.variant, "theme": assignment.subject})
    return f"{reverse('puzzles')}?{query}" if assignment.kind == Kind.PUZZLES else None


def progress_of(assignment: Assignment, player_ids: Collection[int]) -> dict[int, Progress]:
    if assignment.kind == Kind.POSITION:
        best = _best_results(assignment, player_ids)
        return {each: Progress(each in best, best.get(each, "Not yet")) for each in player_ids}
    solved, wanted = _solved(assignment, player_ids), assignment.count
    return {
        each: Progress(solved[each] >= wanted, f"{min(solved[each], wanted)} of {wanted}")
        for each in player_ids
    }


def _set(classroom: Classroom, *, variant: Variant, **fields: str | int) -> None:
    if classroom.assignments.count() >= MOST_ASSIGNMENTS:
        problem = f"A class has at most {MOST_ASSIGNMENTS} pieces of work. Remove one first."
        raise RefusedError(Code.RATE_LIMITED, problem)
    classroom.assignments.create(variant=str(variant), set_at=timing.now(), **fields)


def _solved(assignment: Assignment, player_ids: Collection[int]) -> Counter[int]:
    """Puzzles count from when they were set. A lesson counts whenever it was done."""
    solved = Attempt.objects.filter(player__in=player_ids, status=Attempt.Status.SOLVED)
    if assignment.kind == Kind.LESSON:
        keys = [each.puzzle.exact_key for each in LESSONS[assignment.subject].exercises]
        solved = solved.filter(mode=Attempt.Mode.COURSE, puzzle__in=keys)
    else:
        solved = solved.filter(mode=Attempt.Mode.RATED, solved_at__gte=assignment.set_at)
        solved = solved.filter(puzzle__variant=assignment.variant)
        if assignment.subject == "save":
            solved = solved.filter(puzzle__goal="save")
        elif assignment.subject:
            solved = solved.filter(puzzle__themes__contains=f" {assignment.subject} ")
    return Counter(dict(solved.values_list("player").annotate(Count("puzzle", distinct=True))))


def _best_results(assignment: Assignment, player_ids: Collection[int]) -> dict[int, str]:
    against_impossible = Participant.objects.filter(game=OuterRef("game"), engine="impossible")
    played = Participant.objects.filter(
        Exists(against_impossible),
        player__in=player_ids,
        seat=len(assignment.subject.split()) % 2,
        game__variant=assignment.variant,
        game__room__opening=assignment.subject,
        game__started_at__gte=datetime.fromtimestamp(assignment.set_at, UTC),
    ).exclude(outcome="")
    results = played.values_list("player", "outcome", "game__assisted")
    worst_first = sorted(results, key=lambda each: (-list(_RESULTS).index(each[1]), not each[2]))
    return {
        player: _RESULTS[outcome] + " with help" * assisted
        for player, outcome, assisted in worst_first
    }
