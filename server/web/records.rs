//! Reads a record for a page that holds no rules. Nothing is stored.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use serde::Serialize;
use siembra_core::{Record, Sides};

use super::App;
use super::extract::read_body;
use super::origin::ClientIp;
use super::play::off_thread;
use crate::error::{Error, Result};
use crate::protocol::MoveList;
use crate::room::Refusal;

/// Room for a match of some 40,000 moves with their numbers.
const MAX_BODY: usize = 256 * 1024;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NamedList {
    #[serde(flatten)]
    list: MoveList,
    names: Sides<Option<String>>,
}

pub(super) async fn read(
    State(app): State<Arc<App>>,
    ClientIp(ip): ClientIp,
    request: Request,
) -> Result<Json<NamedList>> {
    app.limits.admit_analysis(ip)?;
    let bytes = read_body(request, MAX_BODY).await?;
    off_thread(move || list(Record::parse(&bytes).map_err(Error::InvalidRecord)?).map(Json)).await
}

fn list(record: Record) -> Result<NamedList> {
    let mut list = MoveList::new(&record.start, record.outcome);
    let mut position = record.start;
    for (side, action) in record.moves {
        list.push(side, action, &position);
        position = position.play(action).map_err(Refusal::from)?.position;
    }
    let names = record.names;
    Ok(NamedList { list, names })
}
