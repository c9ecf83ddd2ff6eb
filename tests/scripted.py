"""An OpenAI-compatible server on loopback that answers as a test tells it to."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from leanside.settings import Settings

KEY = "sk-test-0123456789abcdefghij"


@dataclass
class Response:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def completion(content, ending="stop", refusal=None, prompt_tokens=1000):
    text = content if isinstance(content, str | None) else json.dumps(content)
    message = {"role": "assistant", "content": text, "refusal": refusal}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 10}
    return Response(
        200, {"choices": [{"message": message, "finish_reason": ending}], "usage": usage}
    )


def failure(status, message="", code=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(status, {"error": {"message": message, "code": code}}, headers)


def task_of(request):
    """The name of the schema that a request asks for."""
    return request.get("response_format", {}).get("json_schema", {}).get("name", "Image")


class Server:
    """`script` takes a request's body, and gives a `Response` or the content of a completion."""

    def __init__(self):
        self.script = lambda request: failure(400)
        self.requests = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._http.shutdown()
        self._http.server_close()

    def play(self, *replies):
        """These in turn, and then the last again and again."""
        self.requests.clear()
        self.script = lambda _: replies[min(len(self.requests), len(replies)) - 1]

    def settings(self, folder, config="", **changes):
        (folder / "config.toml").write_text(f"[model]\n{config}", "utf-8")
        usual = {"engine": "auto", "model": "scripted", "api_key": KEY, "cache": False}
        return Settings(base_url=self.url, config=folder / "config.toml", **usual | changes)

    def export(self, monkeypatch, folder):
        """Configure the command line to use this server."""
        monkeypatch.setenv("LEANSIDE_CONFIG", str(self.settings(folder).config))
        monkeypatch.setenv("LEANSIDE_ENGINE", "auto")
        monkeypatch.setenv("LEANSIDE_MODEL", "scripted")
        monkeypatch.setenv("OPENAI_BASE_URL", self.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.owner.requests.append(request)
        reply = self.server.owner.script(request)
        reply = reply if isinstance(reply, Response) else completion(reply)
        data = json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **reply.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass
