//! The rules, tested through the library's public interface.

mod bad_input;
mod levels;
mod move_paths;
mod notes;
mod properties;
mod strategies;
mod vectors;
