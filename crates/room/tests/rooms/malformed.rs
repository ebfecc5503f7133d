//! Nothing that one connection sends can panic the room or affect another player.

use crate::scripted_player::ScriptedPlayer;
use crate::simulation::Simulation;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use windfall_core::{Action, Button, Handling, Input, Named};
use windfall_room::protocol::{ClientMessage, InputBatch, Report, ServerMessage, encode};
use windfall_room::{Command, Level, Rules};

fn any_number() -> impl Strategy<Value = u32> {
    prop_oneof![0..4u32, 0..10_000u32, any::<u32>(), Just(u32::MAX)]
}

fn any_action() -> impl Strategy<Value = Action> {
    let button = || select(Button::ALL);
    let setting = || prop_oneof![0..3u16, any::<u16>()];
    let handling = (setting(), setting(), setting()).prop_map(|(das, arr, soft_drop)| {
        Action::SetHandling(Handling { das, arr, soft_drop, ..Handling::default() })
    });
    prop_oneof![
        20 => button().prop_map(Action::Press),
        10 => button().prop_map(Action::Release),
        10 => button().prop_map(Action::Tap),
        5 => any::<u8>().prop_map(Action::Steer),
        5 => handling,
        1 => any::<u8>().prop_map(Action::Garbage),
    ]
}

fn any_well_formed_message() -> impl Strategy<Value = Vec<u8>> {
    let batch = || {
        let input = (any_number(), any_action()).prop_map(|(time, action)| Input { time, action });
        (0..3u8, prop_oneof![Just(0), any_number()], vec(input, 0..12)).prop_map(
            |(epoch, first_index, inputs)| InputBatch { round: 1, epoch, first_index, inputs },
        )
    };
    let report =
        (batch(), any_number(), any::<Option<u32>>()).prop_map(|(batch, time, checksum)| {
            ClientMessage::Report(Report { batch, time, checksum })
        });
    let command = prop_oneof![
        Just(Command::Start),
        Just(Command::AddBot(Level::Storm)),
        Just(Command::Rules(Rules::Modern)),
        any_number().prop_map(Command::Remove),
        (any_number(), any::<u8>()).prop_map(|(player, rows)| Command::Handicap { player, rows }),
        vec(any::<char>(), 0..20).prop_map(|name| Command::Rename(name.into_iter().collect())),
    ];
    prop_oneof![3 => report, 2 => batch().prop_map(ClientMessage::Resync), 1 => command.prop_map(ClientMessage::Command)]
        .prop_map(|message| encode(&message))
}

fn any_message() -> impl Strategy<Value = Vec<u8>> {
    let corrupted = (any_well_formed_message(), any::<Index>(), any::<Option<u8>>()).prop_map(
        |(mut bytes, at, to)| {
            let at = at.index(bytes.len());
            match to {
                Some(byte) => bytes[at] = byte,
                None => bytes.truncate(at),
            }
            bytes
        },
    );
    prop_oneof![4 => any_well_formed_message(), 2 => corrupted, 1 => vec(any::<u8>(), 0..1200)]
}

fn build_config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(build_config(3000))]

    #[test]
    fn decoders_never_panic(bytes in any_message()) {
        if let Ok(message) = ClientMessage::decode(&bytes) {
            prop_assert_eq!(ClientMessage::decode(&encode(&message)), Ok(message));
        }
        _ = ServerMessage::decode_next(&mut &bytes[..]);
    }
}

proptest! {
    #![proptest_config(build_config(200))]

    #[test]
    fn arbitrary_messages_from_one_player_do_not_affect_the_others(
        messages in vec((any_message(), 0..200u64, any::<bool>()), 1..30),
    ) {
        let play = |sends_messages: bool| {
            let mut sim = Simulation::new_round(Rules::Classic, 3);
            sim.players[0].script = Some(ScriptedPlayer::new(400, 0));
            sim.players[2].is_frozen = true;
            for (connection, (bytes, wait, is_from_new_connection)) in (1000..).zip(&messages) {
                sim.run_for(*wait);
                if sends_messages && *is_from_new_connection {
                    sim.room.receive(sim.now, connection, bytes);
                } else if sends_messages {
                    sim.players[2].is_frozen = false;
                    sim.connect(2);
                    sim.players[2].is_frozen = true;
                    sim.send_raw(2, bytes);
                }
            }
            sim.run_for(1000);
            sim
        };
        let (baseline, actual) = (play(false), play(true));
        let roster = actual.room.roster();
        prop_assert_eq!((roster.host, roster.rules, roster.playing), (1, Rules::Classic, true));
        prop_assert_eq!(&roster.members[..2], &baseline.room.roster().members[..2]);
        for index in 0..2 {
            let player = &actual.players[index];
            prop_assert_eq!((player.close_reason, player.client.correction_count()), (None, 0));
            prop_assert_eq!(actual.server_engine(index).state().board, baseline.server_engine(index).state().board);
            for opponent in player.client.opponents() {
                prop_assert!(crate::simulation::are_engines_equal(&opponent.engine, actual.room.engine(opponent.id).unwrap()));
            }
        }
    }
}
