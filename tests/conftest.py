import pytest
from hypothesis import Phase, settings

from lablib._support.errors import DataError
from lablib.datasets import download

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def optional():
    """`optional("ntrex")` fetches an optional download, and skips the test where it can't be had."""

    def get(name):
        try:
            return download.fetch(name)
        except DataError as error:
            pytest.skip(str(error))

    return get
