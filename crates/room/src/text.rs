//! The server's rules for room codes and names, in any script.

use crate::Reason;
use crate::limits::{MAX_CODE_BYTES, MAX_CODE_LENGTH, MAX_NAME_BYTES, MAX_NAME_LENGTH};
use icu_normalizer::ComposingNormalizer;
use icu_properties::props::{
    DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, GraphemeExtend,
};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_segmentation::UnicodeSegmentation;

const ZERO_WIDTH_JOINER: char = '\u{200d}';
/// Symbols that fonts draw blank: the empty Braille pattern, the object replacement character and
/// the null notehead.
const BLANK_SYMBOLS: [char; 3] = ['\u{2800}', '\u{fffc}', '\u{1d159}'];
/// The length of a name's numeric suffix, such as ` 16`.
const MAX_SUFFIX_LENGTH: usize = 3;

fn is_ignorable(character: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

fn is_in_group(character: char, group: GeneralCategoryGroup) -> bool {
    group.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

/// Whether `character` is visible with nothing before it.
fn is_base(character: char) -> bool {
    let dependent = GeneralCategoryGroup::Mark.union(GeneralCategoryGroup::Format);
    !is_ignorable(character) && !is_in_group(character, dependent)
}

/// Whether `code` is the one spelling of a room code: upper case, and in NFKC.
pub fn is_canonical_code(code: &str) -> bool {
    let groups = GeneralCategoryGroup::Letter
        .union(GeneralCategoryGroup::Mark)
        .union(GeneralCategoryGroup::Number);
    let is_allowed = |character| {
        matches!(character, '-' | '_') || is_in_group(character, groups) && !is_ignorable(character)
    };
    code.len() <= MAX_CODE_BYTES
        && code.starts_with(is_base)
        && code.chars().all(is_allowed)
        && code.graphemes(true).count() <= MAX_CODE_LENGTH
        && ComposingNormalizer::new_nfkc().normalize(&code.to_uppercase()) == code
}

/// Returns `text` in NFC, with single spaces between its words. The result is empty or visible.
///
/// Joiners, variation selectors and tags stay after a visible character, because emoji and several
/// scripts need them. Control characters and all other invisible ones are removed.
pub fn normalize_name(text: &str) -> Result<String, Reason> {
    if text.len() > MAX_NAME_BYTES {
        return Err(Reason::NAME_TOO_LARGE);
    }
    let is_kept = |&character: &char| match is_ignorable(character) {
        true => {
            character == ZERO_WIDTH_JOINER
                || CodePointSetData::new::<GraphemeExtend>().contains(character)
        }
        false => !character.is_control(),
    };
    let words: Vec<String> = text
        .split(|character: char| character.is_whitespace() || BLANK_SYMBOLS.contains(&character))
        .map(|word| {
            word.chars().filter(is_kept).skip_while(|&character| !is_base(character)).collect()
        })
        .filter(|word: &String| !word.is_empty())
        .collect();
    let name = ComposingNormalizer::new_nfc().normalize(&words.join(" ")).into_owned();
    match name.graphemes(true).count() {
        ..=MAX_NAME_LENGTH if name.len() <= MAX_NAME_BYTES => Ok(name),
        ..=MAX_NAME_LENGTH => Err(Reason::NAME_TOO_LARGE),
        _ => Err(Reason::NAME_TOO_LONG),
    }
}

/// Names that differ only in case or in invisible characters have the same key.
fn build_name_key(name: &str) -> String {
    name.to_uppercase().replace(is_ignorable, "")
}

/// Returns `requested` and 1, or if it is among `taken_names`, a numbered name and its number.
pub(crate) fn make_unique_name<'a>(
    requested: &str,
    taken_names: impl Iterator<Item = &'a str>,
) -> (String, u8) {
    let taken_keys: Vec<_> = taken_names.map(build_name_key).collect();
    let prefix_length = (requested.grapheme_indices(true))
        .map(|(start, grapheme)| start + grapheme.len())
        .take(MAX_NAME_LENGTH - MAX_SUFFIX_LENGTH)
        .take_while(|&end| end <= MAX_NAME_BYTES - MAX_SUFFIX_LENGTH)
        .last();
    let prefix = requested[..prefix_length.unwrap_or(0)].trim_end();
    let (mut name, mut number) = (requested.to_owned(), 1);
    while taken_keys.contains(&build_name_key(&name)) {
        number += 1;
        name = format!("{prefix} {number}");
    }
    (name, number)
}
