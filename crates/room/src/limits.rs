//! The limits and timeouts that the client and the server share. Durations are in milliseconds.

use crate::Millis;
use windfall_core::Time;

pub const MAX_PLAYERS: usize = 16;
pub const MAX_BOTS: usize = 3;
/// In grapheme clusters.
pub const MAX_NAME_LENGTH: usize = 16;
/// In UTF-8. A grapheme cluster has no size limit of its own.
pub const MAX_NAME_BYTES: usize = 256;
/// In grapheme clusters.
pub const MAX_CODE_LENGTH: usize = 32;
/// In UTF-8.
pub const MAX_CODE_BYTES: usize = 384;
pub const MAX_HANDICAP_ROWS: usize = 12;
/// How many former members a room remembers, with their wins or their ban.
pub const MAX_FORMER_MEMBERS: usize = 256;

/// The largest message that a client may send.
pub const MAX_MESSAGE_BYTES: usize = 1024;
pub const MAX_INPUTS_PER_REPORT: usize = 48;

/// The rate limit. A message costs 1 token, and 1 more for every [`INPUTS_PER_TOKEN`] inputs.
pub const RATE_LIMIT_TOKENS_PER_SECOND: u64 = 120;
pub const RATE_LIMIT_BURST_TOKENS: u64 = 600;
pub const INPUTS_PER_TOKEN: usize = 8;
/// The base cost of a `Hello`, a `Command` or a `Resync`.
pub const COMMAND_TOKENS: u64 = 10;

pub const COUNTDOWN: Millis = 3000;

/// A client pings once it has received no `Clock` for this long.
pub const PING_INTERVAL: Millis = 500;
/// A client's connection is stalled once a ping is unanswered for this long.
pub const PING_TIMEOUT: Millis = 1100;
/// A player is shown as away once the server has received nothing from them for this long.
pub const AWAY_TIMEOUT: Millis = 1800;
/// How long a disconnected player's seat is reserved.
pub const SEAT_TIMEOUT: Millis = 30_000;
/// The same for a hidden page, which phones disconnect. After [`SEAT_TIMEOUT`] its player is out
/// of the round, and is not host until they return.
pub const HIDDEN_SEAT_TIMEOUT: Millis = 600_000;

/// How long a client has to report garbage before the server inserts it.
pub const GARBAGE_TIMEOUT: Time = 1000;
/// How far a board's clock may be behind the server's.
pub const MAX_LAG: Time = 2000;
/// How far a board's clock may be ahead of the server's.
pub const MAX_LEAD: Time = 50;
/// How far past a board's last report the inputs of a `Resync` may be. It covers the time until
/// the client detects a stall.
pub const RESYNC_WINDOW: Time = 3000;
