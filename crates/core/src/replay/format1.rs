//! The reader of format 1, which is frozen: one player, a named mode and no end reason.

use super::Recording;
use super::bits::BitReader;
use super::fields::{SET_HANDLING, read_action_code, read_common_action, read_position, read_time};
use crate::{Action, Handling, Input, MAX_INPUTS, Mode, Named, Options};

const MODE_COUNT: usize = 9;

pub fn read_recording(reader: &mut BitReader) -> Option<Recording> {
    let mut recording = Recording::new(read_options(reader)?, reader.read_u64()?);
    let mut time = 0;
    for _ in 0..reader.read_number().filter(|&count| count as usize <= MAX_INPUTS)? {
        time = read_time(reader, time)?;
        let action = match read_action_code(reader)? {
            SET_HANDLING => Action::SetHandling(read_handling(reader)?),
            code => read_common_action(reader, code)?,
        };
        recording.inputs.push(Input { time, action });
    }
    recording.end_time = read_time(reader, time)?;
    Some(recording)
}

fn read_handling(reader: &mut BitReader) -> Option<Handling> {
    Some(Handling {
        das: reader.read_bits(13)? as u16,
        arr: reader.read_bits(13)? as u16,
        soft_drop: reader.read_bits(13)? as u16,
        ..Handling::default()
    })
}

fn read_options(reader: &mut BitReader) -> Option<Options> {
    Some(Options {
        mode: reader.read_name(4).filter(|mode: &Mode| mode.index() < MODE_COUNT)?,
        difficulty: reader.read_name(4)?,
        level: reader.read_bits(4)? as u8,
        endless: reader.read_flag()?,
        assist: reader.read_flag()?,
        handling: read_handling(reader)?,
        seed: reader.read_optional_string()?,
        date: reader.read_optional_string()?,
        position: if reader.read_flag()? { Some(read_position(reader)?) } else { None },
        rules: None,
    })
}
