use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
};
use siembra_core::{Outcome, Reason, Record, Side, Sides};

use crate::strategies::{play_out, position, seeded};

fn name() -> impl Strategy<Value = Option<String>> {
    option::of(prop_oneof![
        r#"["'\\\[\]“”’{};?u0 \n\r\u{a0}\u{85}\u{feff}]{1,8}"#,
        "(?s).{1,30}",
        "[அ-ஹ]{1,30}",
    ])
}

fn record() -> impl Strategy<Value = Record> {
    let stops = [Reason::Resign, Reason::Time, Reason::Draw, Reason::Count];
    let stop = option::of((select(stops.to_vec()), select(&Side::BOTH[..])));
    let length = prop_oneof![0..6_usize, 0..200_usize];
    let parts = (position(), any::<u64>(), length, stop, name(), name());
    parts.prop_map(|(start, seed, length, stop, south, north)| {
        let mut record = Record::new(start.clone());
        let mut end = start.clone();
        for ply in play_out(start, seed).take(length) {
            record.moves.push((end.board().turn.unwrap(), ply.action));
            end = ply.played.position;
        }
        let ending = match stop {
            _ if end.board().turn.is_none() => Some((Reason::Seeds, end.board().leader())),
            Some((Reason::Draw, _)) => Some((Reason::Draw, None)),
            Some((Reason::Count, _)) => {
                Some((Reason::Count, end.count().position.board().leader()))
            }
            stop => stop.map(|(reason, side)| (reason, Some(side))),
        };
        record.outcome = ending.map(|(reason, winner)| Outcome { winner, reason });
        record.names = Sides { south, north };
        record
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_written_reads_back_the_same(record in record()) {
        prop_assert_eq!(Record::read(record.to_string().as_bytes()), Ok((record, Vec::new())));
    }

    #[test]
    fn a_record_in_one_case_is_the_same_game(mut record in record()) {
        record.names = Sides::default();
        let text = record.to_string();
        for text in [text.to_lowercase(), text.to_uppercase()] {
            prop_assert_eq!(&crate::record_in(text.as_bytes()), &Ok(record.clone()));
        }
    }

    #[test]
    fn any_bytes_are_refused_without_a_panic(bytes in vec(any::<u8>(), 0..200)) {
        prop_assert!(crate::record_in(&bytes).is_err());
    }

    #[test]
    fn a_damaged_record_is_refused_or_is_a_game_that_reads_back(
        record in record(),
        edits in vec((any::<Index>(), 0..4_usize, r#"["\\\[\]{}()“½…;.:+*\-0-9a-hA-H \n]{0,3}|."#), 1..4),
    ) {
        let mut bytes = record.to_string().into_bytes();
        for (at, cut, insert) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + cut), insert.bytes());
        }
        match crate::record_in(&bytes) {
            Ok(read) => prop_assert_eq!(crate::record_in(read.to_string().as_bytes()), Ok(read)),
            Err(error) => prop_assert!(error.text.chars().count() <= 60),
        }
    }
}
