//! Enums whose variants have public names.

use crate::error::excerpt;
use crate::{Error, ErrorKind};

/// A closed set of values that options and commands refer to by name.
///
/// ```
/// use windfall_core::{Button, Named};
///
/// assert_eq!(Button::parse("button", " HardDrop ")?, Button::HardDrop);
/// assert_eq!(Button::HardDrop.name(), "hardDrop");
/// # Ok::<(), windfall_core::Error>(())
/// ```
pub trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn index(self) -> usize;

    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// Ignores letter case and surrounding white space. `field` is used in the error.
    fn parse(field: &str, text: &str) -> Result<Self, Error> {
        find_name(field, text, Self::NAMES).map(|index| Self::ALL[index])
    }
}

/// Returns the index of `text` in `names`.
pub(crate) fn find_name(field: &str, text: &str, names: &[&'static str]) -> Result<usize, Error> {
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim_ascii()));
    index.ok_or_else(|| {
        ErrorKind::UnknownName { field: field.into(), allowed: names.into(), found: excerpt(text) }
            .into()
    })
}

/// Declares a [`Named`] enum. Replays store a variant's index, so only append to one.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident { $($(#[$inner:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        pub enum $type {
            $($(#[$inner])* #[serde(rename = $name)] $variant,)+
        }

        // Smaller than the derived implementation, which has a branch for each variant.
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let name = $crate::Named::name(*self);
                serializer.serialize_unit_variant(stringify!($type), *self as u32, name)
            }
        }

        impl $crate::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($name),+];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use named;
