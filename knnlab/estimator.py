"""The conventions that let scikit-learn's tools use our classes, without importing it."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np

from knnlab.inputs import Floats, as_queries, check_option, names_of


@dataclass(eq=False, repr=False)
class Estimator:
    """Settings are dataclass fields; what `fit` learns has a name that ends in an underscore."""

    _role: ClassVar[str]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Change settings. They take effect at the next `fit`."""
        for name in params:
            check_option("setting", name, self.get_params())
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        changed = (
            f"{field.name}={getattr(value, '__name__', None) or repr(value)}"
            for field in fields(self)
            if repr(value := getattr(self, field.name)) != repr(field.default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def _remember_columns(self, X: Any, table: Floats) -> None:
        self.n_features_in_ = table.shape[1]
        self._columns = names_of(X)
        vars(self).pop("feature_names_in_", None)
        if self._columns and all(isinstance(name, str) for name in self._columns):
            self.feature_names_in_ = np.array(self._columns, dtype=object)

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise ValueError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def _like_training_rows(self, X: Any) -> Floats:
        self._require_fit()
        return as_queries(X, self.n_features_in_, self._columns)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_features_in_")

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        predicts = self._role != "transformer"
        role_tags = {f"{self._role}_tags": getattr(utils, f"{self._role.title()}Tags")()}
        return utils.Tags(self._role if predicts else None, utils.TargetTags(predicts), **role_tags)
