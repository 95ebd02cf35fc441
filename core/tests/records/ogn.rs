//! Oware's records, which are OGN as Aualé reads and writes it.

use serde_json::Map;
use siembra_core::{Fault, Outcome, Reason, Record, Rules, Side};

const HEAD: &str = r#"[Variant "Oware Abapa"]
[Event "?"]
[Site "?"]
[Date "?"]
[Round "?"]
[South "Ama \"the Ant\""]
[North "?"]
"#;

/// South's last move takes their store from 23 to 25, with 3 and 4 seeds left in the rows.
const WON: &str = r#"[Result "25-16"]
[FEN "3-0-0-0-0-1-1-0-0-4-0-0-23-16-S"]

1. F+2 25-16
"#;

/// South cannot feed north, and keeps the three seeds that are left.
const STARVED: &str = r#"[Result "25-23"]
[FEN "0-2-0-0-0-0-0-0-0-0-0-1-22-23-N"]

1. f 25-23
"#;

/// The last move brings back the first position, and its mark counts the sweep.
const REPEATED: &str = r#"[Result "25-23"]
[FEN "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S"]

1. F f 2. A a 3. B b 4. C c 5. D d 6. E e+1 25-23
"#;

const RESIGNED: &str = r#"[Result "0-1"]
[Termination "resign"]

1. F f 2. B 0-1
"#;

const COUNTED: &str = r#"[Result "20-28"]
[Termination "count"]

1. F 20-28
"#;

fn parse(rest: &str) -> Result<Record, siembra_core::RecordError> {
    crate::record_in(format!("{HEAD}{rest}").as_bytes())
}

fn read(rest: &str) -> Record {
    parse(rest).unwrap_or_else(|error| panic!("{error}\n{rest}"))
}

#[test]
fn each_way_to_end_is_read_and_written_back_the_same() {
    for (rest, winner, reason) in [
        (WON, Side::South, Reason::Seeds),
        (STARVED, Side::South, Reason::Seeds),
        (REPEATED, Side::South, Reason::Seeds),
        (RESIGNED, Side::North, Reason::Resign),
        (COUNTED, Side::North, Reason::Count),
    ] {
        let (record, winner) = (read(rest), Some(winner));
        assert_eq!(record.outcome, Some(Outcome { winner, reason }));
        assert_eq!(record.to_string(), format!("{HEAD}{rest}"));
        assert_eq!(record.extension(), "ogn");
    }
}

#[test]
fn north_opens_by_a_fen_and_an_unfinished_game_has_no_last_word() {
    let oware = Rules::new("oware", &Map::new()).unwrap();
    let text = Record::new(oware.start(Side::North)).to_string();
    assert!(text.ends_with("[Result \"*\"]\n[FEN \"4-4-4-4-4-4-4-4-4-4-4-4-0-0-N\"]\n"));
    assert!(
        read("1. F f 2. B *")
            .to_string()
            .ends_with("\n\n1. F f 2. B\n")
    );
}

#[test]
fn a_result_may_count_the_rows_or_leave_them_and_is_otherwise_doubted() {
    assert_eq!(read(&WON.replace("25-16", "28-20")), read(WON));
    assert_eq!(
        read(&COUNTED.replace("[Termination \"count\"]", "")),
        read(COUNTED)
    );
    for wrong in [WON.replace("25-16", "25-17"), "1. F 21-27".into()] {
        let (_, doubts) = Record::read(format!("{HEAD}{wrong}").as_bytes()).unwrap();
        assert_eq!(doubts[0].fault, Fault::WrongResult);
    }
}

#[test]
fn comments_variations_and_moves_with_no_spaces_give_the_same_game() {
    for (from, to) in [
        ("2. A a", "2. A { a bad idea, E\nfeeds } ( 2. B b ) a"),
        (
            "1. F f 2. A a 3. B b 4. C c 5. D d 6. E e+1",
            "FfAaBbCcDdEe",
        ),
        ("5. D d 6. E e+1", "5.Dd 6.E+0e+1"),
        ("[FEN", "[Annotator \"Kofi\"]\n[FEN"),
    ] {
        assert_eq!(read(&REPEATED.replace(from, to)), read(REPEATED), "{to}");
    }
    assert_eq!(parse("1. F Draw").unwrap_err().text, "Draw");
}

#[test]
fn a_move_that_does_not_feed_is_refused_with_the_reason() {
    let error = parse("[FEN \"1-0-0-0-0-1-0-0-0-0-0-0-23-23-S\"] 1. A").unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("south must put a seed in the empty row")
    );
}
