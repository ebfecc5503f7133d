//! The rate limit on a client's messages.

use crate::limits::{
    COMMAND_TOKENS, INPUTS_PER_TOKEN, RATE_LIMIT_BURST_TOKENS, RATE_LIMIT_TOKENS_PER_SECOND,
};
use crate::protocol::ClientMessage;
use crate::{Millis, Reason};

/// It belongs to a seat, so reconnecting does not refill it.
#[derive(Default)]
pub(super) struct TokenBucket {
    /// When the bucket is next full, in thousandths of a token since time 0.
    full_at: u64,
}

impl TokenBucket {
    pub fn consume(&mut self, tokens: u64, now: Millis) -> Result<(), Reason> {
        let refilled = now * RATE_LIMIT_TOKENS_PER_SECOND;
        let full_at = self.full_at.max(refilled) + tokens * 1000;
        if full_at - refilled > RATE_LIMIT_BURST_TOKENS * 1000 {
            return Err(Reason::RateLimited);
        }
        self.full_at = full_at;
        Ok(())
    }
}

pub(super) fn count_tokens(message: &ClientMessage) -> u64 {
    let (base_cost, input_count) = match message {
        ClientMessage::Hello { .. } | ClientMessage::Command(_) => (COMMAND_TOKENS, 0),
        ClientMessage::Resync(batch) => (COMMAND_TOKENS, batch.inputs.len()),
        ClientMessage::Report(report) => (1, report.batch.inputs.len()),
        ClientMessage::Hidden(_) | ClientMessage::Ping => (1, 0),
    };
    base_cost + (input_count / INPUTS_PER_TOKEN) as u64
}
