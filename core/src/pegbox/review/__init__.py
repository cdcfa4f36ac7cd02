"""Reviews of finished games: who stood better, and the few moves that turned the game."""

from pegbox.review.judgement import Judgement
from pegbox.review.report import Review
from pegbox.review.reviewing import review_match

__all__ = ["Judgement", "Review", "review_match"]
