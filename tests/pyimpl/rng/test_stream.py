"""Long runs of random numbers against R's, and the state that they leave."""

import numpy as np
import pytest

import pyimpl
from pyimpl import r
from pyimpl.kernels.normal import normal_quantiles

WEIGHTS = np.random.default_rng(1).integers(0, 6, 40_000) * 1.0


@pytest.mark.parametrize(
    ("code", "draw"),
    [
        ("runif(1e5, -2, 3)", lambda: r.runif(1e5, -2, 3)),
        ("rnorm(3e5, 1, 3)", lambda: r.rnorm(3e5, 1, 3)),
        ("sample(70000)", lambda: r.sample(70000)),
        ("sample(1025, 1e4, TRUE)", lambda: r.sample(1025, 1e4, True)),
        ("sample(3e7, 2e4)", lambda: r.sample(3e7, 2e4)),
        ("sample(150, 5000, TRUE, w[1:150])", lambda: r.sample(150, 5000, True, WEIGHTS[:150])),
        ("sample(900, 5000, TRUE, w[1:900])", lambda: r.sample(900, 5000, True, WEIGHTS[:900])),
        ("sample(4e4, 5000, TRUE, w)", lambda: r.sample(4e4, 5000, True, WEIGHTS)),
        ("sample(900, 600, FALSE, w[1:900])", lambda: r.sample(900, 600, False, WEIGHTS[:900])),
    ],
)
def test_draws_and_state_are_r_s(session, code, draw):
    draws, state = session.eval(f"set.seed(42); list({code}, .Random.seed)", {"w": WEIGHTS}).data
    r.set_seed(42)
    np.testing.assert_array_equal(draw().data, draws.data)
    np.testing.assert_array_equal(r.random_seed().data, state.data)


def test_goes_on_from_r_s_state(session):
    state, draws = session.eval("set.seed(3); runif(1000); list(.Random.seed, rnorm(5))").data
    r.set_random_seed(state)
    np.testing.assert_array_equal(r.rnorm(5).data, draws.data)


def test_quantiles_in_the_far_tails(session):
    chances = np.concatenate([10.0 ** -np.arange(1, 300, 0.7), 1 - 10.0 ** -np.arange(1, 16)])
    expected = session.eval("qnorm(p)", {"p": chances})
    np.testing.assert_array_equal(normal_quantiles(chances), expected.data)


def test_no_seed_starts_afresh():
    r.set_seed(None)
    first = r.runif(3).data
    r.set_seed(None)
    assert (first != r.runif(3).data).any()


def test_other_generators_are_refused():
    with pytest.raises(pyimpl.Unsupported, match="L'Ecuyer"):
        r.set_seed(1, kind="L'Ecuyer-CMRG")
    with pytest.raises(pyimpl.Unsupported, match="Box-Muller"):
        r.set_seed(1, normal_kind="Box")
    with pytest.raises(pyimpl.RError, match="wrong length"):
        r.set_random_seed([10403, 1, 2])
