//! Sets of queues in solution-finder's notation, such as `T,[^T]p2,*p4`.

use crate::error::CliError;
use std::iter::Peekable;
use windfall_core::Named;
use windfall_core::fruit::Piece;

/// Admits `*p7,*p4`, which is every queue of a first perfect clear.
const MAX_QUEUE_COUNT: u64 = 5_000_000;

/// One position in the queue.
struct Slot {
    choices: Vec<Piece>,
    /// This many preceding slots draw from the same set, and this one repeats none of their pieces.
    drawn_count: usize,
}

pub struct Pattern {
    slots: Vec<Slot>,
    /// False if the text was only piece letters.
    pub has_sets: bool,
}

fn parse_piece(found: Option<char>, expected: &'static str) -> Result<Piece, CliError> {
    let piece = found.and_then(|letter| Piece::parse("", letter.encode_utf8(&mut [0; 4])).ok());
    piece.ok_or(CliError::InvalidPattern { expected, found })
}

/// Parses what follows a `[`.
fn parse_set(tokens: &mut Peekable<impl Iterator<Item = char>>) -> Result<Vec<Piece>, CliError> {
    let is_negated = tokens.next_if_eq(&'^').is_some();
    let mut listed = vec![parse_piece(tokens.next(), "one of I O T S Z J L after [")?];
    while tokens.next_if_eq(&']').is_none() {
        let letter = tokens.peek().copied();
        let piece = parse_piece(tokens.next(), "one of I O T S Z J L, or ]")?;
        if listed.contains(&piece) {
            let expected = "different pieces between [ and ]";
            return Err(CliError::InvalidPattern { expected, found: letter });
        }
        listed.push(piece);
    }
    Ok(Piece::ALL.iter().copied().filter(|piece| listed.contains(piece) != is_negated).collect())
}

/// Parses the optional `pN` or `!` after a set.
fn parse_draw_count(
    tokens: &mut Peekable<impl Iterator<Item = char>>,
    set_size: usize,
) -> Result<usize, CliError> {
    let count = match tokens.next_if(|token| matches!(token, 'p' | 'P' | '!')) {
        None => Some(1),
        Some('!') => Some(set_size),
        Some(_) => {
            let digits: String =
                std::iter::from_fn(|| tokens.next_if(char::is_ascii_digit)).collect();
            digits.parse().ok()
        }
    };
    let count = count.filter(|count| (1..=set_size).contains(count));
    count.ok_or(CliError::InvalidDrawCount { max: set_size })
}

impl Pattern {
    /// Ignores white space, commas and quotes.
    pub fn parse(text: &str) -> Result<Self, CliError> {
        let is_ignored = |token: &char| token.is_whitespace() || ",\"'\u{feff}".contains(*token);
        let mut tokens = text.chars().filter(|token| !is_ignored(token)).peekable();
        let mut pattern = Self { slots: Vec::new(), has_sets: false };
        while let Some(token) = tokens.next() {
            let choices = match token {
                '*' => Piece::ALL.to_vec(),
                '[' => parse_set(&mut tokens)?,
                _ => vec![parse_piece(Some(token), "one of I O T S Z J L * [")?],
            };
            let is_set = matches!(token, '*' | '[');
            let count = if is_set { parse_draw_count(&mut tokens, choices.len())? } else { 1 };
            pattern.has_sets |= is_set;
            let build_slot = |drawn_count| Slot { choices: choices.clone(), drawn_count };
            pattern.slots.extend((0..count).map(build_slot));
        }
        if pattern.count_queues() > MAX_QUEUE_COUNT {
            return Err(CliError::TooManyQueues { max: MAX_QUEUE_COUNT });
        }
        Ok(pattern)
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn count_queues(&self) -> u64 {
        let choice_counts = self.slots.iter().map(|slot| slot.choices.len() - slot.drawn_count);
        choice_counts.fold(1, |product, count| product.saturating_mul(count as u64))
    }

    /// Every queue that it matches, one at a time.
    pub fn iter_queues(&self) -> impl Iterator<Item = Vec<Piece>> {
        (0..self.count_queues()).map(|index| self.build_queue(index))
    }

    /// Reads `index` as a mixed-radix number, with one digit for each slot.
    fn build_queue(&self, mut index: u64) -> Vec<Piece> {
        let (mut queue, mut weight) = (Vec::new(), self.count_queues());
        for Slot { choices, drawn_count } in &self.slots {
            weight /= (choices.len() - drawn_count) as u64;
            let drawn = &queue[queue.len() - drawn_count..];
            let mut remaining = choices.iter().copied().filter(|piece| !drawn.contains(piece));
            let piece = remaining.nth((index / weight) as usize);
            queue.extend(piece);
            index %= weight;
        }
        queue
    }
}
