//! A self-hosted online mancala server. [`Cli`] is the whole command line, and the benchmark's
//! test runs a [`Server`] of its own.
//!
//! A move goes one way through the modules:
//!
//! ```text
//! net -> web::socket -> live (one task a room) -> siembra_table (pure) -> siembra_core (pure)
//!                       live -> store -> every socket in the room
//! ```

mod alerts;
mod assets;
mod cli;
mod computer;
mod config;
mod error;
mod limits;
mod live;
mod metrics;
mod net;
mod server;
mod store;
mod system;
mod web;

pub use cli::Cli;
pub use config::Config;
pub use server::Server;
