//! Many games played as fast as the nodes answer, each remembering what it was told.

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::shared::catch_up;
use crate::support::{Room, Server, Socket, any_legal_pit, number, text, within};

pub struct Game {
    pub room: Room,
    pub player: Socket,
    watcher: Socket,
    rng: fastrand::Rng,
    /// The pits of the moves that are known to be stored.
    told: Vec<u64>,
    /// A move whose fate the player has not been told.
    in_doubt: Option<u64>,
    /// The code of the error that stopped the last spell of play.
    pub refusal: Option<String>,
}

/// Twelve long games, played on one node and watched on another.
pub async fn games(played_on: &Server, watched_on: &Server) -> Vec<Game> {
    let body = json!({"game": "pallankuzhi", "mode": "local", "first": "south"});
    let game = async |seed| {
        let room = played_on.make_room(&body).await;
        Game {
            player: played_on.join(&room.id, &room.token).await,
            watcher: watched_on.watch(&room.watch_id).await,
            room,
            rng: fastrand::Rng::with_seed(seed),
            told: Vec::new(),
            in_doubt: None,
            refusal: None,
        }
    };
    join_all((0..12).map(game)).await
}

/// Plays, brings on `disaster` after `moves` moves, and returns when it has stopped every game.
pub async fn play_until(games: &mut [Game], moves: u32, disaster: impl Future<Output = ()>) {
    let made = Semaphore::new(0);
    let playing = join_all(games.iter_mut().map(async |game| {
        while game.play().await {
            made.add_permits(1);
        }
    }));
    tokio::join!(playing, async {
        drop(within("enough moves", made.acquire_many(moves)).await);
        disaster.await;
    });
    let is_cut_short = |game: &Game| game.player.state["status"] == "playing";
    assert!(games.iter().any(is_cut_short), "every game ended first");
}

impl Game {
    /// Says whether a move was made.
    pub async fn play(&mut self) -> bool {
        self.refusal = None;
        if self.player.state["status"] != "playing" {
            return false;
        }
        let pit = any_legal_pit(&self.player.state, &mut self.rng);
        self.in_doubt = Some(pit);
        self.player.sow(pit).await;
        let Some(news) = self.player.news().await else {
            return false;
        };
        if news["type"] == "error" {
            if !text(&news["message"]).contains("if it stored the change") {
                self.in_doubt = None;
            }
            self.refusal = Some(text(&news["code"]));
            return false;
        }
        assert_eq!(news["move"]["pit"], pit, "{news}");
        self.told.extend(self.in_doubt.take());
        true
    }

    /// Asserts that `node` has each move that the player or the watcher saw, once, and no other
    /// but the one in doubt. The player's socket must be open.
    pub async fn audit(&mut self, node: &Server) {
        let path = format!("/api/rooms/{}/moves", self.room.id);
        let record = node.json(&path).await;
        let moves = record["moves"].as_array().unwrap().iter();
        let stored: Vec<_> = moves.map(|made| number(&made["pit"])).collect();
        let is_longer = stored.len() > self.told.len();
        self.told.extend(self.in_doubt.take().filter(|_| is_longer));
        assert_eq!(stored, self.told);

        let state = node.state(&self.room.id).await;
        for socket in [&mut self.player, &mut self.watcher] {
            catch_up(socket, &state["version"]).await;
            assert_eq!(socket.state, state);
        }
        let is_move = |message: &&Value| message.get("move").is_some();
        let mut last = 0;
        for update in self.watcher.heard.iter().filter(is_move) {
            let ply = usize::try_from(number(&update["state"]["ply"])).unwrap();
            assert!(ply > last, "move {ply} was shown after move {last}");
            assert_eq!(update["move"]["pit"], stored[ply - 1]);
            last = ply;
        }
    }
}
