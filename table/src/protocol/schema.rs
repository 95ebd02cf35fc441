//! Schemas for the values that are checked by the rules, and not by their types.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use siembra_core::GAMES;

pub type Options = BTreeMap<String, OptionValue>;

#[derive(JsonSchema)]
#[serde(untagged)]
pub enum OptionValue {
    Flag(bool),
    Number(u8),
    Choice(String),
    NoLimit,
}

pub fn game_name(_: &mut SchemaGenerator) -> Schema {
    let names: Vec<_> = GAMES.iter().map(|game| game.name).collect();
    json_schema!({"type": "string", "enum": names})
}
