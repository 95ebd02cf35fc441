//! Whatever sockets send, a room keeps all its seeds and equals what its stored log reads as.

#![no_main]

libfuzzer_sys::fuzz_target!(|script: &[u8]| siembra::fuzzing::play(script));
