//! Moving from SQLite to PostgreSQL, and backing up afterwards.

use serde_json::json;

use crate::shared::{Shared, run, start_clock, until};
use crate::support::{Database, Server, kalah, number, siembra, text};

#[tokio::test]
async fn an_import_keeps_links_seats_chat_and_clocks() {
    let (file, shared) = (Database::sqlite(), Shared::new().await);
    let mut old = Server::start_on(file.clone()).await;
    let waiting = old.make_room(&kalah()).await;
    let mut playing = old.table(&kalah()).await;
    playing.play(0).await;
    let line = json!({"type": "chat", "text": "¡Hasta luego! \\ '"});
    playing.south.send(&line).await;
    playing.hear().await;

    let body = json!({"game": "kalah", "clock": {"minutes": 5, "increment": 0}});
    let room = old.make_room(&body).await;
    let mut south = old.join(&room.id, &room.token).await;
    let mut north = old.join(&room.id, &old.sit(&room.id).await).await;
    south.expect("update").await;
    start_clock(&mut south, &mut north).await;
    let running = text(&south.state["clock"]["running"]);
    let left =
        async |node: &Server| number(&node.state(&room.id).await["clock"]["left_ms"][&running]);
    // Long enough for a stamp to have stored some of the time used.
    until("time to pass", async || left(&old).await < 298_500).await;

    let mut import = siembra();
    import.arg("import").arg(file.location());
    import.args(["--database", shared.url.as_str()]);
    let (is_done, said) = run(&mut import).await;
    assert!(!is_done && said.contains("Stop it first"), "{said}");
    assert_eq!(old.terminate().await, Some(0));
    assert_eq!(run(&mut import).await, (true, "Copied 3 rooms.\n".into()));
    let events = shared.count("events").await;
    let (is_done, said) = run(&mut import).await;
    assert!(!is_done && said.contains("not empty"), "{said}");
    assert_eq!(shared.count("events").await, events);

    let [a, b] = shared.nodes().await;
    let resumed = left(&a).await;
    assert!((250_000..300_000).contains(&resumed), "{resumed} ms");
    until("the clock to run", async || left(&b).await < resumed).await;

    b.sit(&waiting.id).await;
    assert_eq!(b.state(&playing.room.watch_id).await, playing.south.state);
    playing.south = a.join(&playing.room.id, &playing.room.token).await;
    playing.north = b.open(&playing.room.id).await;
    let welcome = playing.north.hello(Some(&playing.north_token)).await;
    assert_eq!(welcome["chat"][0]["text"], line["text"]);
    assert_eq!(playing.play(0).await["state"]["ply"], 2);
}

#[tokio::test]
async fn backup_names_pg_dump() {
    let (folder, shared) = (tempfile::tempdir().unwrap(), Shared::new().await);
    let copy = folder.path().join("copy.db");
    let mut backup = siembra();
    backup.arg("backup").arg(&copy);
    let (is_done, said) = run(backup.args(["--database", shared.url.as_str()])).await;
    assert!(!is_done && said.contains("pg_dump"), "{said}");
    assert!(!said.contains(shared.url.as_str()), "{said}");
    assert!(!copy.exists());
}
