//! The room machine alone, with time and presence as plain inputs.

use serde_json::{Value, json};
use siembra_core::Side::{North, South};
use siembra_core::{Action, Outcome, Pit, Reason, Rules};

use super::*;
use crate::ids::TokenHash;
use crate::time::Uptime;

struct Table {
    room: Room,
    now: Uptime,
}

fn token(side: Side) -> TokenHash {
    TokenHash::of(&side.to_string())
}

impl Table {
    /// Kalah with one minute and two seconds a turn, which south opens.
    fn new(mode: Mode) -> Self {
        Self::playing(mode, "kalah", &Value::Null)
    }

    fn playing(mode: Mode, game: &str, board: &Value) -> Self {
        let rules = Rules::new(game, &serde_json::Map::new()).unwrap();
        let board: Option<_> = serde_json::from_value(board.clone()).unwrap();
        let position = board.map_or(rules.start(South), |board| rules.set_up(board).unwrap());
        let mut founding = Founding::new(mode, token(South), position);
        founding.level = (mode == Mode::Computer).then_some(Level::Easy);
        founding.time_control = TimeControl::new(1.0, 2.0).ok();
        let room = Room::new(founding, Timestamp(0));
        let mut table = Self {
            room,
            now: Uptime(0),
        };
        let sit = Command::Sit {
            token: token(North),
            name: None,
        };
        assert_eq!(table.send(North, sit).is_ok(), mode == Mode::Online);
        table
    }

    fn send(&mut self, sender: Side, command: Command) -> Result<(), &'static str> {
        let context = Context {
            sender: Some(token(sender)),
            now: self.now,
            ..Context::default()
        };
        let decision = self
            .room
            .decide(command, context)
            .map_err(|refusal| refusal.code())?;
        if let Some(event) = decision {
            // As it would come back from the store.
            self.room
                .apply(serde_json::from_value(json!(event)).unwrap(), Timestamp(0));
        }
        Ok(())
    }

    fn sow(&mut self, pits: &[i64]) {
        for &pit in pits {
            let (turn_id, action) = (self.room.turn_id(), Pit::try_from(pit).map(Action::Sow));
            let (sender, command) = match (self.room.mode(), self.room.to_move().unwrap()) {
                (Mode::Computer, North) => (
                    South,
                    Command::ComputerMove {
                        turn_id,
                        action: action.unwrap(),
                    },
                ),
                (Mode::Online, side) => (side, Command::Move { turn_id, action }),
                _ => (South, Command::Move { turn_id, action }),
            };
            self.send(sender, command).unwrap();
        }
    }

    fn offer(&mut self, by: Side, kind: OfferKind) -> Result<(), &'static str> {
        self.send(by, Command::Offer(kind))
    }

    fn answer(&mut self, by: Side, kind: OfferKind, accept: bool) -> Result<(), &'static str> {
        self.send(
            by,
            Command::Answer {
                kind,
                accept,
                as_of: None,
            },
        )
    }

    fn clock(&self) -> Clock {
        self.room.clock.unwrap()
    }

    fn deadline(&self) -> Option<Uptime> {
        self.clock().flag().map(|(_, at)| at)
    }

    fn plies(&self) -> usize {
        self.room.game().plies().len()
    }
}

#[test]
fn a_takeback_undoes_the_whole_last_turn_and_the_reply() {
    let mut table = Table::new(Mode::Online);
    assert_eq!(table.offer(South, OfferKind::Takeback), Err("not_allowed"));
    // South's third pit earns an extra move.
    table.sow(&[2, 0, 0]);
    table.offer(South, OfferKind::Takeback).unwrap();
    assert_eq!(
        table.answer(South, OfferKind::Takeback, true),
        Err("no_offer")
    );
    table.answer(North, OfferKind::Takeback, true).unwrap();
    assert_eq!((table.plies(), table.room.turn_id()), (0, 4));
    assert_eq!(table.clock().running, Some(South), "they had started");
    table.sow(&[0]);
    assert_eq!(table.clock().running, Some(North));
}

#[test]
fn a_quick_extra_move_is_shown_after_the_first_and_a_swap_takes_its_time() {
    let mut table = Table::new(Mode::Online);
    table.sow(&[0, 2]);
    let shown = table.clock().since;
    table.sow(&[3]);
    assert_eq!(table.clock().since, Uptime(shown.0 + 280 + 5 * 230));
    assert_eq!(
        pace::animation(&[siembra_core::Step::Swap]).as_millis(),
        1100
    );
}

#[test]
fn a_replaced_offer_and_a_declined_rematch_can_be_made_again() {
    let mut table = Table::new(Mode::Online);
    table.offer(South, OfferKind::Draw).unwrap();
    table.offer(North, OfferKind::Count).unwrap();
    assert_eq!(json!(table.room.last_offer())["ending"], "replaced");
    table.offer(South, OfferKind::Draw).unwrap();
    table.answer(North, OfferKind::Draw, true).unwrap();
    for _ in 0..3 {
        table.offer(South, OfferKind::Rematch).unwrap();
        table.answer(North, OfferKind::Rematch, false).unwrap();
    }
    assert_eq!(table.offer(South, OfferKind::Rematch), Err("not_allowed"));
    table
        .send(North, Command::Say(Words::Phrase(Phrase::Oops)))
        .unwrap();
    table.offer(South, OfferKind::Rematch).unwrap();
}

#[test]
fn requests_for_a_seat_are_slowed_and_never_used_up() {
    let mut table = Table::new(Mode::Online);
    let ask = |number: u32| {
        Command::AskForSeat(SeatRequest::new(
            South,
            TokenHash::of(&number.to_string()),
            number,
        ))
    };
    for number in 0..20 {
        table.send(North, ask(number)).unwrap();
    }
    assert_eq!(table.send(North, ask(20)), Err("rate_limited"));
    let later = Context {
        date: Timestamp(10_000),
        ..Context::default()
    };
    assert!(table.room.decide(ask(20), later).is_ok());
}

#[test]
fn a_name_is_measured_in_letters_and_must_show_something() {
    for name in ["கி".repeat(30), "👩‍👩‍👧‍👦".repeat(30), "é".into(), "?".into()]
    {
        assert!(Name::new(&name).unwrap().is_some(), "{name}");
    }
    let piled = format!("a{}", "\u{301}".repeat(20));
    for name in [
        &"கி".repeat(31),
        &piled,
        "\u{2800}",
        "\u{3164} \u{200b}",
        "\u{fe0f}",
    ] {
        assert!(Name::new(name).is_err(), "{name}");
    }
}

#[test]
fn a_takeback_stops_at_the_start_of_a_round() {
    let board = json!({
        "pits": {"south": [1, 0, 0, 0, 0, 0, 0], "north": [0, 0, 0, 0, 0, 0, 1]},
        "stores": {"south": 27, "north": 27}, "turn": "north",
    });
    let mut table = Table::playing(Mode::Local, "pallankuzhi", &board);
    // South plays the last move of round 1, and the first of round 2.
    table.sow(&[6, 0, 0]);
    table.offer(South, OfferKind::Takeback).unwrap();
    assert_eq!(
        (table.plies(), table.room.game().board().round),
        (2, Some(2))
    );
}

#[test]
fn the_computer_grants_a_takeback_at_once_but_takes_no_draw() {
    let mut table = Table::new(Mode::Computer);
    table.sow(&[0, 0]);
    assert_eq!(table.offer(South, OfferKind::Draw), Err("not_allowed"));
    table.offer(South, OfferKind::Takeback).unwrap();
    assert_eq!(table.plies(), 0);
}

#[test]
fn an_offer_lapses_at_the_next_move_and_cannot_be_repeated_for_ever() {
    let mut table = Table::new(Mode::Online);
    table.offer(South, OfferKind::Draw).unwrap();
    table.sow(&[0]);
    assert_eq!(table.answer(North, OfferKind::Draw, true), Err("no_offer"));

    for pit in [0, 3, 3] {
        table.offer(South, OfferKind::Draw).unwrap();
        table.answer(North, OfferKind::Draw, false).unwrap();
        assert_eq!(table.offer(South, OfferKind::Draw), Err("not_allowed"));
        table.sow(&[pit]);
    }
    assert_eq!(table.offer(South, OfferKind::Draw), Err("not_allowed"));
    table.offer(North, OfferKind::Draw).unwrap();
}

#[test]
fn clocks_start_once_both_have_moved_and_skip_the_animation() {
    let mut table = Table::new(Mode::Online);
    table.now = Uptime(500_000);
    table.sow(&[0]);
    assert_eq!(table.deadline(), None);
    table.sow(&[0]);

    // One lift and four seeds.
    let starts = 500_000 + 280 + 4 * 230;
    assert_eq!(table.deadline(), Some(Uptime(starts + 60_000)));
    table.now = Uptime(starts + 10_000);
    table.sow(&[1]);
    assert_eq!(
        table.clock().left_ms.south,
        50_000,
        "no increment within a turn"
    );
    table.sow(&[2]);
    assert_eq!(
        table.clock().left_ms,
        Sides {
            south: 52_000,
            north: 60_000
        }
    );
}

#[test]
fn a_flag_falls_on_the_millisecond_and_no_move_beats_it() {
    let mut table = Table::new(Mode::Online);
    table.sow(&[0, 0]);
    let deadline = table.deadline().unwrap();
    table.now = Uptime(deadline.0 - 1);
    table.send(North, Command::Flag).unwrap();
    assert_eq!(table.room.status(), Status::Playing);

    table.now = deadline;
    let late = Command::Move {
        turn_id: 2,
        action: Pit::try_from(1).map(Action::Sow),
    };
    assert_eq!(table.send(South, late), Err("not_playing"));
    table.send(North, Command::Flag).unwrap();
    let lost = Outcome {
        winner: Some(North),
        reason: Reason::Time,
    };
    assert_eq!(
        (table.room.game().outcome(), table.deadline()),
        (Some(lost), None)
    );
}

#[test]
fn the_computers_clock_never_runs_and_its_move_is_shown_after_yours() {
    let mut table = Table::new(Mode::Computer);
    table.sow(&[0]);
    let shown = table.clock().since;
    table.sow(&[0]);
    assert_eq!(table.clock().since, Uptime(shown.0 + 280 + 4 * 230));
    table.sow(&[3]);
    assert_eq!(table.deadline(), None);
}

#[test]
fn a_full_log_refuses_chat_and_offers_but_never_a_move() {
    let mut table = Table::new(Mode::Online);
    let hello = Command::Say(Words::Phrase(Phrase::Hello));
    while table.room.version() < MAX_EVENTS {
        table.send(South, hello.clone()).unwrap();
    }
    assert_eq!(table.send(South, hello), Err("room_limit"));
    assert_eq!(table.offer(South, OfferKind::Draw), Err("room_limit"));
    table.sow(&[0, 0]);
    table.send(South, Command::Resign).unwrap();
    assert_eq!(table.offer(South, OfferKind::Rematch), Err("room_limit"));
}

#[test]
fn two_mib_of_chat_fill_a_log() {
    let mut table = Table::new(Mode::Online);
    let line = ChatText::new(&format!("\u{20000}{}", "\u{1e000}".repeat(11)).repeat(200));
    let say = Command::Say(Words::Text(line.unwrap()));
    for _ in 0..219 {
        table.send(South, say.clone()).unwrap();
    }
    assert_eq!(table.send(South, say), Err("room_limit"));
    table.sow(&[0]);
}

#[test]
fn the_room_says_how_the_last_offer_ended_and_what_changed_the_board() {
    let mut table = Table::new(Mode::Online);
    let said = |table: &Table| {
        let last = json!(table.room.last_offer());
        json!([last["kind"], last["ending"], table.room.board_change()])
    };
    table.offer(South, OfferKind::Draw).unwrap();
    table.answer(North, OfferKind::Draw, false).unwrap();
    assert_eq!(said(&table), json!(["draw", "declined", null]));
    table.offer(South, OfferKind::Count).unwrap();
    table.sow(&[0]);
    assert_eq!(said(&table), json!(["count", "lapsed", "move"]));
    for (kind, change) in [
        (OfferKind::Takeback, "takeback"),
        (OfferKind::Count, "count"),
        (OfferKind::Rematch, "rematch"),
    ] {
        table.offer(South, kind).unwrap();
        table.answer(North, kind, true).unwrap();
        assert_eq!(said(&table), json!([kind, "accepted", change]));
    }
}

#[test]
fn a_withdrawn_offer_calls_nobody_and_hides_no_turn() {
    let mut table = Table::new(Mode::Online);
    table.offer(South, OfferKind::Count).unwrap();
    table.send(South, Command::WithdrawOffer).unwrap();
    assert_eq!(table.room.call(North), None);
    table.sow(&[0]);
    let turn = table.room.call(North).unwrap();
    table.offer(South, OfferKind::Draw).unwrap();
    table.offer(South, OfferKind::Takeback).unwrap();
    table.send(South, Command::WithdrawOffer).unwrap();
    assert_eq!(table.room.call(North), Some(turn));
}
