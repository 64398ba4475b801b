import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support", "levels")

os.environ["LC_MESSAGES"] = "C"  # the judge speaks the language of the locale
os.environ.pop("LC_ALL", None)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")
