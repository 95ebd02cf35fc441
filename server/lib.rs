//! A self-hosted online mancala server.
//!
//! A move goes one way through the modules:
//!
//! ```text
//! web::socket -> protocol -> live (one task a room) -> room (pure) -> siembra_core
//!             -> store -> every socket in the room
//! ```
//!
//! [`Cli`] is the whole command line. To run a server inside another program, give a [`Config`]
//! to [`Server::bind`].

mod alerts;
mod assets;
mod background;
mod cli;
mod computer;
mod config;
mod error;
#[cfg(fuzzing)]
pub mod fuzzing;
mod https;
mod ids;
mod json;
mod lan;
mod limits;
mod listener;
mod live;
mod log;
mod machine;
mod metrics;
mod presence;
mod protocol;
mod room;
mod server;
mod store;
mod time;
mod tls;
mod tournament;
mod web;

pub use cli::Cli;
pub use config::Config;
pub use server::Server;
