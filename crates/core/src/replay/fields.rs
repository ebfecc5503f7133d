//! The encodings that formats 1 and 2 share. Format 1 is released, so they never change.

use super::bits::{BitReader, BitWriter};
use crate::{Action, ActiveSetup, Button, DieSetup, MAX_TIME, Position, Time};

/// The actions with no argument, indexed by action code.
pub const BUTTON_ACTIONS: [Action; 14] = [
    Action::Tap(Button::Left),
    Action::Tap(Button::Right),
    Action::Tap(Button::HardDrop),
    Action::Tap(Button::RotateCw),
    Action::Tap(Button::RotateCcw),
    Action::Tap(Button::Hold),
    Action::Tap(Button::SoftDrop),
    Action::Tap(Button::Rotate180),
    Action::Press(Button::Left),
    Action::Press(Button::Right),
    Action::Press(Button::SoftDrop),
    Action::Release(Button::Left),
    Action::Release(Button::Right),
    Action::Release(Button::SoftDrop),
];
pub const STEER: u32 = 14;
pub const GARBAGE: u32 = 15;
pub const SET_HANDLING: u32 = 16;
/// Action codes below this take 3 bits, and the others 7.
const SHORT_CODE_COUNT: u32 = 7;

pub fn write_action_code(writer: &mut BitWriter, code: u32) {
    writer.write_bits(code.min(SHORT_CODE_COUNT), 3);
    if code >= SHORT_CODE_COUNT {
        writer.write_bits(code - SHORT_CODE_COUNT, 4);
    }
}

pub fn read_action_code(reader: &mut BitReader) -> Option<u32> {
    let code = reader.read_bits(3)?;
    Some(if code == SHORT_CODE_COUNT { code + reader.read_bits(4)? } else { code })
}

/// Reads the argument of an action whose `code` is below [`SET_HANDLING`].
pub fn read_common_action(reader: &mut BitReader, code: u32) -> Option<Action> {
    Some(match code {
        STEER => Action::Steer(reader.read_bits(4)? as u8),
        GARBAGE => Action::Garbage(reader.read_bits(8)? as u8),
        _ => *BUTTON_ACTIONS.get(code as usize)?,
    })
}

/// Reads a delay, and returns the time that long after `previous`.
pub fn read_time(reader: &mut BitReader, previous: Time) -> Option<Time> {
    Some(previous + reader.read_number()?).filter(|&time| time <= MAX_TIME)
}

pub fn write_position(writer: &mut BitWriter, position: &Position) {
    writer.write_bits(position.board.len() as u32, 6);
    for row in &position.board {
        writer.write_string(row);
    }
    writer.write_string(&position.queue);
    writer.write_flag(position.hold.is_some());
    if let Some(piece) = position.hold {
        writer.write_bits(piece as u32, 4);
    }
    match &position.active {
        None => writer.write_bits(0, 2),
        Some(ActiveSetup::Fruit { piece, rotation, x, y }) => {
            writer.write_bits(1, 2);
            writer.write_bits(*piece as u32, 4);
            writer.write_bits((*rotation).into(), 2);
            writer.write_bits(*x as u32, 4);
            writer.write_bits(*y as u32, 6);
        }
        Some(ActiveSetup::Dice { dice }) => {
            writer.write_bits(2, 2);
            writer.write_bits(dice.len() as u32, 3);
            for DieSetup { x, y, die } in dice {
                writer.write_bits(*x as u32, 4);
                writer.write_bits(*y as u32, 6);
                writer.write_string(die);
            }
        }
    }
}

pub fn read_position(reader: &mut BitReader) -> Option<Position> {
    let mut board = Vec::new();
    for _ in 0..reader.read_bits(6)? {
        board.push(reader.read_string()?);
    }
    let queue = reader.read_string()?;
    let hold = if reader.read_flag()? { Some(reader.read_name(4)?) } else { None };
    let active = match reader.read_bits(2)? {
        0 => None,
        1 => Some(ActiveSetup::Fruit {
            piece: reader.read_name(4)?,
            rotation: reader.read_bits(2)? as u8,
            x: reader.read_bits(4)? as i8,
            y: reader.read_bits(6)? as i8,
        }),
        2 => {
            let mut dice = Vec::new();
            for _ in 0..reader.read_bits(3)? {
                dice.push(DieSetup {
                    x: reader.read_bits(4)? as i8,
                    y: reader.read_bits(6)? as i8,
                    die: reader.read_string()?,
                });
            }
            Some(ActiveSetup::Dice { dice })
        }
        _ => return None,
    };
    Some(Position { board, queue, hold, active })
}
