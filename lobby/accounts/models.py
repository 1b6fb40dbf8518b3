from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models

from lobby.accounts.usernames import skeleton


class User(AbstractUser):
    username_skeleton = models.TextField(unique=True, editable=False)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_skeleton = skeleton(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        self.refuse_lookalike()

    def refuse_lookalike(self) -> None:
        twins = User.objects.filter(username_skeleton=skeleton(self.username)).exclude(pk=self.pk)
        if twin := twins.first():
            raise ValidationError(
                "That name is taken, or looks too much like %(name)s. Please pick another.",
                code="username_lookalike",
                params={"name": twin.username},
            )
