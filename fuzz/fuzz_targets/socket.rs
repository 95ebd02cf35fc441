//! Whatever sockets send, a room keeps all its seeds and equals what its stored log reads as.

#![no_main]

use siembra_core::Side;

use siembra_table::ids::{TokenHash, WatchId};
use siembra_table::json::to_json;
use siembra_table::Machine;
use siembra_table::protocol::{ClientMessage, Snapshot, State};
use siembra_table::room::{Command, Context, Founding, Room, SeatRequest};
use siembra_table::time::{Timestamp, Uptime};

libfuzzer_sys::fuzz_target!(|script: &[u8]| play(script));

const AT: Timestamp = Timestamp(0);

/// Plays a script on a room, and panics if the room loses a seed or differs from its log.
///
/// The first byte chooses the room. In each line after it, the first byte chooses the sender and
/// the time that has passed, and the rest is a socket message, with `$` for the present `turn_id`.
/// A line with no message stands for what comes from elsewhere: see [`unasked`].
fn play(script: &[u8]) {
    let Some((&choice, lines)) = script.split_first() else {
        return;
    };
    let founding = Founding::sample(choice.into(), token(0));
    let watch_id = WatchId::from_bytes([0; 16]);
    let mut reloaded = Room::new(serde_json::from_str(&to_json(&founding)).unwrap(), AT);
    let mut room = Room::new(founding, AT);
    let mut now = Uptime(0);

    for (&who, text) in lines.split(|&b| b == b'\n').filter_map(<[u8]>::split_first) {
        now.0 += i64::from(who >> 6) * 10_000;
        let text = String::from_utf8_lossy(text).replace('$', &room.turn_id().to_string());
        let command = match ClientMessage::parse(&text).and_then(ClientMessage::command) {
            Ok(Some(command)) => command,
            _ if text.is_empty() => unasked(who, &room),
            _ => continue,
        };
        let context = Context {
            sender: Some(token(who)),
            now,
            ..Context::default()
        };
        let Ok(Some(event)) = room.decide(command, context) else {
            continue;
        };
        reloaded.apply(serde_json::from_str(&to_json(&event)).unwrap(), AT);
        to_json(&room.news(&event));
        room.apply(event, AT);

        let room = &room;
        to_json(&State::from(Snapshot {
            room,
            watch_id,
            now,
            clock: room.clock(),
            keep_days: 1,
            build: "",
        }));
        let usual = room.game().position().rules().start(Side::South);
        assert_eq!(room.game().board().total(), usual.board().total());
    }
    assert_eq!(reloaded, room);
}

fn token(who: u8) -> TokenHash {
    TokenHash::of(&(who % 4).to_string())
}

/// A command that HTTP, the clock or the computer would give.
fn unasked(who: u8, room: &Room) -> Command {
    let token = token(who);
    if let (Some(_), Some(&action)) = (room.computer_to_move(), room.actions().first()) {
        let turn_id = room.turn_id();
        return Command::ComputerMove { turn_id, action };
    }
    match usize::from(who >> 2) % 4 {
        0 => Command::Sit { token, name: None },
        1 => Command::Flag,
        side => Command::AskForSeat(SeatRequest::new(Side::BOTH[side - 2], token, who.into())),
    }
}
