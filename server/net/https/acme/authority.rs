//! What is asked of an ACME server: a certificate, and when to renew it.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::http::StatusCode;
use instant_acme::{
    Account, AuthorizationStatus, CertificateIdentifier, ChallengeType, Error, Identifier,
    NewAccount, NewOrder, Order, OrderStatus, RetryPolicy,
};
use siembra_table::json::to_json;
use siembra_table::time::Timestamp;
use tokio::time::timeout;
use url::Url;

use super::client::{Answer, Client};
use super::proof::proof;
use crate::net::https::certificate::Certificate;
use crate::store::SideTables;
use crate::system::WallClock;

/// How long one order may take.
pub(super) const ONE_TRY: Duration = Duration::from_mins(2);

const POLLING: RetryPolicy = RetryPolicy::new()
    .backoff(1.5)
    .timeout(Duration::from_mins(1));

/// Why an order gave no certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// The authority was out of reach or out of order, which does not count against its limits.
    Away,
    /// One of its rate limits is used up.
    Limited,
    /// It said no.
    Refused,
    /// It answered, but the order came to nothing.
    Unfinished,
}

impl Cause {
    fn of(error: Option<&Error>, answer: Option<Answer>) -> Self {
        let is = |kind| error.is_some_and(|error| is_of_kind(error, kind));
        let status = answer.map(|answer| answer.status);
        if is("rateLimited") || status == Some(StatusCode::TOO_MANY_REQUESTS) {
            Self::Limited
        } else if is("serverInternal")
            || is("badNonce")
            || status.is_none_or(|status| status.is_server_error())
        {
            Self::Away
        } else if matches!(error, Some(Error::Api(_))) {
            Self::Refused
        } else {
            Self::Unfinished
        }
    }
}

pub(super) struct Failure {
    pub(super) error: anyhow::Error,
    pub(super) cause: Cause,
    /// How long the authority asked to be left alone.
    pub(super) retry_after: Option<Duration>,
}

/// What the authority says about a certificate, by RFC 9773.
pub(super) struct Advice {
    /// How many milliseconds its clock is ahead of this machine's.
    pub(super) lead: i64,
    /// When to renew, and how soon to ask again.
    pub(super) window: anyhow::Result<(Range<Timestamp>, Duration)>,
}

pub(super) struct Authority {
    pub(super) domain: String,
    pub(super) directory: Url,
    pub(super) root: Option<PathBuf>,
}

impl Authority {
    /// The name under which something is stored. A change of authority or of domain starts afresh.
    pub(super) fn name_of(&self, what: &str) -> String {
        format!("acme {what} {} {}", self.directory, self.domain)
    }

    /// It fails only if the authority cannot be reached.
    pub(super) async fn advice(
        &self,
        certificate: &Certificate,
        secrets: SideTables<'_>,
    ) -> anyhow::Result<Advice> {
        let client = Client::new(self.root.as_deref())?;
        let account = self.account(&client, secrets).await?;
        let lead = client.last_answer().map_or(0, |answer| answer.lead);
        let window = async {
            // The RFC forbids asking about one that has.
            let has_expired = Timestamp::now().0 + lead > certificate.expires.0;
            ensure!(!has_expired, "the certificate has expired");
            let id = certificate.id.as_ref();
            let id = id.context("the certificate does not name its issuer's key")?;
            let (info, pause) = account.renewal_info(id).await?;
            let [start, end] = [info.suggested_window.start, info.suggested_window.end]
                .map(|it| Timestamp(it.unix_timestamp() * 1000 + i64::from(it.millisecond())));
            ensure!(start < end, "the window ends before it starts");
            Ok((start..end, pause))
        };
        let window = window.await;
        Ok(Advice { lead, window })
    }

    /// The key and the chain, in PEM.
    pub(super) async fn order(
        &self,
        old: Option<&Certificate>,
        secrets: SideTables<'_>,
    ) -> Result<String, Failure> {
        let failure = |error: anyhow::Error, answer: Option<Answer>| Failure {
            cause: Cause::of(error.downcast_ref(), answer),
            retry_after: answer.and_then(Answer::asks_to_wait),
            error,
        };
        let client = Client::new(self.root.as_deref()).map_err(|error| failure(error, None))?;
        let replaces = old.and_then(|old| old.id.clone());
        let ordered = timeout(ONE_TRY, self.see_through(&client, replaces, secrets)).await;
        (ordered.context("it took too long").flatten())
            .map_err(|error| failure(error, client.last_answer()))
    }

    async fn see_through(
        &self,
        client: &Client,
        replaces: Option<CertificateIdentifier<'static>>,
        secrets: SideTables<'_>,
    ) -> anyhow::Result<String> {
        let account = self.account(client, secrets).await?;
        let mut order = match self.begin(&account, client, replaces).await {
            // The authority has forgotten the account, so the next try makes another.
            Err(error) if is_of_kind(&error, "accountDoesNotExist") => {
                secrets
                    .put_secret(self.name_of("account"), Vec::new())
                    .await?;
                return Err(anyhow::anyhow!("{error}"));
            }
            order => order?,
        };
        self.prove(&mut order, secrets).await?;
        let status = order.poll_ready(&POLLING).await;
        if !matches!(status, Ok(OrderStatus::Ready)) {
            // The order says only that it failed, and the challenge says why.
            let mut authorizations = order.authorizations();
            while let Some(mut authorization) = authorizations.next().await.transpose()? {
                let challenges = &authorization.refresh().await?.challenges;
                if let Some(problem) = challenges.iter().find_map(|it| it.error.clone()) {
                    return Err(Error::Api(problem).into());
                }
            }
            status?;
        }
        Ok(order.finalize().await? + &order.poll_certificate(&POLLING).await?)
    }

    /// An order that says which certificate it replaces is spared rate limits. But an authority may
    /// not know the field, or may hold that one to be replaced already, as after a restore.
    async fn begin(
        &self,
        account: &Account,
        client: &Client,
        replaces: Option<CertificateIdentifier<'static>>,
    ) -> Result<Order, Error> {
        let names = [Identifier::Dns(self.domain.clone())];
        if let Some(old) = replaces {
            let order = account
                .new_order(&NewOrder::new(&names).replaces(old))
                .await;
            let cause = |error| Cause::of(Some(error), client.last_answer());
            if !matches!(
                order.as_ref().map_err(cause),
                Err(Cause::Refused | Cause::Unfinished)
            ) {
                return order;
            }
        }
        account.new_order(&NewOrder::new(&names)).await
    }

    async fn account(&self, client: &Client, secrets: SideTables<'_>) -> anyhow::Result<Account> {
        let builder = Account::builder_with_http(Box::new(client.clone()));
        let stored = secrets.secret(self.name_of("account")).await?;
        if let Some(credentials) = stored.and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(builder.from_credentials(credentials).await?);
        }
        let terms = NewAccount {
            contact: &[],
            terms_of_service_agreed: true,
            only_return_existing: false,
        };
        let (account, credentials) = builder
            .create(&terms, self.directory.to_string(), None)
            .await?;
        secrets
            .put_secret(self.name_of("account"), to_json(&credentials).into())
            .await?;
        Ok(account)
    }

    /// The proof goes in the store, because the authority may ask any node for it.
    async fn prove(&self, order: &mut Order, secrets: SideTables<'_>) -> anyhow::Result<()> {
        let mut authorizations = order.authorizations();
        while let Some(mut authorization) = authorizations.next().await.transpose()? {
            if authorization.status == AuthorizationStatus::Valid {
                continue;
            }
            let mut challenge = authorization
                .challenge(ChallengeType::TlsAlpn01)
                .context("the authority does not offer the TLS-ALPN-01 challenge")?;
            let digest = challenge.key_authorization().digest().as_ref().to_vec();
            let proof = proof(&self.domain, &digest)?;
            secrets
                .put_secret(self.name_of("proof"), proof.into())
                .await?;
            challenge.set_ready().await?;
        }
        Ok(())
    }
}

fn is_of_kind(error: &Error, kind: &str) -> bool {
    matches!(error, Error::Api(problem) if problem.r#type.as_ref().is_some_and(|it| it.ends_with(kind)))
}
