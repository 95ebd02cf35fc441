//! Alerts by Web Push, for a player who has not seen what they are called for.
//!
//! A room only puts a job in the [`Queue`], so no push service can delay a move.

mod alert;
mod delivery;
mod seen;
mod service;
mod signature;
mod subscription;

use std::sync::Arc;

use siembra_core::Side;
use siembra_table::ids::{TokenHash, WatchId};
use siembra_table::json::to_json;
use siembra_table::room::Refusal;
use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinSet;

pub(crate) use self::alert::Alert;
use self::delivery::Delivery;
use self::seen::Seen;
use self::signature::Signer;
use self::subscription::Receiver;
pub(crate) use self::subscription::Subscription;
use crate::config::Config;
use crate::error::{Error, Result};
use crate::limits::{Address, Capacity, Permit, Pool};
use crate::store::{Store, Subscribed, Subscriber};

/// Jobs from the moment that they are queued until their last try. One that has found its browsers
/// counts once for each. Any more are dropped.
const JOBS: Capacity = Capacity {
    in_all: 10_000,
    share: 2000,
};

enum Task {
    Alert(Alert),
    KeepOnly(WatchId, Vec<TokenHash>),
}

struct Job {
    task: Task,
    /// Whose share it draws on: whoever made the move, or started the round.
    payer: Address,
    permit: Permit,
}

/// The rooms' end. By default it leads nowhere.
#[derive(Clone, Default)]
pub(crate) struct Queue {
    jobs: Option<(Pool, mpsc::Sender<Box<Job>>)>,
    /// `None` if the operator has turned push off.
    seen: Option<Arc<Seen>>,
}

impl Queue {
    pub(crate) fn alert(&self, payer: Address, alert: Alert) {
        self.push(payer, Task::Alert(alert));
    }

    /// Says that a seat needs no alert of this version.
    pub(crate) fn note_seen(&self, room: WatchId, side: Side, version: u64) {
        if let Some(seen) = &self.seen {
            seen.note(room, side, version);
        }
    }

    /// Drops the subscriptions of every other token.
    pub(crate) fn keep_only(&self, payer: Address, room: WatchId, tokens: Vec<TokenHash>) {
        self.push(payer, Task::KeepOnly(room, tokens));
    }

    fn push(&self, payer: Address, task: Task) {
        let Some((pool, jobs)) = &self.jobs else {
            return;
        };
        let is_queued = pool.try_take(payer, 1).is_ok_and(|permit| {
            let job = Job {
                task,
                payer,
                permit,
            };
            jobs.try_send(job.into()).is_ok()
        });
        if !is_queued {
            tracing::debug!("an alert was dropped, since too many are waiting");
        }
    }
}

pub(crate) struct Alerts {
    store: Arc<dyn Store>,
    /// `None` if the operator has turned push off.
    delivery: Option<Arc<Delivery>>,
    jobs: Mutex<mpsc::Receiver<Box<Job>>>,
    seen: Arc<Seen>,
}

impl Alerts {
    pub(crate) async fn new(
        config: &Config,
        store: Arc<dyn Store>,
    ) -> anyhow::Result<(Self, Queue)> {
        let delivery = if config.no_push {
            None
        } else {
            let (secrets, name) = (store.side_tables(), || "push_key".to_owned());
            secrets
                .swap_secret(name(), None, Signer::new_key()?)
                .await?;
            let signer = Signer::new(&secrets.secret(name()).await?.unwrap_or_default())?;
            let origins = config.push_origin.clone();
            Some(Arc::new(Delivery::new(store.clone(), signer, origins)))
        };
        let (queue, jobs) = mpsc::channel(JOBS.in_all);
        let alerts = Self {
            store,
            delivery,
            jobs: jobs.into(),
            seen: Arc::default(),
        };
        let queue = Queue {
            jobs: Some((Pool::new(JOBS), queue)),
            seen: (!config.no_push).then(|| alerts.seen.clone()),
        };
        Ok((alerts, queue))
    }

    pub(crate) fn public_key(&self) -> Option<&str> {
        Some(&self.delivery.as_ref()?.services.signer.public_key)
    }

    /// `base_url` is the address at which the player opened the page.
    pub(crate) async fn subscribe(
        &self,
        (seat, token): (Subscribed, TokenHash),
        subscription: Subscription,
        language: &str,
        base_url: &str,
    ) -> Result<()> {
        let Some(delivery) = &self.delivery else {
            return Err(Refusal::NotAllowed("this server has alerts turned off").into());
        };
        let Subscription { endpoint, keys } = subscription;
        let receiver = Receiver::new(keys, language, base_url);
        receiver
            .check(&endpoint, &delivery.origins)
            .map_err(Error::InvalidSubscription)?;
        let json = to_json(&receiver);
        let subscriber = Subscriber {
            token,
            endpoint,
            json,
        };
        Ok(self.store.side_tables().subscribe(seat, subscriber).await?)
    }

    /// Runs until it is dropped, and that ends the jobs that are under way.
    pub(crate) async fn run(&self) {
        tokio::join!(self.run_jobs(), self.seen.keep_storing(&*self.store));
    }

    async fn run_jobs(&self) {
        let (mut jobs, mut under_way) = (self.jobs.lock().await, JoinSet::new());
        loop {
            tokio::select! {
                Some(job) = jobs.recv() => {
                    under_way.spawn(job.run(self.store.clone(), self.delivery.clone()));
                }
                Some(_) = under_way.join_next() => {}
                else => return,
            }
        }
    }
}

impl Job {
    async fn run(mut self: Box<Self>, store: Arc<dyn Store>, delivery: Option<Arc<Delivery>>) {
        // The store has logged any failure.
        let _ = match (self.task, delivery) {
            (Task::Alert(alert), Some(delivery)) => {
                delivery.tell(&alert, self.payer, &mut self.permit).await
            }
            (Task::Alert(_), None) => Ok(()),
            (Task::KeepOnly(room, tokens), _) => {
                let tables = store.side_tables();
                tables.unsubscribe_all_but(room, &tokens).await
            }
        };
    }
}
