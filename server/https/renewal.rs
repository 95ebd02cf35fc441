//! When to ask the authority for a certificate. All that this rests on is in the store, so that a
//! restart asks for nothing new, and several nodes ask only once.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use tokio::time::{sleep, timeout};

use super::authority::{Authority, is_refusal};
use super::certificate::Certificate;
use crate::json::to_json;
use crate::store::{Store, StoreError};
use crate::time::Timestamp;
use crate::{Config, tls};

/// How often the store is read for another node's certificate: while one is due, and otherwise.
const WHILE_DUE: Duration = Duration::from_secs(1);
const OTHERWISE: Duration = Duration::from_mins(10);

/// How long one try may take. No other node begins one meanwhile.
const ONE_TRY: Duration = Duration::from_mins(2);

/// The minutes after each refusal in a row. Let's Encrypt allows five failures an hour.
const AFTER_REFUSALS: [u64; 5] = [1, 4, 15, 45, 60];
const LONGEST_AFTER_SILENCE: Duration = Duration::from_mins(15);

/// Whoever restarts the server has probably mended something, and should not wait an hour.
const LONGEST_AT_START: Duration = Duration::from_mins(1);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct LastTry {
    at: i64,
    pause: Duration,
    refusals: usize,
    silences: u32,
}

impl LastTry {
    fn then(self, pause: Duration) -> Self {
        let at = Timestamp::now().0;
        Self { at, pause, ..self }
    }

    fn failed(mut self, was_refused: bool) -> Self {
        if was_refused {
            let minutes = AFTER_REFUSALS[self.refusals.min(AFTER_REFUSALS.len() - 1)];
            self.refusals += 1;
            self.then(Duration::from_mins(minutes))
        } else {
            self.silences += 1;
            self.then(Duration::from_secs(1 << self.silences.min(10)).min(LONGEST_AFTER_SILENCE))
        }
    }
}

pub(super) struct Renewal {
    authority: Authority,
    store: Arc<dyn Store>,
}

impl Renewal {
    pub(super) fn new(
        domain: &str,
        config: &Config,
        store: Arc<dyn Store>,
    ) -> anyhow::Result<Self> {
        if let Some(file) = &config.acme_ca {
            tls::roots(Some(file)).context("cannot use --acme-ca")?;
        }
        let authority = Authority {
            domain: domain.into(),
            directory: config.acme_directory.clone(),
            root: config.acme_ca.clone(),
        };
        Ok(Self { authority, store })
    }

    pub(super) async fn stored(&self) -> Result<Option<Certificate>, StoreError> {
        self.read("certificate").await
    }

    pub(super) async fn proof(&self) -> Option<Certificate> {
        self.read("proof").await.ok()?
    }

    async fn read(&self, what: &str) -> Result<Option<Certificate>, StoreError> {
        let pem = self
            .store
            .side_tables()
            .secret(self.authority.name_of(what))
            .await?;
        Ok(pem.and_then(|pem| Certificate::parse(&pem, &pem).ok()))
    }

    pub(super) async fn run(&self, serve: impl Fn(&Certificate)) {
        let (mut served, mut longest_pause) = (None::<Certificate>, LONGEST_AT_START);
        loop {
            // The store has logged any failure, and what is being served goes on being served.
            let Ok(stored) = self.stored().await else {
                sleep(WHILE_DUE).await;
                continue;
            };
            if let Some(new) =
                stored.filter(|new| !served.as_ref().is_some_and(|old| old.is_same(new)))
            {
                serve(&new);
                tracing::info!(domain = self.authority.domain, expires = %new.expires.date(), "serving the certificate");
                served = Some(new);
            }
            let left = served
                .as_ref()
                .map_or(Duration::ZERO, |it| it.renews().time_left());
            if left.is_zero()
                && let Ok(true) = self.try_if_due(served.as_ref(), longest_pause).await
            {
                longest_pause = Duration::MAX;
                continue;
            }
            sleep(left.clamp(WHILE_DUE, OTHERWISE)).await;
        }
    }

    /// Says whether it tried.
    async fn try_if_due(
        &self,
        served: Option<&Certificate>,
        longest_pause: Duration,
    ) -> Result<bool, StoreError> {
        let (secrets, name) = (self.store.side_tables(), self.authority.name_of("try"));
        let stored = secrets.secret(name.clone()).await?;
        let last: LastTry = (stored
            .as_ref()
            .and_then(|json| serde_json::from_slice(json).ok()))
        .unwrap_or_default();
        let claim = to_json(&last.then(ONE_TRY)).into();
        if Timestamp(last.at).age() < last.pause.min(longest_pause)
            || !secrets.swap_secret(name.clone(), stored, claim).await?
        {
            return Ok(false);
        }

        let Authority {
            domain, directory, ..
        } = &self.authority;
        tracing::info!("asking {directory} for a certificate for {domain}");
        let ordered = timeout(ONE_TRY, self.authority.order(secrets)).await;
        let outcome = match ordered.context("it took too long").and_then(|it| it) {
            Ok(pem) => {
                secrets
                    .put_secret(self.authority.name_of("certificate"), pem.into())
                    .await?;
                // Also the pause for a certificate that is due at once, as on a machine whose date is wrong.
                let is_due = self
                    .stored()
                    .await?
                    .is_none_or(|it| it.renews().time_left().is_zero());
                if is_due {
                    last.failed(true)
                } else {
                    LastTry::default().then(2 * WHILE_DUE)
                }
            }
            Err(error) => {
                let next = last.failed(is_refusal(&error));
                self.explain(&error, served, next.pause);
                next
            }
        };
        secrets.put_secret(name, to_json(&outcome).into()).await?;
        Ok(true)
    }

    fn explain(&self, error: &anyhow::Error, served: Option<&Certificate>, pause: Duration) {
        let Authority {
            domain, directory, ..
        } = &self.authority;
        let state = served.map_or_else(
            || format!("there is no certificate for {domain} yet"),
            |it| {
                format!(
                    "the certificate for {domain}, good until {}, was not renewed",
                    it.expires.date()
                )
            },
        );
        let advice = if is_refusal(error) {
            format!(
                "Check that every DNS record of {domain}, A and AAAA, leads to this machine, and that \
                 port 443 is open in its firewall and reaches Siembra with no proxy in between"
            )
        } else {
            format!(
                "Check this machine's DNS, that its outgoing ports let it reach {directory}, and that it trusts that server"
            )
        };
        tracing::warn!(
            "{state}: {error:#}. {advice}. The next try is in {} s",
            pause.as_secs()
        );
    }
}

#[test]
fn refusals_stay_within_five_an_hour() {
    let tries = std::iter::successors(Some(LastTry::default().failed(true)), |last| {
        Some(last.failed(true))
    });
    let five: Duration = tries.take(4).map(|it| it.pause).sum();
    assert!(five > Duration::from_hours(1));
}
