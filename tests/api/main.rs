//! Black-box tests of the API: each starts the real binary and talks to it over loopback.

mod analysis;
mod chat_and_lost_seats;
mod command_line;
mod computer;
#[cfg(target_os = "linux")]
mod disk;
mod durability;
mod expiry;
mod fairness;
mod games;
mod hosting;
mod kept;
mod limits;
mod links;
mod malformed;
mod moves;
mod offers;
mod openers;
mod operator_commands;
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
mod setting_up;
mod sharing;
mod solve;
mod support;
mod tournaments;
mod upgrade;
mod watching;
