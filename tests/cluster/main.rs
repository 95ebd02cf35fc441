//! Several real nodes on one real PostgreSQL: `tests/postgres cargo test --test cluster`.

mod connecting;
mod load;
mod moving;
mod outages;
mod postgres;
mod races;
mod relay;
mod shared;
#[allow(dead_code, unused_imports, reason = "the API tests use the rest")]
#[path = "../api/support/mod.rs"]
mod support;
mod together;
mod tournaments;
