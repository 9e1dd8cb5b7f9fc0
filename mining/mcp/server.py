"""The tools, registered with the official SDK."""

import threading
from collections.abc import Callable
from functools import wraps
from importlib import metadata

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from dsl.errors import ArcmineError
from mining.clusters.embedding import Embedder
from mining.common.defaults import DEFAULT_DB
from mining.mcp.tools import Tools
from mining.store import StoreLike
from reasoner.prompts import render


def mcp_server(db: StoreLike = DEFAULT_DB, *, embedder: Embedder | None = None) -> MCPServer:
    """Return a server for a store, which it opens only for the length of a call."""
    tools, turn = Tools(db, embedder), threading.Lock()
    server = MCPServer(
        "arcmine",
        instructions=render("agent_instructions"),
        version=metadata.version("arcmine"),
        log_level=None,
    )

    def served(tool: Callable[..., str]) -> Callable[..., str]:
        @wraps(tool)
        def call(**arguments: object) -> str:
            try:
                with turn:
                    return tool(**arguments)
            except (ArcmineError, OSError) as error:  # The SDK hides any other error's message.
                raise ToolError(str(error)) from None

        return call

    readers = (
        tools.describe_task,
        tools.get_hints,
        tools.search_library,
        tools.look_up_dsl,
        tools.search_programs,
        tools.check_program,
    )
    for tool in (*readers, tools.add_program):
        notes = ToolAnnotations(read_only_hint=tool in readers, destructive_hint=False)
        server.add_tool(served(tool), annotations=notes, structured_output=False)
    return server
