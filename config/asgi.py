"""The whole site, for any ASGI server."""

import os

import django
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# Imported late, since it imports models, which need the set-up above.
application = import_string("config.serving.runtime.Runtime")()
