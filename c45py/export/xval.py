"""The summary of a cross-validation, for programs."""

import json
from collections.abc import Mapping, Sequence

from c45py.validation.estimates import Estimate, FoldScore, estimate


def summary_json(scores: Mapping[str, Sequence[FoldScore]]) -> str:
    models = {
        model: estimate(each)._asdict() | {"folds": [score._asdict() for score in each]}
        for model, each in scores.items()
    }
    return json.dumps(models, indent=2) + "\n"


def summary_csv(scores: Mapping[str, Sequence[FoldScore]]) -> str:
    rows = [("model", *Estimate._fields), *((model, *estimate(each)) for model, each in scores.items())]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)
