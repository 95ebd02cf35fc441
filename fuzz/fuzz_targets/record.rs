//! Whatever parses as a record is written as text that reads back as the same record.

#![no_main]

use siembra_core::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((record, _)) = Record::read(bytes) {
        let again = Record::read(record.to_string().as_bytes());
        assert_eq!(again.map(|(again, _)| again), Ok(record));
    }
});
