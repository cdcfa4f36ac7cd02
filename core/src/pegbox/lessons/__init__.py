"""Lessons: small tasks that teach a game. A game ships them as a TOML file."""

from pegbox.lessons.lesson import Attempt, Lesson
from pegbox.lessons.reading import lessons_of

__all__ = ["Attempt", "Lesson", "lessons_of"]
