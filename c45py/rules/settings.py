"""The options for deriving rules from trees."""

from c45py.core.options import PruningSettings, option


class RuleSettings(PruningSettings):
    redundancy: float = option(
        1.0,
        "-r",
        range=(1e-6, 10_000.0),
        metavar="FACTOR",
        help="How many times more attributes there are than needed; higher keeps more rules.",
    )
    fisher: float | None = option(
        None,
        "-F",
        range=(0.0, 100.0),
        metavar="PERCENT",
        help="Shorten a rule while a condition fails Fisher's exact test at this level.",
    )
    annealing: bool = option(False, "-a", help="Choose rules by simulated annealing.")
