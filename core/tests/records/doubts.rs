//! Records as people write them: each is read rightly, and any doubt about it is told.

use siembra_core::{Fault, Reason, Record, Side};

const O: &str = "[Variant \"Oware\"]\n";
const K: &str = "[Variant \"Kalah\"]\n";

/// The game and its moves as letters, and the kinds of doubt.
fn read(text: &str) -> (String, Vec<Fault>) {
    let (record, doubts) =
        Record::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
    let letter = |&(side, action): &(Side, siembra_core::Action)| {
        let letters = if side == Side::South {
            "ABCDEFG"
        } else {
            "abcdefg"
        };
        letters.as_bytes()[action.pit().unwrap().index()] as char
    };
    let moves: String = record.moves.iter().map(letter).collect();
    let mut faults: Vec<_> = doubts.iter().map(|doubt| doubt.fault).collect();
    faults.dedup();
    (
        format!("{} {moves}", record.start.rules().game().name),
        faults,
    )
}

#[test]
fn these_open_with_no_doubt() {
    for (head, moves, game) in [
        (K, "3 6 2 1", "kalah CFba"),
        (K, "1. 3 6 2 1 2. 1", "kalah CFbaA"),
        (K, "1. 3-6 2", "kalah CFb"),
        (K, "1. CF b", "kalah CFb"),
        (K, "1. Cf ba", "kalah CFba"),
        ("[Variant Pallanguzhi]", "1. Ga", "pallankuzhi Ga"),
        (O, "1. F-f 2. B–e", "oware FfBe"),
        (O, "F f b e", "oware FfBe"),
        (O, "1. F f ; a bad idea\n2. B", "oware FfB"),
        (O, "1. F f 2. B\n\ne 3. A", "oware FfBeA"),
        ("Sunday's AWALÉ, 21.12.2026\n", "1. F f", "oware Ff"),
        ("Awe\u{301}le\u{301}: ", "F f", "oware Ff"),
        ("Kalaha ", "1. C F", "kalah CF"),
        ("பல்லாங்குழி\n", "1. G a", "pallankuzhi Ga"),
        ("[Event \"Vaamana guntalu night\"]", "1. G", "pallankuzhi G"),
    ] {
        assert_eq!(
            read(&format!("{head}{moves}")),
            (game.into(), vec![]),
            "{moves}"
        );
    }
}

#[test]
fn these_open_with_a_doubt() {
    for (head, moves, game, doubt) in [
        (O, "1. Ff; 2. Be", "oware FfBe", Fault::ReadAsMoves),
        (O, "Ff; Be", "oware FfBe", Fault::ReadAsMoves),
        (O, "#1 F f\n#2 B e", "oware FfBe", Fault::ReadAsMoves),
        (K, "3. 6. 2.", "kalah CFb", Fault::ReadAsMoves),
        (
            O,
            "1. F f ; or 2. B e, perhaps",
            "oware Ff",
            Fault::PassedOver,
        ),
        (O, "1. F f 3. B c", "oware FfBc", Fault::Numbering),
        (O, "1... f", "oware f", Fault::Numbering),
        (O, "7. F f", "oware Ff", Fault::Numbering),
        (K, "[Stones \"6\"] 1. C", "kalah C", Fault::UnknownTag),
        (
            O,
            "1. F f\n-- \nA. Player\n+1 555 0100",
            "oware Ff",
            Fault::PassedOver,
        ),
        (O, "1. F f\n\nEd", "oware Ff", Fault::PassedOver),
        (O, "F f *\nA big hug", "oware Ff", Fault::PassedOver),
        (O, "1. F f 25-23", "oware Ff", Fault::WrongResult),
        (O, "1. F f\n\n- Ed", "oware Ff", Fault::PassedOver),
    ] {
        assert_eq!(
            read(&format!("{head}{moves}")),
            (game.into(), vec![doubt]),
            "{moves}"
        );
    }
}

#[test]
fn play_that_goes_on_after_the_end_is_left_out() {
    let text = format!("{O}[FEN \"3-0-0-0-0-1-1-0-0-4-0-0-23-16-S\"] 1. F+2 d 2. A");
    let (record, doubts) = Record::read(text.as_bytes()).unwrap();
    assert_eq!(
        (record.moves.len(), record.outcome.unwrap().reason),
        (1, Reason::Seeds)
    );
    assert_eq!(
        (doubts[0].fault, doubts[0].text.as_str()),
        (Fault::AfterTheEnd, "d")
    );
}

#[test]
fn a_size_in_the_title_and_numbers_without_dots_are_doubted() {
    for (text, doubt) in [
        ("Kalah, 6 seeds\n1. C F", Fault::PassedOver),
        ("Kalah(6,6)\n1. A b", Fault::PassedOver),
        ("Seeds: 6\n[Variant Kalah]\n1. C F", Fault::PassedOver),
        ("[Variant Oware]\n1 6 6\n2 3 5", Fault::ReadAsMoves),
    ] {
        assert_eq!(read(text).1, [doubt], "{text}");
    }
}
