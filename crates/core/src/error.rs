use crate::{Family, Named};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use std::fmt;

/// The maximum number of bytes of a rejected value that an error repeats.
const MAX_EXCERPT_LENGTH: usize = 60;

/// The type that an [`ErrorKind::WrongType`] expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), serde(rename_all = "camelCase"))]
pub enum ValueType {
    Object,
    Array,
    Boolean,
    String,
    Time,
}

/// Each row is a variant, its code, its parameters with their public names, and its message.
/// In a message, `{0}` to `{9}` stand for the parameters.
///
/// Deriving `Serialize` and formatting each message instead adds 5 kB to every WebAssembly module.
macro_rules! errors {
    ($(#[$meta:meta])* pub enum ErrorKind {$(
        $(#[$doc:meta])* $variant:ident = $code:literal
        $({ $($field:ident as $name:literal: $type:ty),+ })? => $message:literal,
    )+}) => {
        $(#[$meta])*
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[cfg_attr(feature = "typescript", serde(tag = "code"), tsify(rename = "ErrorDetails"))]
        pub enum ErrorKind {$(
            $(#[$doc])*
            #[cfg_attr(feature = "typescript", serde(rename = $code, rename_all = "camelCase"))]
            $variant $({ $($field: $type),+ })?,
        )+}

        impl ErrorKind {
            fn describe(&self) -> (&'static Template, [&dyn ToParameter; MAX_PARAMETERS]) {
                let mut values: [&dyn ToParameter; MAX_PARAMETERS] = [&0; MAX_PARAMETERS];
                let template = match self {$(
                    Self::$variant $({ $($field),+ })? => {
                        let mut _slots = values.iter_mut();
                        $($(_slots.next().map(|slot| *slot = $field);)+)?
                        &Template { code: $code, names: &[$($($name),+)?], message: $message }
                    }
                )+};
                (template, values)
            }
        }
    };
}

errors! {
    /// The cause of an [`Error`]. `field` is a path such as `position.board`, `found` is the start
    /// of the rejected value, and `found_type` is its JavaScript type.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum ErrorKind {
        WrongType = "wrongType" {
            field as "field": String,
            expected as "expected": ValueType,
            found as "found": String,
            found_type as "foundType": String
        } => "{0} must be {1}, not \"{2}\" ({3})",
        OutOfRange = "outOfRange" {
            field as "field": String,
            min as "min": i32,
            max as "max": i32,
            found as "found": String,
            found_type as "foundType": String
        } => "{0} must be a whole number from {1} to {2}, not \"{3}\" ({4})",
        TooLong = "tooLong" { field as "field": String, max as "max": i32 }
            => "{0}'s length must be at most {1}",
        UnknownName = "unknownName" {
            field as "field": String,
            allowed as "allowed": Vec<&'static str>,
            found as "found": String
        } => "{0} must be one of{1}, not \"{2}\"",
        UnknownKey = "unknownKey" {
            field as "field": String,
            allowed as "allowed": Vec<&'static str>,
            found as "found": String
        } => "a key of {0} must be one of{1}, not \"{2}\"",
        InvalidDate = "invalidDate" { found as "found": String }
            => "date must be a real day written as YYYY-MM-DD, not \"{0}\"",
        InvalidRow = "invalidRow" { field as "field": String, found as "found": String }
            => "{0} must be a row of 10 cells, not \"{1}\"",
        InvalidTile = "invalidTile" { field as "field": String, found as "found": String }
            => "a cell of {0} must be one of . I O T S Z J L # X, not \"{1}\"",
        InvalidDie = "invalidDie" { field as "field": String, found as "found": String }
            => "a die of {0} must be * or face/sides, like 4/6, with 4, 6, 8, 10, 12 or 20 sides, \
                not \"{1}\"",
        InvalidPiece = "invalidPiece" { field as "field": String, found as "found": String }
            => "a letter of {0} must be one of I O T S Z J L, not \"{1}\"",
        ActiveBlocked = "activeBlocked"
            => "position.active overlaps another cell or leaves the grid",
        ActiveTooLarge = "activeTooLarge" => "position.active must fit in 5 by 5 cells",
        WrongFamily = "wrongFamily" { field as "field": String, family as "family": Family }
            => "{0} does not apply to a game of {1}",
        ConflictingRules = "conflictingRules" {
            rule as "rule": &'static str,
            other_rule as "otherRule": &'static str
        } => "rules.{0} conflicts with the value of rules.{1}",
        RulesRequireCustomMode = "rulesRequireCustomMode" => "rules requires the mode custom",
        NotAReplay = "notAReplay"
            => "this is not a Windfall replay: it must start with WF1. or WF2.",
        ReplayTooLarge = "replayTooLarge" { max as "max": i32 }
            => "this replay is too large: the limit is {0} characters",
        ReplayTooNew = "replayTooNew" { format as "format": i32 }
            => "this replay is from a newer version of Windfall: update the game to watch it",
        ReplayChecksumMismatch = "replayChecksumMismatch"
            => "this replay is damaged or truncated: its checksum does not match",
        ReplayMalformed = "replayMalformed"
            => "this replay is damaged: its contents are not a game",
        ReplayWorkLimit = "replayWorkLimit" => "this replay is too long for its input count",
    }
}

/// Why options, a position or a replay were rejected.
///
/// `Display` gives an English message. The serde form has the kind as `code`, beside its
/// parameters, for a frontend that translates it. The kind is boxed, so that `?` moves one pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<ErrorKind>);

impl Error {
    pub fn kind(&self) -> &ErrorKind {
        &self.0
    }
}

impl From<ErrorKind> for Error {
    #[cold]
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(kind))
    }
}

const MAX_PARAMETERS: usize = 5;

struct Template {
    code: &'static str,
    names: &'static [&'static str],
    message: &'static str,
}

enum Parameter<'a> {
    Integer(i32),
    /// The serialized value, and its text in a message.
    Text(&'a str, &'a str),
    List(&'a [&'static str]),
}

trait ToParameter {
    fn to_parameter(&self) -> Parameter<'_>;
}

impl ToParameter for i32 {
    fn to_parameter(&self) -> Parameter<'_> {
        Parameter::Integer(*self)
    }
}

impl ToParameter for String {
    fn to_parameter(&self) -> Parameter<'_> {
        Parameter::Text(self, self)
    }
}

impl ToParameter for &'static str {
    fn to_parameter(&self) -> Parameter<'_> {
        Parameter::Text(self, self)
    }
}

impl ToParameter for Vec<&'static str> {
    fn to_parameter(&self) -> Parameter<'_> {
        Parameter::List(self)
    }
}

impl ToParameter for Family {
    fn to_parameter(&self) -> Parameter<'_> {
        Parameter::Text(self.name(), if *self == Self::Dice { "Dice" } else { "Fruit" })
    }
}

impl ToParameter for ValueType {
    fn to_parameter(&self) -> Parameter<'_> {
        match self {
            Self::Object => Parameter::Text("object", "an object"),
            Self::Array => Parameter::Text("array", "an array"),
            Self::Boolean => Parameter::Text("boolean", "true or false"),
            Self::String => Parameter::Text("string", "a string"),
            Self::Time => Parameter::Text("time", "a finite number of milliseconds, 0 or more"),
        }
    }
}

/// The English message.
///
/// ```
/// use windfall_core::{ErrorKind, Game, Options};
///
/// let error = Game::new(Options { level: 16, ..Options::default() }, 0).unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::OutOfRange { min: 1, max: 15, .. }));
/// assert!(error.to_string().starts_with("level must be a whole number from 1 to 15"));
/// ```
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (template, values) = self.0.describe();
        let mut message = template.message;
        while let Some(index) = message.bytes().position(|byte| byte == b'{') {
            f.write_str(&message[..index])?;
            match values[usize::from(message.as_bytes()[index + 1] - b'0')].to_parameter() {
                Parameter::Integer(integer) => integer.fmt(f)?,
                Parameter::Text(_, text) => f.write_str(text)?,
                Parameter::List(names) => names.iter().try_for_each(|name| write!(f, " {name}"))?,
            }
            message = &message[index + "{0}".len()..];
        }
        f.write_str(message)
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (template, values) = self.0.describe();
        let mut object = serializer.serialize_struct("Error", 1 + template.names.len())?;
        object.serialize_field("code", template.code)?;
        for (name, value) in template.names.iter().zip(&values) {
            match value.to_parameter() {
                Parameter::Integer(integer) => object.serialize_field(name, &integer)?,
                Parameter::Text(text, _) => object.serialize_field(name, text)?,
                Parameter::List(names) => object.serialize_field(name, names)?,
            }
        }
        object.end()
    }
}

impl std::error::Error for Error {}

/// Truncates `text` for an error's `found`.
pub(crate) fn excerpt(text: &str) -> String {
    text[..text.floor_char_boundary(MAX_EXCERPT_LENGTH)].into()
}

pub(crate) fn check_range(field: &str, value: i32, min: i32, max: i32) -> Result<(), Error> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    let (found, found_type) = (format!("{value}"), "number".into());
    Err(ErrorKind::OutOfRange { field: field.into(), min, max, found, found_type }.into())
}

pub(crate) fn check_length(field: &str, length: usize, max: usize) -> Result<(), Error> {
    if length <= max {
        Ok(())
    } else {
        Err(ErrorKind::TooLong { field: field.into(), max: max as i32 }.into())
    }
}
