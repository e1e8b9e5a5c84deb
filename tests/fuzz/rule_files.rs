#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| petri::fuzzing::rule_files(bytes));
