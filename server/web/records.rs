//! Reads a record for a page that holds no rules. Nothing is stored.

use axum::Json;
use axum::body::Bytes;
use serde::Serialize;
use siembra_core::{Record, RecordError, Sides};

use crate::error::{Error, Mistake, Result};
use crate::protocol::MoveList;
use crate::room::Refusal;

/// Room for the longest record that can be read, with its numbers and its claims.
pub(super) const MAX_BODY: usize = 512 * 1024;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NamedList {
    #[serde(flatten)]
    list: MoveList,
    names: Sides<Option<String>>,
    /// Whatever was passed over or doubted.
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Warning {
    /// In English.
    message: String,
    #[serde(flatten)]
    mistake: Mistake,
}

pub(super) async fn read(bytes: Bytes) -> Result<Json<NamedList>> {
    let (record, warnings) = Record::read(&bytes).map_err(Error::InvalidRecord)?;
    let mut list = MoveList::new(&record.start, record.outcome);
    let mut position = record.start;
    for (side, action) in record.moves {
        list.push(side, action, &position);
        position = position.play(action).map_err(Refusal::from)?.position;
    }
    let warning = |doubt: &RecordError| Warning {
        message: doubt.to_string(),
        mistake: doubt.into(),
    };
    let (names, warnings) = (record.names, warnings.iter().map(warning).collect());
    Ok(Json(NamedList {
        list,
        names,
        warnings,
    }))
}
