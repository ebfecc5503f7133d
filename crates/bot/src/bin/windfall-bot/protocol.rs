//! Runs the protocol over standard input and output, and searches while no message is pending.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{SyncSender, TryRecvError, sync_channel};
use windfall_bot::tbp::{FromBot, ProtocolError, Session, ToBot};

const MAX_LINE_LENGTH: u64 = 1 << 20;
/// Positions evaluated between polls of the input: some tens of microseconds.
const NODES_PER_POLL: usize = 200;

type ParsedMessage = Result<ToBot, ProtocolError>;

fn read_messages(messages: &SyncSender<ParsedMessage>) -> io::Result<()> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while input.by_ref().take(MAX_LINE_LENGTH).read_until(b'\n', &mut line)? > 0 {
        let message = if line.len() as u64 == MAX_LINE_LENGTH && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Some(Err(ProtocolError::MessageTooLong { max_bytes: MAX_LINE_LENGTH }))
        } else {
            let parse = |text| serde_json::from_slice(text).map_err(ProtocolError::InvalidJson);
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            Some(text.trim_ascii()).filter(|text| !text.is_empty()).map(parse)
        };
        if message.is_some_and(|message| messages.send(message).is_err()) {
            break;
        }
        line.clear();
    }
    Ok(())
}

fn write_message(message: &FromBot) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(message)?)
}

/// Returns at `quit` or at the end of the input.
pub fn run_session() -> io::Result<()> {
    write_message(&Session::info())?;
    let (sender, messages) = sync_channel(64);
    let reader = std::thread::spawn(move || read_messages(&sender));
    let mut session = Session::default();
    loop {
        let message = match messages.try_recv() {
            Err(TryRecvError::Empty) if session.think(NODES_PER_POLL) => continue,
            received => received.or_else(|_| messages.recv()),
        };
        let reply = match message {
            Err(_) => return reader.join().expect("reading does not panic"),
            Ok(Ok(ToBot::Quit)) => return Ok(()),
            Ok(Ok(message)) => session.receive(message),
            Ok(Err(error)) => Some(error.into()),
        };
        reply.as_ref().map_or(Ok(()), write_message)?;
    }
}
