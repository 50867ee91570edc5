"""The API's verbs. `clients.Api` carries them in this process, and `servers.Api` to a server."""

import json


class ApiClient:
    """The verbs expect success and give the JSON; `send` gives the response."""

    def __init__(self, token):
        self.token, self.headers = token, {"Authorization": f"Bearer {token}"}

    def carry(self, method, path, content, headers):
        raise NotImplementedError

    def read(self, response):
        """Its status and its content."""
        raise NotImplementedError

    def send(self, method, path, body=None, key=None):
        content = "" if body is None else json.dumps(body)
        headers = {**self.headers, "Content-Type": "application/json"}
        headers |= {"Idempotency-Key": key} if key else {}
        return self.carry(method, f"/api/v1/{path}", content, headers)

    def get(self, path, /):
        return self._succeed("GET", path)

    def post(self, path, /, **body):
        return self._succeed("POST", path, body)

    def patch(self, path, /, **body):
        return self._succeed("PATCH", path, body)

    def delete(self, path, /):
        return self._succeed("DELETE", path)

    def every(self, path):
        page = self.get(path)
        later = self.every(page["next"].partition("/api/v1/")[2]) if page["next"] else []
        return page["results"] + later

    def refusal(self, path, /, **body):
        """The status and code of a POST that fails."""
        status, content = self.read(self.send("POST", path, body))
        return status, json.loads(content).get("code")

    def _succeed(self, method, path, body=None):
        status, content = self.read(self.send(method, path, body))
        assert status < 300, (status, content)
        return json.loads(content) if content else None
