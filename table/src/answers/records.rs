//! Reads a record for a page that holds no rules. Nothing is stored.

use serde::Serialize;
use siembra_core::{Record, RecordError, Sides};

use crate::protocol::{Mistake, MoveList};
use crate::room::Refusal;
use crate::{Error, Result};

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct NamedList {
    #[serde(flatten)]
    list: MoveList,
    names: Sides<Option<String>>,
    /// Whatever was passed over or doubted.
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Warning {
    /// In English.
    message: String,
    #[serde(flatten)]
    mistake: Mistake,
}

impl NamedList {
    /// Takes what [`Record::read`] gives.
    pub fn new(reading: Result<(Record, Vec<RecordError>), RecordError>) -> Result<Self> {
        let (record, warnings) = reading.map_err(Error::InvalidRecord)?;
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
        Ok(Self {
            list,
            names,
            warnings,
        })
    }
}
