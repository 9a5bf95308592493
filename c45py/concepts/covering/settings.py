"""The options of the covering learners."""

from typing import NamedTuple


class CoveringSettings(NamedTuple):
    method: str = "cn2"
    """One of cover, nsc, aq11 and cn2."""
    criterion: str = "m-estimate"
    """What cover improves: entropy, frequency or m-estimate."""
    search: str = "hgs"
    """How nsc finds a conjunction: hgs or hsg."""
    beam: int = 5
    """How many terms nsc, aq11 and cn2 keep in hand."""
    prior_weight: float = 10.0
    """The m of the m-estimate."""
    significance: float = 10.0
    """In percent: CN2 passes over a rule that chance alone would give more often than this."""
