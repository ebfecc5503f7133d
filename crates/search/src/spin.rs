//! Finds a T-spin a few pieces ahead.

use crate::{MoveRules, Placement, Well, placements};
use windfall_core::fruit::{Piece, Spin};

/// The maximum search depth in pieces, including the T.
pub const MAX_PIECES: usize = 3;

/// A full spin that clears `lines` lines or more.
#[derive(Clone, Copy)]
pub struct SpinSearch {
    pub lines: u8,
    pub rules: MoveRules,
}

impl SpinSearch {
    /// The fewest placements, up to `max_pieces`, that end in the spin.
    ///
    /// `queue` is the active piece, the held one if there is one, then the upcoming ones.
    pub fn find(self, well: &Well, queue: &[Piece], max_pieces: usize) -> Option<Vec<Placement>> {
        let (&hold_piece, queue) = queue.split_first()?;
        let mut found = (1..=max_pieces.min(MAX_PIECES))
            .find_map(|count| self.search(count, well, hold_piece, queue))?;
        found.reverse();
        Some(found)
    }

    /// Returns the placements in reverse order.
    fn search(
        self,
        count: usize,
        well: &Well,
        hold_piece: Piece,
        queue: &[Piece],
    ) -> Option<Vec<Placement>> {
        let (&next, queue) = queue.split_first()?;
        let choices = [(hold_piece, next), (next, hold_piece)].into_iter();
        choices.filter(|&(piece, _)| count > 1 || piece == Piece::T).find_map(
            |(piece, hold_piece)| {
                placements(well, piece, self.rules).to_vec().into_iter().find_map(|placement| {
                    let mut after = *well;
                    let lines = after.lock(placement.placed);
                    let mut found = match count {
                        1 => (placement.spin == Spin::Full && lines >= self.lines).then(Vec::new),
                        _ => self.search(count - 1, &after, hold_piece, queue),
                    }?;
                    found.push(placement);
                    Some(found)
                })
            },
        )
    }
}
