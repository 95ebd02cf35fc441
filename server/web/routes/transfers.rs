//! Holds a copy of someone's games on its way to their other device. The page encrypts it, and its
//! key never comes here.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use base64::prelude::{BASE64_STANDARD, Engine};
use hex::FromHex;
use serde::{Deserialize, Serialize};
use serde_json::json;
use siembra_table::room::Refusal;

use crate::error::{Error, Result};
use crate::limits::{Address, Rate};
use crate::web::AppState;
use crate::web::extract::{Body, InPath};

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Transfer {
    /// In base64.
    sealed: String,
}

fn id(InPath(id): InPath) -> Result<[u8; 32]> {
    let id = FromHex::from_hex(id).ok();
    id.ok_or_else(|| Error::bad_request("the id must be 64 hex digits"))
}

pub(super) async fn keep(
    app: AppState,
    address: Address,
    path: InPath,
    Body(Transfer { sealed }): Body<Transfer>,
) -> Result<impl IntoResponse> {
    let (id, tables) = (id(path)?, app.store.side_tables());
    if BASE64_STANDARD.decode(&sealed).is_err() {
        return Err(Error::bad_request("sealed must be base64"));
    }
    app.limits.admit(Rate::StoredTransfer, address)?;
    tables.expire_transfers().await?;
    if tables.put_transfer(id, sealed).await? {
        Ok((StatusCode::CREATED, Json(json!({}))))
    } else if tables.transfer(id).await?.is_some() {
        Err(Refusal::NotAllowed("that id is in use").into())
    } else {
        Err(Error::ServerFull("copies of games"))
    }
}

/// It is not deleted when read, since a mail scanner may open the link first.
pub(super) async fn fetch(app: AppState, path: InPath) -> Result<Json<Transfer>> {
    let sealed = app.store.side_tables().transfer(id(path)?).await?;
    Ok(Json(Transfer {
        sealed: sealed.ok_or(Error::NoSuchTransfer)?,
    }))
}
