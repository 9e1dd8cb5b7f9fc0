"""What is kept on disk about one model's batches, between the run that submits and the next."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from reasoner.files import write_atomically
from reasoner.models.cache import digest
from reasoner.models.errors import ConfigError


class Receipt(BaseModel):
    """What it takes to collect a batch later."""

    model: str
    base_url: str | None
    file_id: str
    batch_id: str | None = None
    labels: dict[str, tuple[str, str]]
    """The task and purpose of each request, by the key that a complete reply is saved under."""
    keys_at_limit: dict[str, str] = {}
    """The keys for replies that are cut off, where they differ."""
    tokens: int = 0
    """About how many input tokens it holds."""
    tokens_ahead: int = 0
    """About how many were already in the queue."""


@dataclass(frozen=True)
class Receipts:
    """The receipts of one model at one address, and the size of its queue if that is known."""

    folder: Path
    model: str
    base_url: str | None

    def __iter__(self) -> Iterator[Receipt]:
        for path in sorted(self.folder.glob("*.json")):
            try:
                receipt = Receipt.model_validate_json(path.read_bytes())
            except ValidationError:
                raise ConfigError(f"{path} is damaged: delete it to give up its batch") from None
            if (receipt.model, receipt.base_url) == (self.model, self.base_url):
                yield receipt

    def path(self, receipt: Receipt) -> Path:
        """Return where a receipt is kept."""
        return self.folder / f"{min(receipt.labels)}.json"

    def keep(self, receipt: Receipt) -> None:
        """Write a receipt, in place of its earlier state."""
        write_atomically(self.path(receipt), receipt.model_dump_json())

    def queue_limit(self) -> float:
        """Return how many input tokens may be queued at once."""
        with suppress(FileNotFoundError, ValueError):
            return int(self._limit_path.read_text())
        return float("inf")

    def set_queue_limit(self, tokens: int | None) -> None:
        """Remember a limit, or with `None` forget it."""
        if tokens is None:
            self._limit_path.unlink(missing_ok=True)
        else:
            write_atomically(self._limit_path, str(tokens))

    @property
    def _limit_path(self) -> Path:
        return self.folder / f"{digest(self.model, self.base_url)}.limit"
