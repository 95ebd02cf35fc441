//! Keeps a certificate from the authority current. The certificate and the last try are in the
//! store, so that a restart asks for nothing new, and several nodes ask only once.

mod authority;
mod client;
pub(super) mod proof;
mod schedule;
mod tries;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use siembra_table::json::to_json;
use tokio::time::sleep;

use self::authority::{Authority, Cause, Failure};
use self::schedule::Schedule;
use self::tries::{LONGEST_AT_START, LastTry, Wait};
use super::certificate::Certificate;
use crate::config::Config;
use crate::store::{Store, StoreError};
use crate::system::tls;

/// How often the store is read for another node's certificate: while one is due, and otherwise.
const WHILE_DUE: Duration = Duration::from_secs(1);
const OTHERWISE: Duration = Duration::from_mins(10);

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
        let (mut schedule, mut wait) = (Schedule::default(), Wait::default());
        loop {
            // The store has logged any failure, and what is being served goes on being served.
            let pause = self.step(&mut schedule, &mut wait, &serve).await;
            sleep(pause.unwrap_or(WHILE_DUE)).await;
        }
    }

    /// Does what is due, and says how long to sleep.
    async fn step(
        &self,
        schedule: &mut Schedule,
        wait: &mut Wait,
        serve: &impl Fn(&Certificate),
    ) -> Result<Duration, StoreError> {
        let (secrets, name) = (self.store.side_tables(), self.authority.name_of("try"));
        // Read before the certificate, so that no claim succeeds if another node has got one meanwhile.
        let stored = secrets.secret(name.clone()).await?;
        let last = wait.follow(stored.as_deref());
        self.refresh(schedule, serve).await?;
        if !schedule.is_due() {
            return Ok(schedule.next_event().min(OTHERWISE));
        }
        let claim = to_json(&last.under_way()).into();
        if !wait.is_over() || !secrets.swap_secret(name.clone(), stored, claim).await? {
            return Ok(WHILE_DUE);
        }
        let (outcome, failure) = match self.attempt(schedule, serve).await? {
            Err(failure) => (
                last.failed(failure.cause, failure.retry_after),
                Some(failure),
            ),
            // Otherwise certificates that are due as soon as they are made would be ordered without end.
            Ok(()) if schedule.is_due() => (last.failed(Cause::Unfinished, None), None),
            Ok(()) => (LastTry::succeeded(), None),
        };
        secrets.put_secret(name, to_json(&outcome).into()).await?;
        if let Some(failure) = failure {
            self.explain(&failure, schedule, outcome.pause);
        }
        Ok(Duration::ZERO)
    }

    /// Takes up any new certificate, and the authority's latest word on it.
    async fn refresh(
        &self,
        schedule: &mut Schedule,
        serve: &impl Fn(&Certificate),
    ) -> Result<(), StoreError> {
        if let Some(new) = self.stored().await?
            && !schedule.certificate().is_some_and(|old| old.is_same(&new))
        {
            serve(&new);
            tracing::info!(domain = self.authority.domain, expires = %new.expires.date(), "serving the certificate");
            schedule.replace(new);
        }
        if schedule.is_stale() {
            let secrets = self.store.side_tables();
            schedule.consult(&self.authority, secrets).await;
        }
        Ok(())
    }

    async fn attempt(
        &self,
        schedule: &mut Schedule,
        serve: &impl Fn(&Certificate),
    ) -> Result<Result<(), Failure>, StoreError> {
        let (authority, secrets) = (&self.authority, self.store.side_tables());
        // While the authority was away, only this machine's date said that it was time.
        if schedule.is_a_guess() {
            schedule.consult(authority, secrets).await;
            if !schedule.is_due() {
                return Ok(Ok(()));
            }
        }
        let Authority {
            domain, directory, ..
        } = authority;
        tracing::info!("asking {directory} for a certificate for {domain}");
        match authority.order(schedule.certificate(), secrets).await {
            Ok(pem) => {
                let name = authority.name_of("certificate");
                secrets.put_secret(name, pem.into()).await?;
                self.refresh(schedule, serve).await.map(Ok)
            }
            Err(failure) => Ok(Err(failure)),
        }
    }

    fn explain(&self, failure: &Failure, schedule: &Schedule, pause: Duration) {
        let Authority {
            domain, directory, ..
        } = &self.authority;
        let state = schedule.certificate().map_or_else(
            || format!("there is no certificate for {domain} yet"),
            |it| {
                format!(
                    "the certificate for {domain}, good until {}, was not renewed",
                    it.expires.date()
                )
            },
        );
        let advice = match (failure.cause, failure.retry_after) {
            (Cause::Limited, Some(left)) => format!(
                "The cause is a rate limit of the authority's, which ends at {}",
                schedule.time_in(left)
            ),
            (Cause::Limited, None) => {
                "The cause is a rate limit of the authority's, which did not say when it ends"
                    .into()
            }
            (Cause::Refused, _) => format!(
                "Check that every DNS record of {domain}, A and AAAA, leads to this machine, and that \
                 port 443 is open in its firewall and reaches Siembra with no proxy in between"
            ),
            (Cause::Unfinished, _) => format!("Check that {directory} is a working ACME directory"),
            (Cause::Away, _) => format!(
                "Check this machine's DNS and date, that its outgoing ports let it reach {directory}, \
                 and that it trusts that server"
            ),
        };
        let sooner = match failure.retry_after {
            None if pause > LONGEST_AT_START => ", or within a minute of a restart",
            _ => "",
        };
        tracing::warn!(
            "{state}: {:#}. {advice}. The next try is in {} s{sooner}",
            failure.error,
            pause.as_secs()
        );
    }
}
