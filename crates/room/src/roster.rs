//! The state of a room that every client is sent: members, rules and standings.

use crate::Level;
use serde::{Deserialize, Serialize};
use windfall_core::versus::handicap_board;
use windfall_core::{Engine, Mode, Named, Options, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Rules {
    #[default]
    Classic,
    Modern,
}

impl Named for Rules {
    const ALL: &'static [Self] = &[Self::Classic, Self::Modern];
    const NAMES: &'static [&'static str] = &["classic", "modern"];

    fn index(self) -> usize {
        self as usize
    }
}

impl Rules {
    pub fn mode(self) -> Mode {
        match self {
            Self::Classic => Mode::Classic,
            Self::Modern => Mode::Modern,
        }
    }

    /// The options of a board that starts with `handicap` garbage rows in the round `seed`.
    pub(crate) fn build_options(self, handicap: u8, seed: u64) -> Options {
        let mode = self.mode();
        let board = handicap_board(&mode.ruleset(), handicap, seed);
        let position = (handicap > 0).then(|| Position { board, ..Position::default() });
        Options { mode, position, ..Options::default() }
    }

    pub(crate) fn create_engine(self, handicap: u8, seed: u64) -> Engine {
        Engine::new(&self.build_options(handicap, seed), seed).expect("a room's options are valid")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Roster {
    pub host: u32,
    /// The rules of the next round.
    pub rules: Rules,
    /// In order of arrival.
    pub members: Vec<Member>,
    /// Whether a round is counting down or running.
    pub playing: bool,
    /// The rules of the current or last round.
    pub played: Rules,
    /// The sole winner of the last round, if they had an opponent; otherwise 0.
    pub winner: u32,
    /// The players of the current or last round, including those who have left since.
    pub standings: Vec<Standing>,
}

/// Identifies a name that the server chose, so that a client can show it in its own language. The
/// `name` beside it is the English text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct DefaultName {
    /// The level that a bot is named after. `None` for a person who gave no name.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub bot: Option<Level>,
    /// From 1. A higher number is shown after the name, to make it unique.
    pub number: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub id: u32,
    pub name: String,
    pub default_name: Option<DefaultName>,
    pub wins: u32,
    /// The number of garbage rows that their board starts with.
    pub handicap: u8,
    /// Their connection is stalled or closed, and their seat is reserved.
    pub away: bool,
    /// The level of a bot.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub bot: Option<Level>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub id: u32,
    pub name: String,
    pub default_name: Option<DefaultName>,
    /// 1 is first; 0 while they are still playing.
    pub place: u8,
    pub lines: u32,
    /// The number of garbage rows that they sent.
    pub sent: u32,
}
