import pytest

import rref
from rref.conformance.catalogue import load_cases
from rref.conformance.runner import CaseRunner


@pytest.fixture(scope="module")
def runner():
    with rref.Session() as own_session:
        yield CaseRunner(own_session)


@pytest.mark.parametrize("case", load_cases(), ids=lambda case: f"{case.family}:{case.line}")
def test_pyimpl_agrees_with_r(runner, case):
    judgement = runner.run(case)
    if not judgement.result.ok:
        pytest.fail(f"{case.code}\n{judgement.python_code}\n{judgement.result}", pytrace=False)
