"""Recording a command's work on a store."""

from mining.runs.run import (
    DRY,
    Run,
    Skipped,
    forget_crashes,
    model_settings,
    recorded_run,
    skipped_in,
)

__all__ = [
    "DRY",
    "Run",
    "Skipped",
    "forget_crashes",
    "model_settings",
    "recorded_run",
    "skipped_in",
]
