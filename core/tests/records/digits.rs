//! Toguz kumalak's notation.

use siembra_core::Record;

const TUZDYK: &str = "[Variant \"Toguz\"] [FEN \"0-0-0-0-0-0-0-0-4-1-0-2-0-0-0-0-0-1-0-0-S\"]\n";

fn moves_of(text: &str) -> String {
    let (record, doubts) = Record::read(text.as_bytes()).unwrap();
    assert_eq!(doubts, [], "{text}");
    record.to_string().lines().last().unwrap().to_owned()
}

#[test]
fn a_move_is_its_first_and_last_pit_however_it_was_typed() {
    for text in [
        "[Variant \"Toguz\"]\n1. 76 98 2. 89",
        "Togyzkumalak, club final\r\n\r\n1.76(10) 98(10)\r\n2.89\r\n",
        "Тоғызқұмалақ\n76, 98, 89",
        "toguz korgool: 1) 7-6 9-8 2) 8-9",
        "[variant toguz] 7 9 8",
    ] {
        assert_eq!(moves_of(text), "1. 76 98 2. 89 *", "{text}");
    }
}

#[test]
fn a_tuzdyk_is_marked() {
    for written in ["93X", "93x", "93х", "93"] {
        assert_eq!(moves_of(&format!("{TUZDYK}1. {written} 12")), "1. 93X 12 *");
    }
}

#[test]
fn a_wrong_move_is_refused_by_its_cause() {
    for (moves, cause) in [
        ("1. 94", "the last seed of south's move falls in pit 3"),
        ("1. 93X 34", "that pit is a tuzdyk"),
        ("1 93X", "as in 76, and a dot after its number"),
    ] {
        let error = Record::parse(format!("{TUZDYK}{moves}").as_bytes()).unwrap_err();
        assert!(error.to_string().ends_with(cause), "{error}");
    }
}

#[test]
fn moves_with_no_game_ask_for_its_name() {
    let error = Record::parse(b"1. 76 98").unwrap_err();
    assert_eq!(error.fault, siembra_core::Fault::UnknownGame);
}
