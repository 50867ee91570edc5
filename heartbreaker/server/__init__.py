"""The process that serves: its socket, its ASGI stack, its background jobs."""
