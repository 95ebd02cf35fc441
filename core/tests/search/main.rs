//! The engine, tested through the library's public interface.

mod limits;
mod minimax;
mod puzzles;
mod solved;
#[expect(dead_code, reason = "the tests of the rules use the rest")]
#[path = "../rules/strategies.rs"]
mod strategies;
mod verdicts;
