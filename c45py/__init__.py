"""C4.5 release 8's trees and rules, and the methods taught beside them."""

TYPE_CHECKING = False  # importing `typing` would take much of a warm run's time
if TYPE_CHECKING:
    from c45py.api import FittedModel as Model
    from c45py.api import cross_validate, fit, fit_rules, load, load_model
    from c45py.apriori_api import apriori
    from c45py.cluster_api import cluster
    from c45py.concept_api import version_space
    from c45py.core.errors import InputError
    from c45py.estimators import BoostClassifier as BoostClassifier
    from c45py.estimators import C45Classifier as C45Classifier
    from c45py.estimators import C45RulesClassifier as C45RulesClassifier
    from c45py.estimators import CompactTreeClassifier as CompactTreeClassifier
    from c45py.estimators import ForestClassifier as ForestClassifier
    from c45py.estimators import LinearRegressor as LinearRegressor
    from c45py.estimators import ModelTreeRegressor as ModelTreeRegressor
    from c45py.estimators import ObliqueTreeClassifier as ObliqueTreeClassifier

__version__ = "0.3.0"
__all__ = [
    "InputError",
    "Model",
    "apriori",
    "cluster",
    "cross_validate",
    "fit",
    "fit_rules",
    "load",
    "load_model",
    "version_space",
]
# Not in __all__, since scikit-learn is optional.
_ESTIMATORS = (
    "BoostClassifier",
    "C45Classifier",
    "C45RulesClassifier",
    "CompactTreeClassifier",
    "ForestClassifier",
    "LinearRegressor",
    "ModelTreeRegressor",
    "ObliqueTreeClassifier",
)
_MODULES = {"apriori": "apriori_api", "cluster": "cluster_api", "version_space": "concept_api"}
_MODULES |= dict.fromkeys(_ESTIMATORS, "estimators")


def __getattr__(name: str) -> object:
    """The API loads on first use, so that the command line does not pay for it."""
    if name not in (*__all__, *_ESTIMATORS):
        raise AttributeError(f"module 'c45py' has no attribute {name!r}")
    from importlib import import_module

    module = import_module(f"c45py.{_MODULES.get(name, 'api')}")
    return getattr(module, "FittedModel" if name == "Model" else name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
