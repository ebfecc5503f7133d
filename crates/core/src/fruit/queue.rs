use super::{Piece, Tile};
use crate::grid::Cell;
use crate::random::{Random, Stream};
use crate::{Error, ErrorKind, Named, PREVIEWS};
use serde::{Deserialize, Serialize};

/// The 7-bag randomizer, after an optional fixed sequence.
///
/// ```
/// use windfall_core::fruit::{Piece, Queue};
///
/// let mut queue = Queue::new(vec![Piece::T], 7);
/// assert_eq!(queue.deal(), Piece::T);
/// assert!((0..7).any(|_| queue.deal() == Piece::I));
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Queue {
    upcoming: Vec<Piece>,
    random: Random,
}

impl Piece {
    /// Parses letters in either case, with any spaces or commas between them.
    pub fn parse_queue(field: &str, mut text: &str) -> Result<Vec<Self>, Error> {
        let mut pieces = Vec::new();
        while !text.is_empty() {
            let letter = Tile::take_token(&mut text).trim_ascii();
            if !matches!(letter, "" | ",") {
                let to_error =
                    |_| ErrorKind::InvalidPiece { field: field.into(), found: letter.into() };
                pieces.push(Self::parse(field, letter).map_err(to_error)?);
            }
        }
        Ok(pieces)
    }
}

impl Queue {
    pub fn new(fixed_pieces: Vec<Piece>, seed: u64) -> Self {
        let mut queue = Self { upcoming: fixed_pieces, random: Random::new(seed, Stream::Pieces) };
        queue.refill();
        queue
    }

    fn refill(&mut self) {
        if self.upcoming.len() < PREVIEWS {
            self.add_bag();
        }
    }

    fn add_bag(&mut self) {
        let start = self.upcoming.len();
        self.upcoming.extend_from_slice(Piece::ALL);
        self.random.shuffle(&mut self.upcoming[start..]);
    }

    /// At least `count` upcoming pieces, up to the end of a bag.
    pub fn peek(&self, count: usize) -> Vec<Piece> {
        let mut queue = self.clone();
        while queue.upcoming.len() < count {
            queue.add_bag();
        }
        queue.upcoming
    }

    pub fn deal(&mut self) -> Piece {
        let piece = self.upcoming.remove(0);
        self.refill();
        piece
    }

    pub fn previews(&self) -> &[Piece] {
        &self.upcoming[..PREVIEWS]
    }
}
