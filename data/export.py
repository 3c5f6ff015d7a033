"""Write the data sets from R, exactly: `python -m pyimpl.datasets.export`, in a checkout."""

import json
from pathlib import Path

import rref
from pyimpl.language.plain_data import to_plain_data

SETS = {
    "datasets": (
        *("swiss", "USArrests", "iris", "mtcars", "USJudgeRatings", "longley", "eurodist"),
        *("airquality", "UScitiesD", "cars", "women", "trees", "faithful", "attitude"),
        *("stackloss", "LifeCycleSavings", "state.x77", "Harman74.cor", "ability.cov"),
        *("PlantGrowth", "ToothGrowth", "warpbreaks", "UCBAdmissions", "HairEyeColor", "anscombe"),
        *("state.name", "state.abb", "state.region", "precip", "quakes", "rock", "Harman23.cor"),
        *(
            "volcano",
            "state.area",
            "state.center",
            "state.division",
            "iris3",
            "Titanic",
            "VADeaths",
        ),
        *("USPersonalExpenditure", "InsectSprays", "chickwts"),
    ),
    "MASS": ("Boston", "crabs", "UScereal", "Cars93", "Animals", "mammals", "fgl", "caith"),
    "vegan": ("dune", "dune.env", "varespec", "varechem", "mite", "mite.env"),
}


def exported(session: rref.Session, package: str, name: str) -> str:
    """The text of a data set's file: one vector to a line."""
    load = "NULL" if package == "datasets" else f"data({name}, package = '{package}')"
    value = session.eval(f"{load}; {name}")
    return json.dumps(to_plain_data(value)).replace('{"type"', '\n{"type"').lstrip() + "\n"


def main() -> None:
    with rref.Session() as session:
        for package, names in SETS.items():
            for name in names:
                Path(__file__).with_name(f"{name}.json").write_text(
                    exported(session, package, name)
                )


if __name__ == "__main__":
    main()
