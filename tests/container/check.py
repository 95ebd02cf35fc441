"""Runs a built image as an operator would. `run`, beside this file, builds it and calls this."""

import os
import sys
import tempfile
import time
from pathlib import Path

from engine import PATIENCE, Container, Server
from player import RESTARTING, Table, fetch

OTHER_ID = "54321"
OTHER_USER = f"{OTHER_ID}:{OTHER_ID}"


def passed(text: str) -> None:
    print(f"ok: {text}", flush=True)


def stop(server: Server, table: Table) -> None:
    began = time.monotonic()
    server.terminate()
    assert table.close_codes() == [RESTARTING] * 2
    assert server.launcher.wait(PATIENCE) == 0
    passed(f"SIGTERM closes the sockets with 1012 and exits 0, in {time.monotonic() - began:.2f} s")


def check_game(container: Container, folder: Path) -> None:
    volume = container.new_volume(folder / "game")
    assert list(container.config["Volumes"]) == ["/data"]
    kind, *health = container.config["Healthcheck"]["Test"]
    assert kind == "CMD", "the image has no shell to run a health check with"

    with container.serve(volume) as server:
        assert server.status("Uid") == ["10001"] * 4
        answer = container.run(volume, server.port, health)
        assert answer.returncode == 0, answer.stderr
        passed(f"the health check passes, {time.monotonic() - server.started:.2f} s after the start")
        assert b"<title>Siembra" in fetch(server.port, "/")
        table = Table(server.port)
        table.sit(server.port)
        table.play(5)
        stop(server, table)
    assert (volume / "siembra.db").is_file()
    answer = container.run(volume, server.port, health)
    assert answer.returncode == 1 and "cannot reach" in answer.stderr, answer
    passed("the health check fails once the server is gone")

    with container.serve(volume) as server:
        table.sit(server.port)
        table.finish()
        passed(f"a restart keeps the game and its seats, and it is played out in {table.state['ply']} moves")
        stop(server, table)


def check_other_user(container: Container, folder: Path) -> None:
    volume = container.new_volume(folder / "other")
    with container.serve_isolated(volume, OTHER_USER) as server:
        assert server.status("NSpid")[-1] == "1"
        assert server.status("Uid") == [OTHER_ID] * 4
        assert os.statvfs(f"/proc/{server.pid}/root").f_flag & os.ST_RDONLY
        table = Table(server.port)
        table.sit(server.port)
        table.finish()
        passed(f"a whole game with the server as process 1 and user {OTHER_ID}, on a read-only root")
        stop(server, table)


def check_unwritable(container: Container, folder: Path) -> None:
    volume = folder / "unwritable"
    volume.mkdir(mode=0o755)
    answer = container.run(volume, 0, container.config["Entrypoint"], "--user", OTHER_USER)
    assert answer.returncode == 1, answer
    assert all(word in answer.stderr for word in ["/data", OTHER_ID, "chown"]), answer.stderr
    passed(f"an unwritable volume stops it: {answer.stderr.splitlines()[0]}")


def check_backup(container: Container, folder: Path) -> None:
    """The steps of docs/container.md."""
    backups = folder / "backups"
    backups.mkdir()
    os.chown(backups, 10001, 10001)
    mount = ["--volume", f"{backups}:/backups"]
    volume = container.new_volume(folder / "original")
    with container.serve(volume) as server:
        table = Table(server.port)
        table.sit(server.port)
        table.play(5)
        answer = container.run(volume, server.port, ["siembra", "backup", "/backups/rooms.db"], *mount)
        assert answer.returncode == 0, answer.stderr
        stop(server, table)

    volume = container.new_volume(folder / "restored")
    restore = ["siembra", "backup", "--database", "/backups/rooms.db", "/data/siembra.db"]
    answer = container.run(volume, 0, restore, *mount)
    assert answer.returncode == 0, answer.stderr
    with container.serve(volume) as server:
        table.sit(server.port)
        table.finish()
        passed("a backup taken mid-game restores to a new volume, and the game is played out")
        stop(server, table)


def main(image: str) -> None:
    container = Container(image)
    try:
        size = sum(path.stat().st_size for path in container.root.rglob("*") if path.is_file())
        print(f"The image's files take {size / 1e6:.1f} MB", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            for check in [check_game, check_other_user, check_unwritable, check_backup]:
                check(container, Path(folder))
    finally:
        container.remove()


if __name__ == "__main__":
    main(sys.argv[1])
