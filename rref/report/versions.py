"""The versions that a report names."""

import platform
from importlib.metadata import version

from rref.session import Versions


def version_labels(*of_r: Versions) -> dict[str, str]:
    """Those of each R, and of the Python that is running."""
    # Loads the BLAS that pyimpl's LAPACK calls use.
    import scipy.linalg  # noqa: F401
    from threadpoolctl import threadpool_info

    pools = [pool for pool in threadpool_info() if pool["user_api"] == "blas"]
    listed = {
        "R": [each.r for each in of_r],
        "R's BLAS": [each.blas for each in of_r],
        "R's LAPACK": [each.lapack for each in of_r],
        "Python": [platform.python_version()],
        "numpy": [version("numpy")],
        "scipy": [version("scipy")],
        "Python's BLAS": sorted(f"{pool['internal_api']} {pool['version']}" for pool in pools),
    }
    return {label: ", ".join(dict.fromkeys(texts)) or "unknown" for label, texts in listed.items()}
