//! The wire format: postcard values in binary WebSocket messages.

use crate::limits::{MAX_INPUTS_PER_REPORT, MAX_MESSAGE_BYTES};
use crate::{BoardReplica, Level, Millis, PlayerId, Reason, Roster, Rules};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
use windfall_core::{Action, Button, EndReason, Engine, Input, Named, Time};

/// Increment this when a message changes.
const REVISION: u32 = 4;

/// Both ends must have the same version. It mixes `REVISION` with the checksums of two short
/// games, so that most changes to the rules or to the snapshot format change it automatically.
pub static VERSION: LazyLock<u32> = LazyLock::new(|| {
    [Rules::Classic, Rules::Modern].into_iter().fold(REVISION, |version, rules| {
        let mut replica = BoardReplica::new(rules.create_engine(0, 1));
        replica.apply(Action::Garbage(2), 0);
        for (time, &button) in (0..).step_by(300).zip(Button::ALL) {
            replica.apply(Action::Press(button), time);
        }
        version.rotate_left(8) ^ replica.checksum()
    })
});

/// A random secret that the client generates. A `Hello` with the same key gets the same seat.
pub type SeatKey = [u8; 16];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// The first message. In every version it is the first variant, and `version` its first field.
    Hello {
        version: u32,
        key: SeatKey,
        name: String,
        may_create: bool,
    },
    Report(Report),
    Command(Command),
    /// Whether the page is hidden. A new connection starts as visible.
    Hidden(bool),
    /// Requests a `Clock`.
    Ping,
    /// Requests a `Correction`. It repeats the latest inputs, which the server may have missed.
    Resync(InputBatch),
}

/// Consecutive inputs from a player's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputBatch {
    /// [`RoundSnapshot::number`].
    pub round: u8,
    /// The epoch of the last [`Correction`] received, or 0.
    pub epoch: u8,
    /// The index of `inputs[0]` in the round's log.
    pub first_index: u32,
    pub inputs: Vec<Input>,
}

/// The inputs since the previous report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub batch: InputBatch,
    /// The board's clock.
    pub time: Time,
    /// [`BoardReplica::checksum`] at `time`. `None` if more inputs follow in the next report.
    pub checksum: Option<u32>,
}

/// Only the host may send a command other than `Rename` and `Leave`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Rename(String),
    Leave,
    /// Starts a round, replacing a running one.
    Start,
    Rules(Rules),
    Handicap {
        player: PlayerId,
        rows: u8,
    },
    Remove(PlayerId),
    AddBot(Level),
}

/// One WebSocket message contains one or more of these, concatenated.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ServerMessage {
    Welcome {
        player: PlayerId,
        seat: SeatStatus,
    },
    /// The server's time. It also shows that the client's messages are arriving.
    Clock(Millis),
    Roster(Roster),
    Round(RoundSnapshot),
    /// The inputs that the server applied to an opponent's board, and that board's clock.
    Moves {
        player: PlayerId,
        inputs: Vec<Input>,
        time: Time,
        end_reason: Option<EndReason>,
    },
    /// Replaces an opponent's board after a rollback.
    Board(PlayerId, Box<Engine>),
    Penalty(Garbage),
    /// The server ignores this player's reports until it receives a `Resync`.
    Suspended,
    Correction(Box<Correction>),
    /// A command was rejected, with this [`Reason::close_code`].
    Refused(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatStatus {
    /// The key had no seat, or gave it up with `Leave`.
    New,
    /// The key's seat was still reserved.
    Resumed,
    /// The key's seat had timed out. The new one has the same id and wins.
    Expired,
}

/// Sent when a round is created or gains a player, and to each new connection.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoundSnapshot {
    pub number: u8,
    pub rules: Rules,
    /// Determines the pieces, and identifies the round.
    pub seed: u64,
    /// The end of the countdown, on the server's clock.
    pub start_time: Millis,
    pub has_started: bool,
    pub boards: Vec<BoardSnapshot>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BoardSnapshot {
    pub player: PlayerId,
    pub handicap: u8,
    pub engine: Engine,
}

/// Garbage that the receiver must apply and report, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Garbage {
    pub rows: u8,
    pub sender: PlayerId,
}

/// The server's copy of the player's own board, including all garbage sent so far. It answers a
/// `Resync`, and is also sent when the board's game ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Correction {
    pub server_time: Millis,
    pub epoch: u8,
    pub replica: BoardReplica,
    /// The end of the server's input log: the inputs since the last checksum that matched.
    pub log_tail: Vec<Input>,
    /// The length of the prefix of the client's log that the server accepted.
    pub accepted_count: u32,
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::with_capacity(256)).expect("postcard can encode every message")
}

impl ClientMessage {
    pub fn decode(bytes: &[u8]) -> Result<Self, Reason> {
        if bytes.len() > MAX_MESSAGE_BYTES {
            return Err(Reason::MESSAGE_TOO_LARGE);
        }
        if let Ok(((0, version), _)) = postcard::take_from_bytes::<(u8, u32)>(bytes)
            && version != *VERSION
        {
            return Err(Reason::VersionMismatch);
        }
        match postcard::take_from_bytes(bytes) {
            Ok((Self::Report(report), _)) if report.batch.inputs.len() > MAX_INPUTS_PER_REPORT => {
                Err(Reason::MESSAGE_TOO_LARGE)
            }
            Ok((message, [])) => Ok(message),
            _ => Err(Reason::MalformedMessage),
        }
    }
}

impl ServerMessage {
    /// Decodes the first message in `bytes`, and advances `bytes` past it.
    pub fn decode_next(bytes: &mut &[u8]) -> Result<Self, Reason> {
        let (message, rest) =
            postcard::take_from_bytes(bytes).map_err(|_| Reason::VersionMismatch)?;
        *bytes = rest;
        Ok(message)
    }
}
