//! Gets one certificate from an ACME server.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use axum::body::{Body, Bytes};
use axum::http::{HeaderValue, Request, header};
use futures_util::future::BoxFuture;
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType, Error, HttpClient,
    Identifier, NewAccount, NewOrder, Order, OrderStatus, RetryPolicy,
};
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use tokio::time::timeout;
use url::Url;

use crate::json::to_json;
use crate::store::SideTables;
use crate::tls;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(20);
const POLLING: RetryPolicy = RetryPolicy::new()
    .backoff(1.5)
    .timeout(Duration::from_mins(1));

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

    /// The key and the chain, in PEM.
    pub(super) async fn order(&self, secrets: &dyn SideTables) -> anyhow::Result<String> {
        let names = [Identifier::Dns(self.domain.clone())];
        let account = self.account(secrets).await?;
        let mut order = match account.new_order(&NewOrder::new(&names)).await {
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
        let key = order.finalize().await?;
        Ok(key + &order.poll_certificate(&POLLING).await?)
    }

    async fn account(&self, secrets: &dyn SideTables) -> anyhow::Result<Account> {
        let client = Client(tls::client(tls::roots(self.root.as_deref())?));
        let builder = Account::builder_with_http(Box::new(client));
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
    async fn prove(&self, order: &mut Order, secrets: &dyn SideTables) -> anyhow::Result<()> {
        let mut authorizations = order.authorizations();
        while let Some(mut authorization) = authorizations.next().await.transpose()? {
            if authorization.status == AuthorizationStatus::Valid {
                continue;
            }
            let mut challenge = authorization
                .challenge(ChallengeType::TlsAlpn01)
                .context("the authority does not offer the TLS-ALPN-01 challenge")?;
            let digest = challenge.key_authorization().digest().as_ref().to_vec();
            let mut fields = CertificateParams::new([self.domain.clone()])?;
            fields.custom_extensions = vec![CustomExtension::new_acme_identifier(&digest)];
            let key = KeyPair::generate()?;
            let proof = key.serialize_pem() + &fields.self_signed(&key)?.pem();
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

/// Whether the authority said no, which counts against its limits, as failing to reach it does not.
pub(super) fn is_refusal(error: &anyhow::Error) -> bool {
    let is_away = |error| is_of_kind(error, "serverInternal") || is_of_kind(error, "badNonce");
    matches!(error.downcast_ref(), Some(error @ Error::Api(_)) if !is_away(error))
}

struct Client(tls::Client);

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> BoxFuture<'static, Result<BytesResponse, Error>> {
        let mut request = request.map(Body::new);
        let name = HeaderValue::from_static(concat!("siembra/", env!("CARGO_PKG_VERSION")));
        request.headers_mut().insert(header::USER_AGENT, name);
        let answer = timeout(ANSWER_TIMEOUT, self.0.request(request));
        Box::pin(async {
            let answer = answer
                .await
                .map_err(anyhow::Error::from)
                .and_then(|it| Ok(it?));
            // The library would show only the outermost cause.
            answer
                .map(BytesResponse::from)
                .map_err(|error| Error::Other(format!("{error:#}").into()))
        })
    }
}
