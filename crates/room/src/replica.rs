//! The state of one board that its player's client and the server both compute.

use crate::protocol::encode;
use crc::{CRC_32_ISCSI, Crc, Table};
use serde::{Deserialize, Serialize};
use windfall_core::{Action, Button, Engine, Input, Named, Time};

/// Sixteen lookup tables are several times faster than one, but would add 16 kB to the download.
#[cfg(not(target_family = "wasm"))]
type Checksum = Crc<u32, Table<16>>;
#[cfg(target_family = "wasm")]
type Checksum = Crc<u32, Table<1>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BoardReplica {
    pub engine: Engine,
    /// The length of the round's input log.
    pub input_count: u32,
}

impl BoardReplica {
    pub(crate) fn new(engine: Engine) -> Self {
        Self { engine, input_count: 0 }
    }

    /// Applies `action` at `time`, or at the board's clock if that is later. Returns the entry for
    /// the input log, or `None` if the action had no effect.
    pub(crate) fn apply(&mut self, action: Action, time: Time) -> Option<Input> {
        self.engine.apply(action, time).then(|| {
            self.input_count = self.input_count.saturating_add(1);
            Input { time: self.engine.time(), action }
        })
    }

    pub fn checksum(&self) -> u32 {
        static CRC: Checksum = Checksum::new(&CRC_32_ISCSI);
        CRC.checksum(&encode(self))
    }
}

/// The actions that release every button.
pub(crate) fn list_releases() -> impl Iterator<Item = Action> {
    Button::ALL.iter().map(|&button| Action::Release(button))
}
