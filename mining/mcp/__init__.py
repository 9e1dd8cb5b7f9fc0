"""The Model Context Protocol server, which gives an agent a store's hints and the sandbox."""

from mining.mcp.server import mcp_server

__all__ = ["mcp_server"]
