"""The OpenAI-compatible servers that the systems are pointed at."""

import hashlib
import json
import threading
import time
import urllib.request
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Json = dict[str, Any]
PATIENCE_SECONDS = 7200
REPLY_TOKENS = 320
END_OF_BLOCK = "\n```\n\n"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Usage:
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


@dataclass
class CachedModel:
    """A real model whose replies are kept on disk, so that a run resumes.

    Every reply has the same cap, and ends with its first code block: what follows is slow, and nobody reads it.
    """

    url: str
    name: str
    folder: Path
    usage: defaultdict[str, Usage] = field(default_factory=lambda: defaultdict(Usage))
    turns: "defaultdict[str, threading.Lock]" = field(default_factory=lambda: defaultdict(threading.Lock))

    def reply(self, caller: str, request: Json) -> Json:
        settled = {
            "model": self.name,
            "messages": [{"role": said["role"], "content": said["content"]} for said in request["messages"]],
            "temperature": float(request.get("temperature", 0)),
            "stop": request.get("stop") or [END_OF_BLOCK],
            "max_tokens": REPLY_TOKENS,
            "seed": 1,
        }
        body = json.dumps(settled, sort_keys=True).encode()
        path = self.folder / f"{hashlib.sha256(body).hexdigest()}.json"
        if not path.exists():
            sent = urllib.request.Request(f"{self.url}/chat/completions", body, {"Content-Type": "application/json"})
            # Prompts that open alike take turns, so that the server reads their opening once.
            turn = self.turns[request["messages"][0]["content"]]
            with turn, DIRECT.open(sent, timeout=PATIENCE_SECONDS) as response:
                kept = {"request": settled, "reply": json.load(response)}
            unfinished = path.with_suffix(f".{threading.get_native_id()}")
            unfinished.write_text(json.dumps(kept))
            unfinished.replace(path)
        reply: Json = json.loads(path.read_text())["reply"]
        choice = reply["choices"][0]
        if choice["finish_reason"] == "stop" and choice["message"]["content"].count("```") % 2:
            choice["message"]["content"] += "\n```"
        used = self.usage[caller]
        used.calls += 1
        used.prompt_tokens += reply["usage"]["prompt_tokens"]
        used.completion_tokens += reply["usage"]["completion_tokens"]
        return reply


@dataclass
class ScriptedModel:
    """Gives one text whatever it is asked, and notes each prompt's length."""

    text: str
    delay_seconds: float = 0
    prompt_lengths: list[int] = field(default_factory=list)

    def reply(self, _caller: str, request: Json) -> Json:
        self.prompt_lengths.append(len("\n".join(said["content"] for said in request["messages"])))
        time.sleep(self.delay_seconds)
        return {
            "id": "scripted",
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": self.text}}],
            "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
        }


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


@contextmanager
def served(reply: Callable[[str, Json], Json]) -> Iterator[str]:
    """Yields an address. A caller adds a name of its own to it, by which its calls are counted."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body = json.dumps(reply(self.path.split("/")[1], request)).encode()
            head = f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
            self.wfile.write(head.encode() + body)

    with _Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
