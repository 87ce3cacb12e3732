"""Builds one node, starts it and stops it."""

from tilerace.node.config import NodeConfig
from tilerace.node.node import Node, running_node

__all__ = ["Node", "NodeConfig", "running_node"]
