"""The forms that have been saved lately. See `games.web.submissions`."""

from django.db import models


class Submission(models.Model):
    key = models.CharField(max_length=32, primary_key=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)
    led_to = models.TextField()

    def __str__(self) -> str:
        return self.key
