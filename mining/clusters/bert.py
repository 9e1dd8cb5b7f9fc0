"""The vector of a query under a BERT sentence model, computed with NumPy.

Importing sentence-transformers and PyTorch takes several seconds, and one text takes milliseconds.
So a model that is a BERT encoder with mean pooling, as the default one is, is run here from its
own files. Any other is left to sentence-transformers.
"""

import json
import math
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from mining.store.vectors import Matrix

_MODULES = (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])
_erf = np.frompyfunc(math.erf, 1, 1)


@dataclass(frozen=True, eq=False)
class Bert:
    """A tokenizer, the encoder's configuration, and its weights by name."""

    tokenizer: Any
    config: dict[str, Any]
    weights: dict[str, Matrix]

    def embed(self, text: str) -> Matrix:
        """Return the mean of the last layer's vectors for a text's tokens."""
        ids = self.tokenizer.encode(text.strip()).ids
        words, positions, types = (
            self.weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        hidden = self._norm("embeddings", words[ids] + positions[: len(ids)] + types[0])
        for number in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._attention(f"{layer}.attention.self", hidden)
            hidden = self._output(f"{layer}.attention.output", attended, hidden)
            wide = self._linear(f"{layer}.intermediate.dense", hidden)
            gelu = wide * (1 + _erf(wide / math.sqrt(2)).astype(np.float32)) / 2
            hidden = self._output(f"{layer}.output", gelu, hidden)
        return np.asarray(hidden.mean(axis=0))

    def _attention(self, name: str, hidden: Matrix) -> Matrix:
        heads = (len(hidden), self.config["num_attention_heads"], -1)
        queries, keys, values = (
            self._linear(f"{name}.{part}", hidden).reshape(heads).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = queries @ keys.swapaxes(1, 2) / math.sqrt(keys.shape[2])
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = shares / shares.sum(axis=2, keepdims=True) @ values
        return np.asarray(mixed.swapaxes(0, 1).reshape(hidden.shape))

    def _output(self, name: str, vectors: Matrix, residual: Matrix) -> Matrix:
        return self._norm(name, self._linear(f"{name}.dense", vectors) + residual)

    def _linear(self, name: str, vectors: Matrix) -> Matrix:
        return vectors @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _norm(self, name: str, vectors: Matrix) -> Matrix:
        spread = np.sqrt(vectors.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        standard = (vectors - vectors.mean(axis=1, keepdims=True)) / spread
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return np.asarray(standard * scale + shift)


@cache
def load_bert(name: str) -> Bert | None:
    """Return the model of this name or folder, if it is on disk and `Bert` computes the same."""
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    try:
        folder = _folder_of(name)
        if not _is_plain_bert(folder):
            return None
        config, weights = _read(folder, "config"), load_file(folder / "model.safetensors")
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        longest = _read(folder, "sentence_bert_config").get("max_seq_length")
        longest = longest or _read(folder, "tokenizer_config")["model_max_length"]
    except Exception:  # Whatever is amiss with the files, sentence-transformers mends or reports.
        return None
    tokenizer.no_padding()
    tokenizer.enable_truncation(min(longest, config["max_position_embeddings"]))
    scale = weights.get("embeddings.LayerNorm.weight")  # Other checkpoints name it otherwise.
    is_usable = scale is not None and scale.dtype == np.float32
    return Bert(tokenizer, config, weights) if is_usable else None


def _folder_of(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import try_to_load_from_cache

    home = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
    if not isinstance(found := try_to_load_from_cache(name, "modules.json", home), str):
        raise FileNotFoundError(name)
    return Path(found).parent


def _is_plain_bert(folder: Path) -> bool:
    """Return whether a model is BERT with mean pooling, and does nothing more to its texts."""
    config, modules = _read(folder, "config"), _read(folder, "modules")
    pooling = _read(folder / modules[1]["path"], "config")
    modes = [mode for mode, used in pooling.items() if mode.startswith("pooling_mode_") and used]
    options, normalizer = (
        _read(folder, "tokenizer_config"),
        _read(folder, "tokenizer")["normalizer"],
    )
    whole = _read(folder, "config_sentence_transformers")
    return (
        [module["type"].rpartition(".")[2] for module in modules] in _MODULES
        and (config["model_type"], config["hidden_act"]) == ("bert", "gelu")
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not (config.get("is_decoder") or "auto_map" in config)
        and (modes == ["pooling_mode_mean_tokens"] or pooling.get("pooling_mode") == "mean")
        and normalizer["lowercase"] == options["do_lower_case"]
        and not _read(folder, "sentence_bert_config").get("do_lower_case")
        and not (any(whole.get("prompts", {}).values()) or whole.get("truncate_dim"))
    )


def _read(folder: Path, name: str) -> Any:
    return json.loads((folder / f"{name}.json").read_bytes())
