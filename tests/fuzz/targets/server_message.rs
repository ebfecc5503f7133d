//! Decodes server messages, and checks that each survives encoding it again.
//!
//! It does not play the boards in them: a client trusts the snapshots of its server.
#![no_main]

use libfuzzer_sys::fuzz_target;
use windfall_room::protocol::{ServerMessage, encode};

fuzz_target!(|data: &[u8]| {
    let mut data = data;
    while let Ok(message) = ServerMessage::decode_next(&mut data) {
        let bytes = encode(&message);
        assert_eq!(encode(&ServerMessage::decode_next(&mut &bytes[..]).unwrap()), bytes);
    }
});
