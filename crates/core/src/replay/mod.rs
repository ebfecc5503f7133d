//! A game as a short, URL-safe, checksummed string: `WF2.` and base64url.

mod bits;
mod fields;
mod format1;
mod format2;
mod playback;
mod recording;

pub use playback::Playback;
pub use recording::Recording;

use crate::{Error, ErrorKind};
use bits::{BitReader, BitWriter};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use ct_codecs::{Base64UrlSafeNoPadding, Decoder, Encoder};

const PREFIX: &str = "WF2.";
/// In bytes of text. [`crate::MAX_INPUTS`] inputs of the longest encoding fit.
pub const MAX_REPLAY_LENGTH: usize = 48_000_000;
pub const MAX_PLAYERS: usize = 64;

fn compute_checksum(bytes: &[u8]) -> [u8; 4] {
    Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC).checksum(bytes).to_be_bytes()
}

/// The recordings of 1 to [`MAX_PLAYERS`] players. Each includes the garbage that its player
/// received, so it plays back independently of the others.
///
/// ```
/// use windfall_core::replay::Replay;
/// use windfall_core::{EndReason, Game, Mode, Options};
///
/// let start = Game::new(Options { mode: Mode::Modern, ..Options::default() }, 1)?;
/// let players = [EndReason::Quit, EndReason::LastStanding].map(|reason| {
///     let mut game = start.clone();
///     game.finish(reason);
///     game.recording().clone()
/// });
/// let text = Replay { players: players.into(), focus: 1 }.encode();
/// assert_eq!(Replay::decode(&text)?.players.len(), 2);
/// assert!(Game::from_replay(&text)?.engine().is_won());
/// # Ok::<(), windfall_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub players: Vec<Recording>,
    /// The index of the player that [`Recording::decode`] and [`crate::Game::from_replay`] return.
    pub focus: usize,
}

impl Replay {
    pub fn encode(&self) -> String {
        encode(&self.players, self.focus)
    }

    /// Reads format 1 or 2, from the bare string or a link that contains it. Ignores white space.
    pub fn decode(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_REPLAY_LENGTH {
            return Err(ErrorKind::ReplayTooLarge { max: MAX_REPLAY_LENGTH as i32 }.into());
        }
        let mut text = text.as_bytes().to_vec();
        text.retain(|byte| !byte.is_ascii_whitespace());
        let is_prefix = |bytes: &[u8]| matches!(bytes, [b'W', b'F', b'1'..=b'9', b'.']);
        let start = text.windows(PREFIX.len()).rposition(is_prefix).ok_or(ErrorKind::NotAReplay)?;
        let (format, code) = (text[start + 2] - b'0', &text[start + PREFIX.len()..]);
        if format > 2 {
            return Err(ErrorKind::ReplayTooNew { format: format.into() }.into());
        }
        let length = code
            .iter()
            .take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_')
            .count();
        let mut buffer = vec![0; length];
        let bytes =
            Base64UrlSafeNoPadding::decode(&mut buffer, &code[..length], None).unwrap_or_default();
        let (body, _) = bytes
            .split_last_chunk()
            .filter(|&(body, checksum)| !body.is_empty() && compute_checksum(body) == *checksum)
            .ok_or(ErrorKind::ReplayChecksumMismatch)?;
        let reader = &mut BitReader::new(body);
        let replay = match format {
            1 => format1::read_recording(reader).map(|one| Self { players: vec![one], focus: 0 }),
            _ => format2::read_replay(reader),
        };
        replay.ok_or(ErrorKind::ReplayMalformed.into())
    }
}

fn encode(players: &[Recording], focus: usize) -> String {
    let mut writer = BitWriter::default();
    format2::write_replay(&mut writer, players, focus);
    let mut bytes = writer.into_bytes();
    bytes.extend_from_slice(&compute_checksum(&bytes));
    String::from(PREFIX)
        + &Base64UrlSafeNoPadding::encode_to_string(&bytes).expect("the length fits in usize")
}
