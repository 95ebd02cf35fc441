//! Toguz kumalak's notation.

use siembra_core::{Fault, Record, Side};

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
        let error = crate::record_in(format!("{TUZDYK}{moves}").as_bytes()).unwrap_err();
        assert!(error.to_string().ends_with(cause), "{error}");
    }
}

#[test]
fn two_numbers_with_a_dash_are_a_score_only_after_the_moves() {
    for moves in [
        "1. 76-98",
        "[Variant Toguz] 76-98",
        "1. 76 - 98",
        "1. 76(10)–98(10)",
    ] {
        assert_eq!(
            moves_of(&format!("Toguz\n{moves}")),
            "1. 76 98 *",
            "{moves}"
        );
    }
    assert_eq!(moves_of("Toguz\n76-98 66-87"), "1. 76 98 2. 66 87 *");
    let scored = crate::record_in(b"Toguz\n1. 76-98 2. 66-87 82-43").unwrap();
    assert_eq!(
        (scored.moves.len(), scored.outcome.unwrap().winner),
        (4, Some(Side::South))
    );
}

#[test]
fn a_mark_may_stand_apart_and_a_slip_is_no_signature() {
    let opening = "Toguz\n1. 76 98\n2. 66 87\n3. 12 76\n4. 25 78\n";
    assert!(moves_of(&format!("{opening}5. 48 36 X")).ends_with("5. 48 36X *"));
    let error = crate::record_in(format!("{opening}5. 48 36 Z").as_bytes()).unwrap_err();
    assert_eq!((error.move_number, error.text.as_str()), (Some(5), "Z"));
    assert!(error.to_string().contains("first and last pit"), "{error}");
}

#[test]
fn the_moves_or_the_site_can_say_which_game_it_is() {
    let game = |text: &str| match crate::record_in(text.as_bytes()) {
        Ok(record) => Ok(record.start.rules().game().name),
        Err(error) => Err(error.fault),
    };
    assert_eq!(game("1. 76 98"), Ok("toguz"));
    assert_eq!(game("1. 15"), Ok("bestemshe"));
    assert_eq!(game("1. 76 98 2. 77"), Err(Fault::IllegalMove));
    assert_eq!(
        game("1. 32"),
        Err(Fault::UnknownGame),
        "it is a move in both"
    );
    assert_eq!(game("[Site \"PlayOK\"] 1. 32"), Ok("toguz"));
    assert_eq!(game("[Site \"PlayOK\"] 1. C"), Err(Fault::UnknownGame));
    assert_eq!(
        game("[Site \"PlayOK\"][Event \"Oware and more\"] 1. 76"),
        Ok("toguz")
    );
    assert_eq!(game("1. 76 98 2. hello"), Err(Fault::BadWord));
    assert_eq!(game("76-98 66-87 82-80"), Ok("toguz"));
    assert_eq!(game("7 9 8"), Err(Fault::UnknownGame));
}

#[test]
fn white_is_south_and_ratings_are_no_cause_for_doubt() {
    let text =
        "[Site \"PlayOK\"][White \"Асан\"][Black \"Bo\"][WhiteElo \"1200\"] 1. 76(10) 0-1 {zero}";
    let (record, doubts) = Record::read(text.as_bytes()).unwrap();
    let names = [record.names.south.unwrap(), record.names.north.unwrap()];
    assert_eq!((names, doubts), (["Асан", "Bo"].map(String::from), vec![]));
}

#[test]
fn a_position_may_be_written_as_playstrategy_writes_it() {
    let ours =
        "[Variant Toguz][FEN 1-2-0-0-0-4-5-6-7-3-0-0-0-0-8-9-10-11-50-46-N][Tuzdyks 2-5] 1... 13";
    let fen = "11S,10S,9S,8S,3,t,3S/1S,2S,2,t,4S,5S,6S,7S 50 46 N 12";
    for text in [
        format!("[Variant Togyzkumalak][FEN \"{fen}\"] 12... 13"),
        format!("{fen}\n13 *"),
    ] {
        assert_eq!(
            Record::read(text.as_bytes()),
            Ok((crate::record_in(ours.as_bytes()).unwrap(), vec![]))
        );
    }
}
