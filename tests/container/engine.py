"""The little of a container engine that the checks need, made of buildah and unshare."""

import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

PATIENCE = 60
LOOPBACK = "127.0.0.1"

# Takes the root, the volume, the user and the command.
ISOLATE = """
root=$1 volume=$2 user=$3; shift 3
mkdir -p "$root/proc" "$root/dev"
mount --bind "$root" "$root"
mount -o remount,bind,ro "$root"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount --bind "$volume" "$root/data"
exec /usr/sbin/chroot --userspec="$user" "$root" "$@"
"""


def buildah(*arguments: str) -> str:
    return subprocess.check_output(["buildah", *arguments], text=True).strip()


class Container:
    def __init__(self, image: str) -> None:
        self.config = json.loads(buildah("inspect", "--type", "image", image))["Docker"]["config"]
        self.name = buildah("from", "--pull-never", image)
        # Otherwise buildah mounts an anonymous volume there in place of the one that it is given.
        buildah("config", "--volume", "/data-", self.name)
        self.root = Path(buildah("mount", self.name))

    def remove(self) -> None:
        buildah("rm", self.name)

    def new_volume(self, path: Path) -> Path:
        """As with an engine, a new volume is a copy of the image's folder, with its owner and mode."""
        subprocess.run(["cp", "-a", self.root / "data", path], check=True)
        return path

    def command(self, volume: Path, port: int, words: list[str], *options: str) -> list[str]:
        listen = f"SIEMBRA_LISTEN={LOOPBACK}:{port}"
        return ["buildah", "run", "--volume", f"{volume}:/data", "--env", listen, *options, self.name, "--", *words]

    def run(self, volume: Path, port: int, words: list[str], *options: str) -> subprocess.CompletedProcess[str]:
        command = self.command(volume, port, words, *options)
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE)

    def serve(self, volume: Path) -> "Server":
        return Server(self.command(volume, 0, self.config["Entrypoint"]))

    def serve_isolated(self, volume: Path, user: str) -> "Server":
        """As process 1 on a read-only root, which buildah's chroot isolation cannot do."""
        unshare = ["unshare", "--mount", "--pid", "--kill-child", "sh", "-ec", ISOLATE, "sh"]
        environment = ["env", "-i", *self.config["Env"], f"SIEMBRA_LISTEN={LOOPBACK}:0"]
        return Server([*environment, *unshare, str(self.root), str(volume), user, *self.config["Entrypoint"]])


def descendants(pid: int) -> list[int]:
    table = subprocess.check_output(["ps", "-eo", "pid=,ppid="], text=True)
    parents = dict(map(int, row.split()) for row in table.splitlines())
    found = [pid]
    for parent in found:
        found.extend(child for child in parents if parents[child] == parent)
    return found


class Server:
    def __init__(self, command: list[str]) -> None:
        self.started = time.monotonic()
        self.launcher = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> "Server":
        lines: queue.Queue[str] = queue.Queue()
        threading.Thread(target=lambda: lines.put(self.launcher.stdout.readline()), daemon=True).start()
        try:
            line = lines.get(timeout=PATIENCE)
            ready = re.search(rf"http://{LOOPBACK}:(\d+)", line)
            assert ready, f"the server did not start: {line!r}"
        except BaseException:
            self.__exit__()
            raise
        self.port = int(ready[1])
        self.pid = descendants(self.launcher.pid)[-1]
        assert self.status("Name") == ["siembra"]
        return self

    def __exit__(self, *_: object) -> None:
        if self.launcher.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(descendants(self.launcher.pid)[-1], signal.SIGKILL)
            self.launcher.wait(PATIENCE)

    def status(self, field: str) -> list[str]:
        rows = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(row.split()[1:] for row in rows if row.startswith(f"{field}:"))

    def terminate(self) -> None:
        os.kill(self.pid, signal.SIGTERM)
