use siembra_core::{Action, Fault, GAMES, Outcome, Pit, Reason, Record, Side};

const GAME: &str = r#"[Variant "Kalah"]
[South "José"]
[North "O’Neil"]
[Result "0-1"]
[Termination "resign"]
[Seeds "4"]
[EmptyCapture "true"]
[Pie "true"]
[Start "even"]
[First "South"]

1. C F swap 2. B A b 0-1
"#;

fn read(bytes: impl AsRef<[u8]>) -> Record {
    let bytes = bytes.as_ref();
    crate::record_in(bytes).unwrap_or_else(|e| panic!("{e}\n{}", String::from_utf8_lossy(bytes)))
}

fn sow(side: Side, pit: i64) -> (Side, Action) {
    (side, Action::Sow(Pit::try_from(pit).unwrap()))
}

#[test]
fn a_record_is_tags_then_numbered_letters() {
    let record = read(GAME);
    let opening = [
        sow(Side::South, 2),
        sow(Side::South, 5),
        (Side::North, Action::Swap),
    ];
    assert_eq!(record.moves[..3], opening);
    assert_eq!(record.names.north.as_deref(), Some("O’Neil"));
    assert_eq!(record.to_string(), GAME);
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn a_byte_order_mark_says_how_to_read_the_bytes() {
    let marked = format!("\u{feff}{GAME}");
    let (little, big) = (
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    );
    for file in [marked.into(), little, big] {
        assert_eq!(Record::read(&file), Ok((read(GAME), vec![])));
    }
}

#[test]
fn other_bytes_are_told_the_cure_and_open_if_the_moves_can_be_read() {
    // "Асан" and the mark of a tuzdyk, in Windows-1251.
    let file = b"[Variant \"Toguz\"][White \"\xc0\xf1\xe0\xed\"]\n1. 76 98\xf5\xa02. 66";
    let (record, doubts) = Record::read(file).unwrap();
    assert_eq!(
        (record.moves.len(), doubts[0].fault, doubts.len()),
        (3, Fault::Encoding, 1)
    );
    assert!(doubts[0].to_string().ends_with("save it as UTF-8"));

    for text in [GAME, "Kalah\n3 6", "[Variant Toguz] 76 98"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                crate::record_in(&utf16(text, order)),
                Err(doubts[0].clone())
            );
        }
    }
}

#[test]
fn an_unfinished_game_keeps_the_result_that_it_states() {
    for game in GAMES {
        for (result, winner) in [
            ("1-0", Some(Side::South)),
            ("0-1", Some(Side::North)),
            ("1/2-1/2", None),
            ("0,5:0,5", None),
        ] {
            let text = format!("[Variant {}][Result \"{result}\"] 1. 1", game.name);
            let (record, doubts) = Record::read(text.as_bytes()).unwrap();
            let reason = Reason::Stated;
            assert_eq!(
                (record.outcome, doubts),
                (Some(Outcome { winner, reason }), vec![])
            );
            assert_eq!(read(record.to_string()), record);
        }
    }
}

#[test]
fn a_ruling_overrules_the_moves() {
    let start = r#"[Variant "Kalah"][FEN "0-0-0-0-0-1-2-0-0-0-0-0-24-21-S"]"#;
    for (ending, winner, reason) in [
        (
            "[Termination ruling] F 0-1",
            Some(Side::North),
            Reason::Ruling,
        ),
        ("[Termination forfeit] F 0-0", None, Reason::Forfeit),
        ("[Termination unplayed] 0-0", None, Reason::Unplayed),
    ] {
        let record = read(format!("{start}{ending}"));
        assert_eq!(record.outcome, Some(Outcome { winner, reason }));
        assert_eq!(read(record.to_string()), record);
    }
}

#[test]
fn a_game_called_sungka_is_played_as_sungka() {
    for (head, style) in [
        ("[Variant Sungka]", "sungka"),
        ("Congkak (Sungka), at home\n", "sungka"),
        ("[Variant Sungka][Style congkak]", "congkak"),
        ("[Variant Congkak][Event \"Sungka night\"]", "congkak"),
    ] {
        let rules = read(format!("{head}1. A")).start.rules();
        assert_eq!(serde_json::json!(rules.options())["style"], style, "{head}");
    }
}

#[test]
fn a_record_as_people_type_it_gives_the_same_game() {
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \n\n\t"),
        ("\n", "\n> "),
        ("\n", " "),
        (" ", "\u{a0}"),
        ("\"", "”"),
        (" \"", " „"),
        ("\"", "'"),
        ("\"", ""),
        ("-", "–"),
        (
            "[Variant",
            "A game [from Sunday], with my \"aunt\":\n[Variant",
        ),
        (
            "[Variant \"Kalah\"]",
            "[Event \"Club\"][Round \"2\"][ VARIANT: \"kalah\" ]",
        ),
        ("EmptyCapture \"true\"", "empty_capture \"Yes\""),
        ("[Seeds \"4\"]", ""),
        ("[First \"South\"]", ""),
        ("1. C F swap 2. B", "C F SWAP B"),
        ("1. C F swap 2. B", "1.C,F 1... swap 2 B"),
        ("1. C F swap 2. B", "1) C+1 F!? $2 swap; a fair trade\n2) B"),
        ("swap", "{or\n(b} (b {:)} (c)) swap"),
        ("b 0-1", "b"),
    ];
    for (from, to) in changes {
        assert_eq!(read(GAME.replace(from, to)), read(GAME), "{to:?}");
    }
}

#[test]
fn without_a_first_tag_the_letters_say_who_opens() {
    let opener = |moves| read(format!("[Variant \"Kalah\"] {moves}")).moves[0].0;
    assert_eq!(opener("c f B"), Side::North);
    assert_eq!(opener("c f"), Side::North);
    assert_eq!(opener("c f b"), Side::South, "the case is lost");
}

#[test]
fn a_result_may_be_the_two_stores_or_be_left_to_the_moves() {
    let start = r#"[Variant "Kalah"][FEN "0-0-0-0-0-1-2-0-0-0-0-0-24-21-S"]"#;
    let (winner, reason) = (Some(Side::South), Reason::Seeds);
    for result in ["25-23", "1-0", "*", ""] {
        assert_eq!(
            read(format!("{start} F {result}")).outcome,
            Some(Outcome { winner, reason })
        );
    }
}

#[test]
fn a_claim_is_a_word_and_a_letter() {
    let record = read(
        r#"[Variant "Pallankuzhi"][Claim "manual"]
        [FEN "0-1-0-0-0-0-1-3-0-0-0-1-0-0-0-0-S"] 1. G claim a"#,
    );
    assert_eq!(
        record.moves[1],
        (Side::North, Action::Claim(Pit::try_from(0).unwrap()))
    );
    assert!(record.to_string().ends_with("\n1. G claim a *\n"));
}

#[test]
fn writing_never_runs_the_rules_and_wraps_its_lines() {
    let mut record = read(GAME);
    record.moves = [sow(Side::South, 6), sow(Side::North, 6)].repeat(100);
    let text = record.to_string();
    assert_eq!(text.matches('G').count(), 100);
    assert_eq!(text.lines().map(str::len).max(), Some(72));
}
