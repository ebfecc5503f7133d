//! Sends arbitrary messages to an in-memory room from two joined players, the host among them.
#![no_main]

use libfuzzer_sys::fuzz_target;
use windfall_room::protocol::{ClientMessage, ServerMessage, VERSION, encode};
use windfall_room::{Command, Output, Room};

// The data is a sequence of: a control byte, a length byte and a message of that length.
fuzz_target!(|data: &[u8]| {
    let (mut room, mut now, mut data) = (Room::new(7), 0, data);
    let encode_hello = |player: u8| {
        let (key, name) = ([player; 16], player.to_string());
        encode(&ClientMessage::Hello { version: *VERSION, key, name, may_create: true })
    };
    let mut connections = [0, 1];
    room.receive(now, connections[0], &encode_hello(0));
    room.receive(now, connections[1], &encode_hello(1));
    room.receive(now, connections[0], &encode(&ClientMessage::Command(Command::Start)));

    while let [control, length, rest @ ..] = data {
        let (player, should_reconnect, delay) = (control & 1, control & 2 != 0, control >> 2);
        let connection = &mut connections[usize::from(player)];
        now += u64::from(delay).pow(2);
        room.advance(now);
        if should_reconnect {
            room.disconnect(now, *connection);
            *connection += 2;
            room.receive(now, *connection, &encode_hello(player));
        }
        let message;
        (message, data) = rest.split_at(rest.len().min((*length).into()));
        room.receive(now, *connection, message);
        for (_, output) in room.take_outputs() {
            let Output::Send(bytes) = output else { continue };
            let mut bytes = &bytes[..];
            while !bytes.is_empty() {
                ServerMessage::decode_next(&mut bytes).unwrap();
            }
        }
    }
});
