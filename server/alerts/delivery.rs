//! Gets an alert to each of a seat's browsers, through failures and restarts.
//!
//! A browser is marked as told only once its service has answered for good. Until then each try is
//! claimed in the store, so that of several nodes one sends it, and any of them can take over.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::sleep;

use super::alert::Alert;
use super::service::{ANSWER_TIMEOUT, Answer, Services};
use super::signature::Signer;
use super::subscription::{Destination, Receiver};
use crate::config::PushOrigin;
use crate::limits::{Address, Capacity, Permit, Pool};
use crate::metrics::METRICS;
use crate::store::{Claim, Claimed, Store, StoreError, Subscriber};
use crate::system::random;

/// The seconds before each further try, unless the service asks for more.
const PAUSES: [u64; 3] = [1, 5, 25];
const LONGEST_PAUSE: Duration = Duration::from_mins(10);

/// How long a claim outlasts the try or the pause that it is for.
const CLAIM_MARGIN: Duration = Duration::from_secs(2);

/// Enough to wait out all of another node's tries, and then to make one's own.
const MOST_ROUNDS: usize = 20;

/// Alerts that are finding their browsers in the store.
const LOOKUPS: Capacity = Capacity {
    in_all: 256,
    share: 32,
};

/// Requests that wait for one service. Each service has its own, so one that fails holds up no other.
const REQUESTS: Capacity = Capacity {
    in_all: 256,
    share: 64,
};

pub(super) struct Delivery {
    store: Arc<dyn Store>,
    pub(super) services: Services,
    pub(super) origins: Vec<PushOrigin>,
    lookups: Pool,
    /// By [`Destination::service`].
    requests: Vec<Pool>,
}

impl Delivery {
    pub(super) fn new(store: Arc<dyn Store>, signer: Signer, origins: Vec<PushOrigin>) -> Self {
        let services = 0..Destination::services(&origins);
        Self {
            store,
            services: Services::new(signer),
            origins,
            lookups: Pool::new(LOOKUPS),
            requests: services.map(|_| Pool::new(REQUESTS)).collect(),
        }
    }

    pub(super) async fn tell(
        &self,
        alert: &Alert,
        payer: Address,
        job: &mut Permit,
    ) -> Result<(), StoreError> {
        let (tables, seat, version) = (self.store.side_tables(), alert.seat, alert.version);
        let Ok(lookup) = self.lookups.take(payer, 1).await else {
            tracing::debug!("an alert was dropped, since too many are waiting");
            return Ok(());
        };
        let mut untold = tables.untold(seat, version).await?;
        drop(lookup);

        untold.retain(|who| alert.tokens.contains(&who.token));
        job.resize(untold.len());
        let deliveries = untold.iter().map(|who| self.deliver(alert, payer, who));
        join_all(deliveries).await.into_iter().collect()
    }

    async fn deliver(
        &self,
        alert: &Alert,
        payer: Address,
        who: &Subscriber,
    ) -> Result<(), StoreError> {
        // The allowed origins may have changed since it was stored.
        let receiver = serde_json::from_str::<Receiver>(&who.json).ok();
        let Some((receiver, to)) = (receiver.as_ref())
            .and_then(|it| Some((it, it.check(&who.endpoint, &self.origins).ok()?)))
        else {
            return Ok(());
        };
        let (tables, message) = (self.store.side_tables(), alert.message(&receiver.language));
        let (room, seat, version) = (alert.watch_id, alert.seat, alert.version);
        let by = i64::from(random::number());
        let claim = |time: Duration| {
            tables.claim(Claim {
                seat,
                endpoint: who.endpoint.clone(),
                version,
                by,
                lasts: time + CLAIM_MARGIN,
                longest: LONGEST_PAUSE + CLAIM_MARGIN,
            })
        };

        let mut pauses = PAUSES.map(Duration::from_secs).into_iter();
        let mut outcome = Answer::NotNow("too many alerts are waiting".into(), Duration::ZERO);
        for _ in 0..MOST_ROUNDS {
            let Ok(request) = self.requests[to.service].take(payer, 1).await else {
                continue;
            };
            // A store that fails has logged it, and is asked again later.
            let claimed = claim(ANSWER_TIMEOUT).await;
            match claimed.unwrap_or(Claimed::Elsewhere(ANSWER_TIMEOUT)) {
                Claimed::Here => {}
                Claimed::Needless => return Ok(()),
                Claimed::Elsewhere(left) => {
                    drop(request);
                    sleep(left).await;
                    continue;
                }
            }
            // Boxed, so that an alert that only waits is small.
            outcome = Box::pin(self.services.send(&to, room, &message)).await;
            drop(request);
            let (Answer::NotNow(_, asked), Some(pause)) = (&outcome, pauses.next()) else {
                break;
            };
            let pause = (*asked).clamp(pause, LONGEST_PAUSE);
            // If this fails, another node may only try a little sooner than the service asked.
            let _ = claim(pause).await;
            sleep(pause).await;
        }

        let endpoint = who.endpoint.clone();
        match outcome {
            Answer::Taken => METRICS.count_alert("sent"),
            Answer::Gone => {
                METRICS.count_alert("gone");
                return tables.unsubscribe(seat, endpoint).await;
            }
            Answer::NotNow(reason, _) | Answer::Refused(reason) => {
                METRICS.count_alert("failed");
                // Only the host: whoever has the whole endpoint can tell whose it is.
                let service = to.endpoint.host_str();
                tracing::warn!(?room, service, ?reason, "an alert was not taken");
            }
        }
        tables.mark_told(seat, Some(endpoint), version).await
    }
}
