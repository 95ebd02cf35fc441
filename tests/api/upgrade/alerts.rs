//! Subscriptions from format 5, and the key that they were made for.

use std::collections::BTreeMap;

use axum::body::Bytes;
use axum::http::{HeaderMap, Uri};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use web_push_native::p256::SecretKey;

use super::tournaments::{Kept, finish_round};
use super::{answers_in, databases_of_format_5};
use crate::support::{Database, Server, text, within};

#[tokio::test]
async fn a_seat_and_a_player_of_format_5_still_get_their_alerts() {
    let databases = databases_of_format_5().await;
    join_all(databases.into_iter().map(alerts_arrive)).await;
}

async fn alerts_arrive((database, name): (Database, &str)) {
    let kept: Value = answers_in(&format!("{name}-alerts.json"));
    let (sender, mut requests) = mpsc::unbounded_channel();
    let service = async move |uri: Uri, headers: HeaderMap, body: Bytes| {
        sender.send((uri, headers, body)).unwrap();
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(service)).into_future());
    let old = text(&kept["origin"]);
    database.execute(&format!(
        "UPDATE subscribers SET endpoint = replace(endpoint, '{old}', '{origin}')"
    ));
    let mut command = Server::command(&database);
    let server = Server::spawn(command.args(["--push-origin", &origin]), database).await;

    let rooms: Vec<Value> = answers_in(&format!("{name}.json"));
    let room = rooms.iter().find(|it| it["id"] == kept["room"]).unwrap();
    let (id, token) = (text(&room["id"]), text(&room["tokens"][0]));
    let mut south = server.join(&id, &token).await;
    south.send(&json!({"type": "resign"})).await;
    let [running, ..]: [Kept; 3] = answers_in(&format!("{name}-tournaments.json"));
    finish_round(&running.tournament, &server).await;
    running.tournament.start(&server, 3).await.json(200);

    let decode = |field: &str| BASE64_URL_SAFE_NO_PAD.decode(text(&kept[field])).unwrap();
    let secret = SecretKey::from_slice(&decode("secret")).unwrap();
    let mut languages = BTreeMap::new();
    while languages.len() < 2 {
        let (uri, headers, body) = within("an alert", requests.recv()).await.unwrap();
        let signature = headers["authorization"].to_str().unwrap();
        assert!(signature.ends_with(&text(&kept["push_key"])), "{signature}");
        let alert = web_push_native::decrypt(body.into(), &secret, decode("auth")[..].into());
        let mut alert: Value = serde_json::from_slice(&alert.unwrap()).unwrap();
        languages.insert(uri.to_string(), alert["language"].take());
    }
    assert_eq!(json!(languages), json!({"/player": "ta", "/seat": "es"}));
}
