"""How to cluster: the presets, and the settings that a store remembers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType

from mining.clusters.errors import ClusterError
from mining.common.defaults import DEFAULT_EMBEDDING_MODEL
from mining.store import Store
from mining.store.rows.clusters import ClusteringRow, Recipe

PRESETS: Mapping[str, Recipe] = MappingProxyType(
    {
        "default": Recipe(
            neighbors=15,
            dimensions=10,
            min_distance=0.0,
            runs=5,
            min_cluster_size=None,
            min_samples=3,
            function_weight=0.45,
            smoothing=5,
            word_weight=1.0,
            refine=True,
        ),
        "paper": Recipe(
            neighbors=5,
            dimensions=2,
            min_distance=0.1,
            runs=1,
            min_cluster_size=30,
            min_samples=None,
            classic_layout=True,
        ),
    }
)

_RANGES = {
    "neighbors": (2, 200),
    "dimensions": (2, 50),
    "min_distance": (0, 1),
    "runs": (1, 50),
    "min_cluster_size": (2, 1_000_000),
    "min_samples": (1, 1_000),
    "function_weight": (0, 10),
    "word_weight": (0, 10),
    "smoothing": (0, 10),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Settings:
    """Everything but the tactics that decides the clusters."""

    embedding_model: str = DEFAULT_EMBEDDING_MODEL
    seed: int = 0
    recipe: Recipe = PRESETS["default"]

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            value = getattr(self if name == "seed" else self.recipe, name)
            if value is not None and not least <= value <= most:
                raise ClusterError(f"{name} should be from {least} to {most:,}, not {value}")

    def __str__(self) -> str:
        """Name the preset that the recipe is nearest, and then whatever differs from it."""

        def differences(preset: str) -> list[str]:
            return [
                f"{name.replace('_', ' ')} {value}"
                for name, value in vars(self.recipe).items()
                if value != getattr(PRESETS[preset], name)
            ]

        preset = min(PRESETS, key=lambda preset: len(differences(preset)))
        parts = (self.embedding_model, f"seed {self.seed}", f"preset {preset}")
        return ", ".join((*parts, *differences(preset)))

    def changed(
        self,
        embedding_model: str | None = None,
        seed: int | None = None,
        preset: str | None = None,
        **recipe: float | None,
    ) -> "Settings":
        """Return these settings with each one that is not `None` in place of the old."""
        if preset is not None and preset not in PRESETS:
            raise ClusterError(f"there is no preset {preset!r}; choose {' or '.join(PRESETS)}")
        given = {name: value for name, value in recipe.items() if value is not None}
        return Settings(
            _canonical(embedding_model) if embedding_model else self.embedding_model,
            self.seed if seed is None else seed,
            replace(PRESETS[preset] if preset else self.recipe, **given),  # type: ignore[arg-type]
        )


def last_settings(store: Store) -> Settings:
    """Return the settings that a store was last clustered with, or else the defaults."""
    for row in store.read(ClusteringRow):
        return Settings(row.embedding_model, row.seed, row.recipe)
    return Settings()


def _canonical(model: str) -> str:
    """Return a model's name as it is stored, which finds it again from any working folder."""
    if (folder := Path(model).expanduser()).is_dir():
        return str(folder.resolve())
    if folder.is_absolute() or model.startswith("."):  # No name on the Hub looks like this.
        raise ClusterError(f"there is no folder {model} to load the embedding model from")
    return DEFAULT_EMBEDDING_MODEL if DEFAULT_EMBEDDING_MODEL.endswith(f"/{model}") else model
