use crate::error::excerpt;
use crate::grid::Cell;
use crate::{Error, ErrorKind};
use serde::{Deserialize, Serialize};
use std::fmt::Write;

const SIDE_COUNTS: [u8; 6] = [4, 6, 8, 10, 12, 20];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Die {
    /// 0 on a wild die.
    pub face: u8,
    pub sides: u8,
}

impl Die {
    pub const WILD: Self = Self { face: 0, sides: 20 };

    pub fn is_wild(self) -> bool {
        self.face == 0
    }

    /// Its tile in a [`crate::render::RenderState`].
    pub(super) fn tile_number(self) -> u32 {
        let kind = SIDE_COUNTS.iter().filter(|&&sides| sides <= self.sides).count() as u32;
        32 * (kind + u32::from(self.is_wild())) + u32::from(self.face)
    }
}

impl Cell for Die {
    const SEPARATOR: &'static str = " ";

    fn take_token<'a>(row: &mut &'a str) -> &'a str {
        let length = row.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(row.len());
        let (token, rest) = row.split_at(length);
        *row = rest.trim_ascii();
        token
    }

    fn parse(field: &str, token: &str) -> Result<Self, Error> {
        let numbers = |token: &str| {
            let slash = token.bytes().position(|byte| byte == b'/')?;
            let die = Self {
                face: token.get(..slash)?.parse().ok()?,
                sides: token.get(slash + 1..)?.parse().ok()?,
            };
            (SIDE_COUNTS.contains(&die.sides) && (1..=die.sides).contains(&die.face)).then_some(die)
        };
        match token.trim_ascii() {
            "*" => Some(Self::WILD),
            token => numbers(token),
        }
        .ok_or_else(|| ErrorKind::InvalidDie { field: field.into(), found: excerpt(token) }.into())
    }

    fn write(self, text: &mut String) {
        if self.is_wild() {
            return *text += "*";
        }
        write!(text, "{}/{}", i32::from(self.face), i32::from(self.sides))
            .expect("writing to a String succeeds");
    }
}
