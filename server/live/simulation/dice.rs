//! Random commands and faults. Most commands suit the room, so that games get somewhere.

use fastrand::Rng;
use serde_json::json;
use siembra_core::{Action, NoSuchPit, Pit, Side};
use siembra_table::Machine;
use siembra_table::ids::TokenHash;
use siembra_table::room::{
    ChatText, Command, First, Founding, Name, OfferKind, Phrase, Room, SeatRequest, Setting,
    TermsChange, Words,
};

use super::faulty::Fault;

/// What players type, and no watcher may see.
pub(super) const SECRET: &str = "between us";

/// Few, so that they meet again. The first is the maker's.
const TOKENS: u8 = 5;

pub(super) fn token(number: u8) -> TokenHash {
    TokenHash::of(&number.to_string())
}

pub(super) fn fault(rng: &mut Rng) -> Option<Fault> {
    let faults = [Fault::Before, Fault::After, Fault::AfterAndUnreadable];
    faults.get(rng.usize(..15)).copied()
}

/// A command and its sender.
pub(super) fn command(rng: &mut Rng, room: &Room) -> (Option<TokenHash>, Command) {
    use OfferKind::{Count, Draw, Rematch, Takeback};

    let mut side = Side::BOTH[rng.usize(..2)];
    let (anyone, accept) = (token(rng.u8(..TOKENS)), rng.bool());
    let kind = [Takeback, Takeback, Takeback, Draw, Count, Rematch][rng.usize(..6)];
    let name = Name::new(["", "South", "வடக்கு"][rng.usize(..3)]).unwrap();
    let command = match (rng.u8(..50), room.seat_request(), room.pending_offer()) {
        (0..20, Some(request), _) => {
            side = request.side.other();
            let code = request.code();
            Command::Admit { code, accept }
        }
        (0..4, _, Some(_)) => Command::WithdrawOffer,
        (0..20, _, Some(offer)) => {
            let kind = serde_json::from_value(json!(offer)["kind"].take()).unwrap();
            let as_of = rng.bool().then(|| room.version());
            Command::Answer {
                kind,
                accept,
                as_of,
            }
        }
        (0..6, ..) if room.may_free_seat() => {
            side = room.maker();
            Command::FreeSeat
        }
        (0..14, ..) if room.game().outcome().is_some() => Command::OfferRematch(terms(rng).into()),
        (0..24, ..) if room.game().outcome().is_some() => Command::Offer(Rematch),
        (24..28, ..) => Command::Sit {
            token: anyone,
            name,
        },
        (28..34, ..) => Command::AskForSeat(SeatRequest::new(side, anyone, rng.u32(..))),
        (34..37, ..) => match rng.choice(&room.added_keys()[side]) {
            Some(&key) => Command::Revoke(key),
            None => Command::FreeSeat,
        },
        (37, ..) => Command::Rename {
            side: accept.then_some(side),
            name,
        },
        (38, ..) if accept => Command::Resign,
        (39..43, ..) => Command::Offer(kind),
        (43..46, ..) => Command::Say(Words::Text(ChatText::new(SECRET).unwrap())),
        (46, ..) => Command::Say(Words::Phrase(Phrase::Oops)),
        (47, ..) => Command::Mute(rng.u8(..3) == 0),
        _ => {
            side = room.game().board().turn.unwrap_or(side);
            let turn_id = room.turn_id().saturating_sub((rng.u8(..10) == 0).into());
            let action = action(rng, room);
            Command::Move { turn_id, action }
        }
    };
    let holders = (0..TOKENS).map(|number| Some(token(number)));
    let holders: Vec<_> = holders
        .filter(|&it| room.seats_of(it).holds(side))
        .collect();
    let sender = match rng.u8(..20) {
        0 => None,
        1 => Some(anyone),
        _ => rng.choice(holders).flatten(),
    };
    (sender, command)
}

/// Some of them cannot go together, as a head start and the pie rule cannot.
fn terms(rng: &mut Rng) -> TermsChange {
    let sample = Founding::sample(rng.usize(..1000), token(0));
    let rules = sample.position.rules();
    let mut terms = TermsChange::default();
    if rng.bool() {
        terms.rules.game = Some(rules.game().name.into());
        terms.rules.options = rules.option_values();
    }
    if rng.bool() {
        terms.time_control = Setting::ChangedTo(sample.time_control);
    }
    if rng.bool() {
        terms.head_start = Setting::ChangedTo(sample.head_start);
    }
    terms.first = [None, Some(First::North), Some(First::Random)][rng.usize(..3)];
    terms
}

fn action(rng: &mut Rng, room: &Room) -> Result<Action, NoSuchPit> {
    let legal = rng.choice(room.actions()).filter(|_| rng.u8(..10) > 0);
    legal.map_or_else(|| Pit::try_from(rng.i64(-1..12)).map(Action::Sow), Ok)
}
