"""Ask any language model, within a budget, and never pay twice for the same reply."""

from reasoner.models.client import Models
from reasoner.models.config import Settings
from reasoner.models.errors import (
    AwaitingReplies,
    BudgetReached,
    CallFailed,
    Cancelled,
    ConfigError,
    KeyProblem,
    ModelUnavailable,
    RunStopped,
)
from reasoner.models.estimates import Estimate
from reasoner.models.ledger import Call, Spending
from reasoner.models.messages import (
    Forecast,
    Message,
    Reply,
    Request,
    Role,
    Status,
    Tool,
    ToolCall,
    Usage,
)
from reasoner.models.providers import Provider, ProviderSpec

__all__ = [
    "AwaitingReplies",
    "BudgetReached",
    "Call",
    "CallFailed",
    "Cancelled",
    "ConfigError",
    "Estimate",
    "Forecast",
    "KeyProblem",
    "Message",
    "ModelUnavailable",
    "Models",
    "Provider",
    "ProviderSpec",
    "Reply",
    "Request",
    "Role",
    "RunStopped",
    "Settings",
    "Spending",
    "Status",
    "Tool",
    "ToolCall",
    "Usage",
]
