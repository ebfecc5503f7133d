//! The errors of the protocol, and their WebSocket close codes.

use crate::limits::{
    MAX_BOTS, MAX_CODE_LENGTH, MAX_HANDICAP_ROWS, MAX_MESSAGE_BYTES, MAX_NAME_BYTES,
    MAX_NAME_LENGTH, MAX_PLAYERS,
};
use serde::Serialize;
use std::fmt;

/// A variant with a parameter also gets a constant in which the parameter has this build's value.
macro_rules! define_reasons {
    ($($code:literal $variant:ident $({ $field:ident: $value:expr } $constant:ident)? $text:literal,)+) => {
        /// Why a connection was closed or a command rejected. The page receives it as a code with
        /// parameters. Its `Display` text is for close frames, which other programs may show.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(tag = "code", rename_all = "camelCase")]
        pub enum Reason {
            $($variant $({ $field: usize })?,)+
        }

        impl Reason {
            $($(pub const $constant: Self = Self::$variant { $field: $value };)?)+
            pub const ALL: &[Self] = &[$(Self::$variant $({ $field: $value })?),+];

            /// The WebSocket close code, which is the same in every version.
            pub fn close_code(self) -> u16 {
                match self {
                    $(Self::$variant { .. } => $code,)+
                }
            }

            /// The variant's name, for logs.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($variant),)+
                }
            }
        }

        impl fmt::Display for Reason {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    $(Self::$variant $({ $field })? => write!(f, $text),)+
                }
            }
        }
    };
}

define_reasons! {
    4000 VersionMismatch "This page and the room server are different versions. Reload the page.",
    4001 MalformedMessage "The client sent a malformed message.",
    4002 MessageTooLarge { max: MAX_MESSAGE_BYTES } MESSAGE_TOO_LARGE
        "The client sent a message of more than {max} bytes, or with too many inputs.",
    4003 RateLimited "The client exceeded the rate limit.",
    4004 SlowConsumer "The client read too slowly, and its send queue overflowed.",
    4005 IdleTimeout "The client sent nothing within the idle timeout.",
    4006 InvalidCode { max: MAX_CODE_LENGTH } INVALID_CODE
        "A room code is 1 to {max} letters, digits, hyphens or underscores.",
    4007 NameTooLong { max: MAX_NAME_LENGTH } NAME_TOO_LONG "A name has at most {max} characters.",
    4008 RoomNotFound "No room has that code.",
    4009 RoomFull { max: MAX_PLAYERS } ROOM_FULL "The room is full: it holds {max} players.",
    4010 ServerFull "The server is at its limit of rooms or connections.",
    4011 OriginNotAllowed "This origin may not use rooms. The server's owner can add it with --allow-origin.",
    4012 Removed "The host removed the player from the room.",
    4013 Replaced "Another connection has taken over the seat.",
    4014 Left "The player left the room.",
    4015 Restarting "The server is restarting.",
    4016 NotHost "Only the host may send that command.",
    4017 InvalidHandicap { max: MAX_HANDICAP_ROWS } INVALID_HANDICAP "A handicap is 0 to {max} rows.",
    4018 RoomBotLimit { max: MAX_BOTS } ROOM_BOT_LIMIT "A room holds at most {max} bots.",
    4019 ServerBotLimit "The server is at its limit of bots.",
    4020 AddressLimit "The client's address is at its limit of connections.",
    4021 NameTooLarge { max: MAX_NAME_BYTES } NAME_TOO_LARGE "A name has at most {max} bytes of UTF-8.",
}

impl Reason {
    pub fn from_close_code(code: u16) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.close_code() == code)
    }

    /// Whether a client that was closed with this reason should reconnect automatically.
    pub fn is_transient(self) -> bool {
        matches!(self, Self::SlowConsumer | Self::IdleTimeout | Self::Restarting)
    }
}

impl std::error::Error for Reason {}
