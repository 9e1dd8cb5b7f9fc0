"""What the model solvers learn of a task besides its answer, as rows."""

from dsl.task import Task
from mining.ingest.perception import store_detections
from mining.store import Change
from mining.store.rows.programs import RejectionRow
from reasoner.ensemble import Findings
from reasoner.models import Models, Role


def store_findings(task: Task, findings: Findings, models: Models) -> Change:
    """Return the models' rejected replies, and the patterns they detected."""
    rejections = Change(
        tuple(
            RejectionRow.of(task.id, one.stage, one.model, one.reason, one.text)
            for one in findings.rejections
        )
    )
    if not findings.detections:
        return rejections
    origin = models.name(Role.DETECTION)
    return rejections + store_detections(task.id, findings.detections, origin, task.fingerprint)
