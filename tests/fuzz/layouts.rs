#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| petri::fuzzing::layouts(bytes));
