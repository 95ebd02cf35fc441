use siembra_core::{Fault, Record, RecordError};

const KALAH: &str = "[Variant \"Kalah\"]\n";
const LAST_SEED: &str = "[FEN \"0-0-0-0-0-1-2-0-0-0-0-0-24-21-S\"]";

fn refusal(text: &str) -> RecordError {
    crate::record_in(text.as_bytes()).expect_err(text)
}

#[test]
fn a_wrong_move_is_named_with_its_number_and_the_reason() {
    let cases = [
        (
            "1. A a 2. A",
            Fault::IllegalMove,
            2,
            "A",
            "that pit is empty",
        ),
        ("A a A", Fault::IllegalMove, 3, "A", "that pit is empty"),
        (
            "1. G",
            Fault::IllegalMove,
            1,
            "G",
            "south's pits are A to F",
        ),
        (
            "1. A swap",
            Fault::IllegalMove,
            1,
            "swap",
            "north may not swap now",
        ),
        ("1. claim A", Fault::IllegalMove, 1, "A", "no four"),
        ("1. C a", Fault::WrongSide, 1, "a", "it is south's turn"),
        ("1. A a 2. Z", Fault::BadWord, 2, "Z", "not a move"),
        ("3 0 2", Fault::BadWord, 2, "0", "from 1"),
        ("1. C 6", Fault::BadWord, 1, "6", "every pit"),
        ("1. claim", Fault::BadWord, 1, "claim", "letter must follow"),
        ("1. A * a", Fault::AfterTheEnd, 1, "a", "follow the result"),
    ];
    for (moves, fault, number, text, why) in cases {
        let error = refusal(&format!("{KALAH}{moves}"));
        assert_eq!(
            (error.fault, error.move_number),
            (fault, Some(number)),
            "{moves}"
        );
        let message = error.to_string();
        assert!(
            message.starts_with(&format!("line 2, move {number}, \"{text}\": ")),
            "{message}"
        );
        assert!(message.contains(why), "{message}");
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    let cases = [
        ("[Seeds \"5\"", Fault::BadTag, "on one line"),
        ("[Seed \"5\"]", Fault::BadTag, "is it Seeds?"),
        ("[Seeds \"5\"][Seeds \"4\"]", Fault::BadTag, "another value"),
        ("[Seeds \"9\"]", Fault::BadOption, "3 to 6, not 9"),
        ("[Rounds \"1\"]", Fault::BadOption, "no option"),
        ("[FEN \"4-4-S\"]", Fault::BadPosition, "6 pits"),
        ("[StartRound \"2\"]", Fault::BadPosition, "needs a FEN"),
        (
            &format!("{LAST_SEED}[First \"North\"]"),
            Fault::BadPosition,
            "other side",
        ),
        ("1. A {good a 2. B", Fault::BadWord, "never closed"),
        (
            &format!("1. A a\n{KALAH}1. B"),
            Fault::AfterTheEnd,
            "one game",
        ),
        (
            "[Termination \"time\"] A",
            Fault::WrongResult,
            "needs a Result",
        ),
        ("[Termination \"draw\"] A 1-0", Fault::WrongResult, "a draw"),
        ("[Termination \"count\"] F 1-0", Fault::WrongResult, "21-27"),
        (
            "[Termination \"time\"][Result \"0-1\"] 1-0",
            Fault::WrongResult,
            "north wins",
        ),
        (
            &format!("{LAST_SEED} F 0-1"),
            Fault::WrongResult,
            "south wins",
        ),
        (
            &format!("{LAST_SEED}[Termination \"resign\"] F 1-0"),
            Fault::WrongResult,
            "its end",
        ),
    ];
    for (rest, fault, why) in cases {
        let error = refusal(&format!("{KALAH}{rest}"));
        assert_eq!(error.fault, fault, "{rest}");
        assert!(error.to_string().contains(why), "{error}");
    }
}

#[test]
fn the_game_is_never_guessed_and_nothing_above_it_is_lost() {
    assert_eq!(refusal("\u{feff} \r\n").fault, Fault::Empty);
    assert_eq!(refusal("Kalah or Oware\n1. A a").fault, Fault::UnknownGame);
    assert_eq!(refusal("1. A a").fault, Fault::UnknownGame);
    assert_eq!(refusal("1. D e 2. B f 22-26").fault, Fault::UnknownGame);
    assert_eq!(refusal("[Variant \"Chess\"]").fault, Fault::UnknownGame);
    assert_eq!(refusal(&format!("1. A a\n{KALAH}")).fault, Fault::BadWord);
    assert_eq!(
        refusal(&format!("Seeds \"5\"]\n{KALAH}")).fault,
        Fault::BadTag
    );
}

#[test]
fn a_line_with_a_slip_is_no_signature() {
    for moves in ["1. A a\n2. B x", "A a\nB x\nC c"] {
        assert_eq!(refusal(&format!("{KALAH}{moves}")).text, "x");
    }
}

#[test]
fn the_moves_are_bounded() {
    let error = refusal(&format!("{KALAH}{}", "A ".repeat(Record::MAX_MOVES + 1)));
    assert_eq!(
        (error.fault, error.move_number),
        (Fault::TooLong, Some(50_001))
    );
}

#[test]
fn half_a_megabyte_of_tags_or_of_names_among_the_moves_is_read() {
    let tags = format!("{KALAH}{}1. C", "[x1 a]".repeat(87_000));
    assert_eq!(crate::record_in(tags.as_bytes()).unwrap().moves.len(), 1);

    let lines = (1..30_000).map(|number| format!("{number}. A {{x}}\n\nAb\n"));
    let names = format!("{KALAH}{}", lines.collect::<Vec<_>>().concat());
    assert_eq!(refusal(&names).fault, Fault::TooLong);
}
