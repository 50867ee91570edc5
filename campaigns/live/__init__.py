"""Live updates: sockets that only listen, fed from the log by one reader in each process."""

from campaigns.live.socket import application

__all__ = ["application"]
