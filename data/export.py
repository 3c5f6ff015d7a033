"""Write the data sets from R, exactly: `python -m pyimpl.datasets.export`, in a checkout."""

import json
from pathlib import Path

import rref
from pyimpl.values.plain_data import to_plain_data

SETS = {"datasets": ("swiss", "USArrests", "iris", "mtcars")}


def main() -> None:
    with rref.Session() as session:
        for package, names in SETS.items():
            for name in names:
                value = session.eval(f"data({name}, package = '{package}'); {name}")
                # One vector to a line.
                text = json.dumps(to_plain_data(value)).replace('{"type"', '\n{"type"').lstrip()
                Path(__file__).with_name(f"{name}.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
