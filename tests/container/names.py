"""Has the static binary look up names on another system, whose root is the argument. `run` gives it a network of its own."""

import contextlib
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from engine import LOOPBACK, PATIENCE

ROOT = Path(sys.argv[1])
IN_FILE, IN_DNS = "file.siembra.test", "dns.siembra.test"
NAMELESS_USER = "54321:54321"


def answer_dns(server: socket.socket) -> None:
    """It knows one name, and only by IPv4."""
    known = b"".join(bytes([len(label)]) + label.encode() for label in IN_DNS.split(".")) + b"\0"
    record = struct.pack("!HHHIH", 0xC00C, 1, 1, 0, 4) + socket.inet_aton(LOOPBACK)
    while True:
        query, asker = server.recvfrom(512)
        end = query.index(0, 12) + 1
        is_known = query[12:end] == known
        records = [record] if is_known and query[end : end + 2] == b"\0\1" else []
        header = struct.pack("!HHHHH", 0x8180 if is_known else 0x8183, 1, len(records), 0, 0)
        server.sendto(query[:2] + header + query[12 : end + 4] + b"".join(records), asker)


def siembra(*flags: str, user: str = "0:0") -> list[str]:
    return ["chroot", f"--userspec={user}", str(ROOT), "/usr/local/bin/siembra", "--listen", f"{LOOPBACK}:0", *flags]


@contextlib.contextmanager
def running(command: list[str]) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def first_words(listener: socket.socket, command: list[str]) -> bytes:
    """What the binary says once it has found the listener, by when it must have loaded no library."""
    with running(command) as process, listener.accept()[0] as connection:
        words = connection.recv(4096)
        mapped = Path(f"/proc/{process.pid}/maps").read_text()
        assert "siembra" in mapped and ".so" not in mapped, mapped
        return words


def expect_failure(command: list[str], cause: str) -> None:
    answer = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert answer.returncode == 1 and cause in answer.stderr, answer


def main() -> None:
    socket.setdefaulttimeout(PATIENCE)
    (ROOT / "etc/nsswitch.conf").write_text("passwd: systemd files\nhosts: myhostname resolve [!UNAVAIL=return] files dns\n")
    (ROOT / "etc/hosts").write_text(f"{LOOPBACK} {IN_FILE}\n")
    # The package makes it a link, which from here would lead out of the root.
    (ROOT / "etc/resolv.conf").unlink(missing_ok=True)
    (ROOT / "etc/resolv.conf").write_text(f"nameserver {LOOPBACK}\n")
    dns = socket.socket(type=socket.SOCK_DGRAM)
    dns.settimeout(None)
    dns.bind((LOOPBACK, 53))
    threading.Thread(target=answer_dns, args=[dns], daemon=True).start()

    for name in [IN_FILE, IN_DNS]:
        with socket.create_server((LOOPBACK, 0)) as listener:
            address = f"{name}:{listener.getsockname()[1]}"
            postgres = siembra("--database", f"postgres://{address}/rooms?sslmode=disable")
            assert b"user\0root\0" in first_words(listener, postgres)
            for old in ROOT.glob("tmp/rooms.db*"):
                old.unlink()
            acme = ["--domain", name, "--acme-directory", f"https://{address}/dir", "--redirect-listen", "none"]
            assert name.encode() in first_words(listener, siembra("--database", "/tmp/rooms.db", *acme))
        print(f"ok: PostgreSQL and an ACME server are found at {name}, with no library loaded", flush=True)

    unknown = ["--database", "postgres://unknown.siembra.test/rooms?sslmode=disable"]
    expect_failure(siembra(*unknown), "failed to lookup address")
    expect_failure(siembra(*unknown, user=NAMELESS_USER), "postgres://USER@")
    print("ok: an unknown host and a user with no name are errors, and not crashes", flush=True)


if __name__ == "__main__":
    main()
