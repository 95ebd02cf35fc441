use siembra_core::{Action, Outcome, Pit, Reason, Record, Side};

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
    Record::parse(bytes).unwrap_or_else(|e| panic!("{e}\n{}", String::from_utf8_lossy(bytes)))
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

#[test]
fn any_usual_encoding_gives_the_same_game() {
    let marked = format!("\u{feff}{GAME}");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let windows_1252 = |c| u8::try_from(c).unwrap_or(0x92);
    let files: [Vec<u8>; 6] = [
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(GAME, u16::to_le_bytes),
        utf16(GAME, u16::to_be_bytes),
        GAME.chars().map(windows_1252).collect(),
    ];
    for file in files {
        assert_eq!(read(file), read(GAME));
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
