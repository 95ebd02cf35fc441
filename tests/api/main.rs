//! Black-box tests of the API: each starts the real binary and talks to it over loopback.

mod analysis;
mod command_line;
mod company;
mod computer;
#[cfg(target_os = "linux")]
mod disk;
mod durability;
mod expiry;
mod fairness;
mod games;
mod limits;
mod links;
mod malformed;
mod moves;
mod offers;
mod openers;
mod operation;
mod operator;
mod oware;
mod page;
mod presence;
mod puzzles;
mod records;
mod restoring;
mod results;
mod rooms;
mod seats;
mod secrets;
mod sharing;
mod solve;
mod support;
mod tournaments;
mod upgrade;
mod watching;
