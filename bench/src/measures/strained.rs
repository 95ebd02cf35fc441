//! Siembra alone, under one strain at a time.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use futures_util::future::try_join_all;
use serde_json::json;
use siembra_core::{Action, Position, Side};
use tokio::sync::watch;

use crate::load::{Load, percentile};
use crate::peers::{Peer, Siembra, View};
use crate::report::Report;
use crate::rig::{ROUNDS, Rig, Subject};
use crate::table::{Table, kalah, start_of};

pub async fn sockets(rig: &Rig, report: &mut Report) -> Result<()> {
    let (_server, peer) = rig.start(Subject::Siembra).await?;
    let seated = Load::seat(&peer, 7500).await;
    let mut load = seated.context("cannot open 15,000 sockets; is `ulimit -Hn` above that?")?;
    for _ in 0..ROUNDS {
        let mut times = load.play(1, Duration::from_secs(5)).await?;
        report.add(
            "move_ms_with_15000_sockets",
            "p50",
            percentile(&mut times, 50),
        );
        report.add(
            "move_ms_with_15000_sockets",
            "p99",
            percentile(&mut times, 99),
        );
    }
    Ok(())
}

/// The same moves are timed in an old room, and in a young one set up from its board.
pub async fn long_match(rig: &Rig, report: &mut Report) -> Result<()> {
    const OLD: usize = 2000;
    const YOUNG: usize = 20;
    const TIMED: usize = 200;
    let start = start_of("pallankuzhi", &json!({}));
    let long_match = |seed| {
        let mut rng = Rng::with_seed(seed);
        let (mut position, mut moves, mut fork) = (start.clone(), Vec::new(), None::<Position>);
        for made in 0..OLD + TIMED {
            if made == OLD - YOUNG {
                fork = start.rules().set_up(*position.board()).ok();
            }
            let action = rng.choice(position.actions())?;
            position = position.play(action).ok()?.position;
            moves.push(action);
        }
        // A board does not show who opened the round, so the young match may go another way.
        let play = |position: Position, &action| Some(position.play(action).ok()?.position);
        moves[OLD - YOUNG..].iter().try_fold(fork.clone()?, play)?;
        Some((moves, fork?))
    };
    let (moves, fork): (Vec<Action>, _) = (0..100_000)
        .find_map(long_match)
        .context("no match is so long")?;

    let (_server, peer) = rig.start(Subject::Siembra).await?;
    for _ in 0..ROUNDS {
        let mut old = Table::for_two(&*peer, start.clone(), 0).await?;
        let mut young = Table::for_two(&*peer, fork.clone(), 0).await?;
        let (mut late, mut early) = (Vec::new(), Vec::new());
        for (made, &action) in moves.iter().enumerate() {
            late.push(old.play(action).await?);
            if made >= OLD - YOUNG {
                early.push(young.play(action).await?);
            }
        }
        report.add(
            "long_match_move_ms",
            "turn_2000",
            percentile(&mut late[OLD..], 50),
        );
        report.add(
            "long_match_move_ms",
            "turn_20",
            percentile(&mut early[YOUNG..], 50),
        );
    }
    Ok(())
}

/// The engine shares the server's one core.
pub async fn computer(rig: &Rig, report: &mut Report) -> Result<()> {
    const HARD_GAMES: u64 = 50;
    let server = rig.siembra(rig.new_database()).await?;
    let siembra = Arc::new(Siembra::new(&server.url));
    let mut people = Load::seat(&(siembra.clone() as Arc<dyn Peer>), 10).await?;
    for _ in 0..ROUNDS {
        let pace = Duration::from_millis(100);
        let mut times = people.play(30, pace).await?;
        report.add("people_move_ms", "quiet", percentile(&mut times, 50));

        let (finish, finished) = watch::channel(());
        let games = (0..HARD_GAMES)
            .map(|seed| tokio::spawn(play_hard(siembra.clone(), seed, finished.clone())));
        let games = try_join_all(games);
        let mut times = people.play(30, pace).await?;
        drop(finish);
        for replies in games.await? {
            ensure!(replies? > 0, "the computer did not answer");
        }
        report.add(
            "people_move_ms",
            "50_hard_games",
            percentile(&mut times, 50),
        );
    }
    Ok(())
}

/// Keeps the computer thinking until `finished` closes. Returns how many moves it made.
async fn play_hard(siembra: Arc<Siembra>, seed: u64, finished: watch::Receiver<()>) -> Result<u32> {
    let (mut rng, mut replies) = (Rng::with_seed(seed), 0);
    while finished.has_changed().is_ok() {
        let mut position = kalah();
        let room = siembra
            .make(&position, json!({"mode": "computer", "level": "hard"}))
            .await?;
        let mut client = siembra.enter(&room, Some(Side::South)).await?;
        while let Some(mover) = position.board().turn {
            if mover == Side::South {
                if finished.has_changed().is_err() {
                    break;
                }
                let action = rng.choice(position.actions()).context("no legal move")?;
                let pit = action.pit().context("no pit")?;
                position = position.play(action)?.position;
                client
                    .send(client.dialect.sow(client.turn_id, pit, position.board()))
                    .await?;
                client.expect(position.board()).await?;
            } else {
                let View { board, .. } = client.next_view().await?;
                let played = position
                    .actions()
                    .into_iter()
                    .flat_map(|action| position.play(action));
                let reply = played
                    .map(|played| played.position)
                    .find(|next| *next.board() == board);
                position = reply.context("the computer's move is not legal")?;
                replies += 1;
            }
        }
    }
    Ok(replies)
}
