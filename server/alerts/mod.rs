//! Alerts by Web Push, for a player who has not seen what they are called for.
//!
//! A room only puts a job in the [`Queue`], so no push service can delay a move.

mod service;
mod subscription;

use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::future::join_all;
use serde_json::json;
use siembra_core::Side;
use tokio::sync::{Mutex, mpsc};

use self::service::{Outcome, Sender};
use self::subscription::Receiver;
pub(crate) use self::subscription::{PushOrigin, Subscription};
use crate::Config;
use crate::assets::translate;
use crate::error::{Error, Result};
use crate::ids::{TokenHash, WatchId};
use crate::json::to_json;
use crate::limits::Address;
use crate::room::{Call, Name, Refusal, Room};
use crate::store::{Store, StoreError, Subscribed, Subscriber};

/// Jobs that may wait. Any more are dropped.
const QUEUE: usize = 10_000;

/// Jobs that may be under way, most of them waiting for a push service.
const AT_ONCE: usize = 256;

/// A call whose time has come.
pub(crate) struct Alert {
    room: WatchId,
    side: Side,
    call: Call,
    /// If so it is only recorded, so that no other node and no restart sends it.
    is_seen: bool,
    tokens: Vec<TokenHash>,
    game: &'static str,
    opponent: Option<Name>,
    tournament: Option<WatchId>,
}

impl Alert {
    pub(crate) fn new(id: WatchId, room: &Room, side: Side, call: Call, is_seen: bool) -> Self {
        Self {
            room: id,
            side,
            call,
            is_seen,
            tokens: room.tokens(),
            game: room.game().position().rules().game().name,
            opponent: room.names()[side.other()].cloned(),
            tournament: room.fixture().map(|fixture| fixture.tournament.watch_id()),
        }
    }

    fn message(&self, language: &str) -> String {
        let kind = json!(self.call.kind);
        let game = translate(language, &format!("game.{}", self.game));
        // Only a tournament calls anyone to a room in which nothing has happened.
        let words = kind
            .as_str()
            .filter(|_| self.call.version > 1)
            .unwrap_or("round");
        json!({
            "kind": kind,
            "tournament": self.tournament,
            "watch_id": self.room,
            "version": self.call.version,
            "language": language,
            "title": self.opponent.as_ref().map_or(game.into(), |name| format!("{game} · {name}")),
            "body": translate(language, &format!("alert.{words}")),
        })
        .to_string()
    }
}

enum Job {
    Alert(Alert),
    KeepOnly(WatchId, Vec<TokenHash>),
}

/// The rooms' end. By default it leads nowhere.
#[derive(Clone, Default)]
pub(crate) struct Queue(Option<mpsc::Sender<Box<Job>>>);

impl Queue {
    pub(crate) fn alert(&self, _cause: Address, alert: Alert) {
        self.push(Job::Alert(alert));
    }

    /// Drops the subscriptions of every other token.
    pub(crate) fn keep_only(&self, room: WatchId, tokens: Vec<TokenHash>) {
        self.push(Job::KeepOnly(room, tokens));
    }

    fn push(&self, job: Job) {
        if self
            .0
            .as_ref()
            .is_some_and(|jobs| jobs.try_send(job.into()).is_err())
        {
            tracing::debug!("an alert was dropped, since too many are waiting");
        }
    }
}

pub(crate) struct Alerts {
    store: Arc<dyn Store>,
    /// `None` if the operator has turned push off.
    sender: Option<Sender>,
    origins: Vec<PushOrigin>,
    jobs: Mutex<mpsc::Receiver<Box<Job>>>,
}

impl Alerts {
    pub(crate) async fn new(
        config: &Config,
        store: Arc<dyn Store>,
    ) -> anyhow::Result<(Self, Queue)> {
        let sender = if config.no_push {
            None
        } else {
            let (secrets, name) = (store.side_tables(), || "push_key".to_owned());
            secrets
                .swap_secret(name(), None, Sender::new_key()?)
                .await?;
            let key = secrets.secret(name()).await?.unwrap_or_default();
            Some(Sender::new(&key)?)
        };
        let (queue, jobs) = mpsc::channel(QUEUE);
        let (origins, jobs) = (config.push_origin.clone(), jobs.into());
        Ok((
            Self {
                store,
                sender,
                origins,
                jobs,
            },
            Queue(Some(queue)),
        ))
    }

    pub(crate) fn public_key(&self) -> Option<&str> {
        self.sender.as_ref().map(Sender::public_key)
    }

    /// `base_url` is the address at which the player opened the page.
    pub(crate) async fn subscribe(
        &self,
        (room, side, token): (WatchId, Subscribed, TokenHash),
        subscription: Subscription,
        language: &str,
        base_url: &str,
    ) -> Result<()> {
        if self.sender.is_none() {
            return Err(Refusal::NotAllowed("this server has alerts turned off").into());
        }
        let Subscription { endpoint, keys } = subscription;
        let receiver = Receiver::new(keys, language, base_url);
        receiver
            .check(&endpoint, &self.origins)
            .map_err(Error::InvalidSubscription)?;
        let json = to_json(&receiver);
        let subscriber = Subscriber {
            token,
            endpoint,
            json,
        };
        Ok(self
            .store
            .side_tables()
            .subscribe(room, side, subscriber)
            .await?)
    }

    /// Runs until it is dropped.
    pub(crate) async fn run(&self) {
        let mut jobs = self.jobs.lock().await;
        let jobs = futures_util::stream::poll_fn(|context| jobs.poll_recv(context));
        let work = |job: Box<Job>| async move {
            // The store has logged any failure.
            let _ = match *job {
                Job::Alert(alert) => self.alert(&alert).await,
                Job::KeepOnly(room, tokens) => {
                    self.store
                        .side_tables()
                        .unsubscribe_all_but(room, tokens)
                        .await
                }
            };
        };
        jobs.for_each_concurrent(AT_ONCE, work).await;
    }

    async fn alert(&self, alert: &Alert) -> Result<(), StoreError> {
        let Some(sender) = &self.sender else {
            return Ok(());
        };
        let (tables, room, side) = (
            self.store.side_tables(),
            alert.room,
            Subscribed::Seat(alert.side),
        );
        let mut untold = tables.mark_told(room, side, alert.call.version).await?;
        untold.retain(|who| !alert.is_seen && alert.tokens.contains(&who.token));
        let deliveries = untold.into_iter().map(|who| async move {
            // The allowed origins may have changed since it was stored.
            let receiver = serde_json::from_str::<Receiver>(&who.json).ok()?;
            let address = receiver.check(&who.endpoint, &self.origins).ok()?;
            let message = alert.message(&receiver.language);
            match sender.deliver(&address, room, &message).await {
                Outcome::Gone => tables.unsubscribe(room, side, who.endpoint).await.ok(),
                Outcome::Done => None,
            }
        });
        join_all(deliveries).await;
        Ok(())
    }
}
