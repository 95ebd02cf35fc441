//! Holds a copy of someone's games on its way to their other device. The page encrypts it, and its
//! key never comes here.

use axum::Json;
use axum::body::Bytes;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use base64::prelude::{BASE64_STANDARD, Engine};
use hex::FromHex;
use serde::{Deserialize, Serialize};
use serde_json::json;
use siembra_table::json::from_json;
use siembra_table::room::Refusal;

use crate::error::{Error, Result};
use crate::limits::{Address, MAX_BODY, Rate};
use crate::web::AppState;
use crate::web::extract::InPath;

/// Room for 48 KiB in base64, and the JSON around it.
pub(super) const LONGEST_TRANSFER: usize = 65 * 1024;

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
    body: Bytes,
) -> Result<impl IntoResponse> {
    let Transfer { sealed } = from_json(&body).map_err(Error::bad_request)?;
    let (id, tables) = (id(path)?, app.store.side_tables());
    if BASE64_STANDARD.decode(&sealed).is_err() {
        return Err(Error::bad_request("sealed must be base64"));
    }
    // A large copy counts as several, so that one address cannot fill the space of all.
    let count = sealed.len().div_ceil(MAX_BODY).max(1);
    (app.limits).admit_many(Rate::StoredTransfer, address, count)?;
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
