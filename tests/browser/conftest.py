import pytest

from tools.lab import running_lab


@pytest.fixture(scope="package")
def lab(browser):
    with running_lab(browser) as server:
        yield server
