//! The rules, tested through the library's public interface.

mod bad_input;
mod cases;
mod claims;
mod dealing;
mod levels;
mod marks;
mod move_paths;
mod notes;
mod oware;
mod pie;
mod properties;
mod strategies;
mod vectors;
