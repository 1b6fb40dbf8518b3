from games.admin import show
from lobby.classes import models

show(models.Classroom, "name", "teacher", related="teacher", search="name")
show(models.Assignment, "title", "classroom", related="classroom")
