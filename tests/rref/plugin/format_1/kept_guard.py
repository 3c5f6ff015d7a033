"""The port against R's recorded run of its script."""


def test_guarded_agrees_with_r(r_session):
    r_session.check_port("guarded.R", "guarded.py", encoding="ascii", variables=["d", "z", "s"])
