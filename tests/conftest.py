import pytest

import rref


@pytest.fixture(scope="session")
def session():
    """One real R for the whole run. Without an R, the tests that use it fail."""
    with rref.Session() as shared:
        yield shared
