//! The reader and writer of format 2, as specified in `docs/formats.md`.
//!
//! Nothing before an input depends on a later input, so a growing game keeps its encoded prefix.

use super::bits::{BitReader, BitWriter};
use super::fields::{
    BUTTON_ACTIONS, GARBAGE, SET_HANDLING, STEER, read_action_code, read_common_action,
    read_position, read_time, write_action_code, write_position,
};
use super::{MAX_PLAYERS, Recording, Replay};
use crate::{
    Action, EndReason, Handling, Input, InputBuffering, MAX_INPUTS, Named, Options, Ruleset,
};

/// Ends a player's inputs.
const END: u32 = 17;
/// A press or release of a button that has no code of its own.
const PRESS: u32 = 18;
const RELEASE: u32 = 19;
/// Zero bits at the end of the options, to announce options that are added later.
const RESERVED_BIT_COUNT: u32 = 2;
const RULE_ID_BIT_COUNT: u32 = 6;

pub fn write_replay(writer: &mut BitWriter, players: &[Recording], focus: usize) {
    for (index, recording) in players.iter().enumerate() {
        write_recording(writer, recording);
        writer.write_flag(index + 1 < players.len());
    }
    if players.len() > 1 {
        writer.write_number(focus as u32);
    }
}

pub fn read_replay(reader: &mut BitReader) -> Option<Replay> {
    let mut players = Vec::new();
    while players.is_empty() || reader.read_flag()? {
        if players.len() == MAX_PLAYERS {
            return None;
        }
        players.push(read_recording(reader)?);
    }
    let focus = if players.len() > 1 { reader.read_number()? as usize } else { 0 };
    (focus < players.len()).then_some(Replay { players, focus })
}

fn write_recording(writer: &mut BitWriter, recording: &Recording) {
    write_options(writer, &recording.options);
    if recording.options.fixed_seed().is_none() {
        writer.write_bits((recording.fallback_seed >> 32) as u32, 32);
        writer.write_bits(recording.fallback_seed as u32, 32);
    }
    let (mut time, mut handling) = (0, recording.options.handling);
    for input in &recording.inputs {
        writer.write_number(input.time.saturating_sub(time));
        write_action(writer, input.action, &mut handling);
        time = time.max(input.time);
    }
    writer.write_number(recording.end_time.saturating_sub(time));
    write_action_code(writer, END);
    writer.write_bits(recording.end_reason.map_or(0, |reason| reason as u32 + 1), 3);
}

fn read_recording(reader: &mut BitReader) -> Option<Recording> {
    let mut recording = Recording::new(read_options(reader)?, 0);
    if recording.options.fixed_seed().is_none() {
        recording.fallback_seed = reader.read_u64()?;
    }
    let (mut time, mut handling) = (0, recording.options.handling);
    loop {
        time = read_time(reader, time)?;
        let action = match read_action_code(reader)? {
            END => break,
            _ if recording.inputs.len() == MAX_INPUTS => return None,
            PRESS => Action::Press(reader.read_name(3)?),
            RELEASE => Action::Release(reader.read_name(3)?),
            SET_HANDLING => {
                handling = read_handling(reader, handling)?;
                Action::SetHandling(handling)
            }
            code => read_common_action(reader, code)?,
        };
        recording.inputs.push(Input { time, action });
    }
    recording.end_time = time;
    recording.end_reason = reader.read_bits(3)?.checked_sub(1).map(|i| EndReason::ALL[i as usize]);
    Some(recording)
}

/// `handling` is the last handling written, and is updated.
fn write_action(writer: &mut BitWriter, action: Action, handling: &mut Handling) {
    let (code, argument, bit_count) =
        match (BUTTON_ACTIONS.iter().position(|&other| other == action), action) {
            (Some(code), _) => (code as u32, 0, 0),
            (_, Action::Press(button) | Action::Tap(button)) => (PRESS, button as u8, 3),
            (_, Action::Release(button)) => (RELEASE, button as u8, 3),
            (_, Action::Steer(column)) => (STEER, column.min(15), 4),
            (_, Action::Garbage(row_count)) => (GARBAGE, row_count, 8),
            (_, Action::SetHandling(new)) => {
                write_action_code(writer, SET_HANDLING);
                return write_handling(writer, new, std::mem::replace(handling, new));
            }
        };
    write_action_code(writer, code);
    writer.write_bits(argument.into(), bit_count);
}

fn to_handling_codes(handling: Handling) -> [u16; 6] {
    let Handling { das, arr, soft_drop, das_cut_delay, das_cancel, input_buffering } = handling;
    [das, arr, soft_drop, das_cut_delay, das_cancel.into(), input_buffering as u16]
}

/// Writes the settings that differ from `previous`.
fn write_handling(writer: &mut BitWriter, handling: Handling, previous: Handling) {
    for (&code, &previous) in to_handling_codes(handling).iter().zip(&to_handling_codes(previous)) {
        if writer.write_flag(code != previous) {
            writer.write_number(code.into());
        }
    }
}

fn read_handling(reader: &mut BitReader, previous: Handling) -> Option<Handling> {
    let mut codes = to_handling_codes(previous);
    for code in &mut codes {
        if reader.read_flag()? {
            *code = reader.read_number()?.try_into().ok()?;
        }
    }
    let [das, arr, soft_drop, das_cut_delay, das_cancel, input_buffering] = codes;
    Some(Handling {
        das,
        arr,
        soft_drop,
        das_cut_delay,
        das_cancel: das_cancel != 0,
        input_buffering: *InputBuffering::ALL.get(usize::from(input_buffering))?,
    })
}

fn write_options(writer: &mut BitWriter, options: &Options) {
    let defaults = Options::default();
    writer.write_bits(options.mode as u32, 5);
    if writer.write_flag(options.difficulty != defaults.difficulty) {
        writer.write_bits(options.difficulty as u32, 3);
    }
    if writer.write_flag(options.level != defaults.level) {
        writer.write_bits(options.level.into(), 4);
    }
    writer.write_flag(options.endless);
    writer.write_flag(options.assist);
    write_handling(writer, options.handling, defaults.handling);
    for text in [&options.seed, &options.date] {
        writer.write_flag(text.is_some());
        if let Some(text) = text {
            writer.write_string(text);
        }
    }
    writer.write_flag(options.position.is_some());
    if let Some(position) = &options.position {
        write_position(writer, position);
    }
    writer.write_flag(options.rules.is_some());
    if let Some(ruleset) = options.rules {
        write_ruleset(writer, ruleset);
    }
    writer.write_bits(0, RESERVED_BIT_COUNT);
}

fn read_options(reader: &mut BitReader) -> Option<Options> {
    let defaults = Options::default();
    let options = Options {
        mode: reader.read_name(5)?,
        difficulty: if reader.read_flag()? { reader.read_name(3)? } else { defaults.difficulty },
        level: if reader.read_flag()? { reader.read_bits(4)? as u8 } else { defaults.level },
        endless: reader.read_flag()?,
        assist: reader.read_flag()?,
        handling: read_handling(reader, defaults.handling)?,
        seed: reader.read_optional_string()?,
        date: reader.read_optional_string()?,
        position: if reader.read_flag()? { Some(read_position(reader)?) } else { None },
        rules: if reader.read_flag()? { Some(read_ruleset(reader)?) } else { None },
    };
    (reader.read_bits(RESERVED_BIT_COUNT)? == 0).then_some(options)
}

/// Writes the id (from 1) and code of each rule that differs from its default, and then 0.
fn write_ruleset(writer: &mut BitWriter, mut ruleset: Ruleset) {
    let mut defaults = Ruleset::DEFAULT;
    for (index, (rule, default)) in
        ruleset.rules_mut().iter().zip(&defaults.rules_mut()).enumerate()
    {
        if rule.code() != default.code() {
            writer.write_bits(index as u32 + 1, RULE_ID_BIT_COUNT);
            writer.write_number(rule.code());
        }
    }
    writer.write_bits(0, RULE_ID_BIT_COUNT);
}

fn read_ruleset(reader: &mut BitReader) -> Option<Ruleset> {
    let mut ruleset = Ruleset::DEFAULT;
    let mut rules = ruleset.rules_mut();
    while let Some(index) = reader.read_bits(RULE_ID_BIT_COUNT)?.checked_sub(1) {
        rules.get_mut(index as usize)?.value.set_code(reader.read_number()?)?;
    }
    Some(ruleset)
}
