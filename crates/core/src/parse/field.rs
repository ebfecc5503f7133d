use crate::error::{check_length, excerpt};
use crate::{Error, ErrorKind, Named, ValueType};

/// More than any array in the options can use.
const MAX_ARRAY_LENGTH: usize = 1000;

/// A dynamically typed value, such as a JavaScript or JSON value.
///
/// Each method that returns an `Option` returns `None` if the value has another type.
pub trait Value: Sized {
    fn is_null(&self) -> bool;
    fn as_bool(&self) -> Option<bool>;
    fn as_integer(&self) -> Option<i32>;
    /// Without the surrounding white space that JavaScript's `trim` removes.
    fn as_trimmed_string(&self) -> Option<String>;
    fn array_length(&self) -> Option<usize>;
    fn get_item(&self, index: usize) -> Option<Self>;
    /// The keys of an object that is not an array.
    fn keys(&self) -> Option<Vec<String>>;
    /// Returns `None` if the property is absent.
    fn get_property(&self, key: &str) -> Option<Self>;
    /// For errors: the value as text, and the name that JavaScript's `typeof` gives its type.
    fn describe(&self) -> (String, String);
}

/// A value, possibly absent, with its path, so that every error names its field.
pub struct Field<V> {
    path: String,
    value: Option<V>,
}

impl<V: Value> Field<V> {
    pub fn new(path: &str, value: impl Into<V>) -> Self {
        Self { path: path.into(), value: Some(value.into()) }
    }

    pub(super) fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn is_absent(&self) -> bool {
        self.value.is_none()
    }

    fn describe(&self) -> (String, String) {
        let absent = || (String::new(), "undefined".into());
        let (text, type_name) = self.value.as_ref().map_or_else(absent, V::describe);
        (excerpt(&text), type_name)
    }

    pub fn to_type_error(&self, expected: ValueType) -> Error {
        let (found, found_type) = self.describe();
        ErrorKind::WrongType { field: self.path.clone(), expected, found, found_type }.into()
    }

    /// Returns `None` if the value is absent or null.
    pub fn optional(self) -> Option<Self> {
        self.value.as_ref().is_some_and(|value| !value.is_null()).then_some(self)
    }

    /// Checks that this is an object whose keys are all in `allowed`.
    pub fn check_keys(&self, allowed: &[&'static str]) -> Result<(), Error> {
        let keys = self.value.as_ref().and_then(V::keys);
        let keys = keys.ok_or_else(|| self.to_type_error(ValueType::Object))?;
        // The minimum does not depend on the key order of `V`.
        match keys.iter().filter(|key| !allowed.contains(&key.as_str())).min() {
            Some(key) => Err(ErrorKind::UnknownKey {
                field: self.path.clone(),
                allowed: allowed.into(),
                found: excerpt(key),
            }
            .into()),
            None => Ok(()),
        }
    }

    pub fn get(&self, key: &str) -> Self {
        let value = self.value.as_ref().and_then(|value| value.get_property(key));
        let path = String::with_capacity(self.path.len() + 1 + key.len()) + &self.path + "." + key;
        Self { path, value }
    }

    pub fn items(&self) -> Result<Vec<Self>, Error> {
        let length = self.value.as_ref().and_then(V::array_length);
        let length = length.ok_or_else(|| self.to_type_error(ValueType::Array))?;
        check_length(&self.path, length, MAX_ARRAY_LENGTH)?;
        let mut items = Vec::new();
        for index in 0..length {
            let value = self.value.as_ref().and_then(|value| value.get_item(index));
            items.push(Self { path: format!("{}[{}]", self.path, index as i32), value });
        }
        Ok(items)
    }

    pub fn integer(&self, min: i32, max: i32) -> Result<i32, Error> {
        let integer = self.value.as_ref().and_then(V::as_integer);
        integer.filter(|integer| (min..=max).contains(integer)).ok_or_else(|| {
            let (found, found_type) = self.describe();
            ErrorKind::OutOfRange { field: self.path.clone(), min, max, found, found_type }.into()
        })
    }

    pub fn boolean(&self) -> Result<bool, Error> {
        let boolean = self.value.as_ref().and_then(V::as_bool);
        boolean.ok_or_else(|| self.to_type_error(ValueType::Boolean))
    }

    /// Without surrounding white space.
    pub fn string(&self) -> Result<String, Error> {
        let string = self.value.as_ref().and_then(V::as_trimmed_string);
        string.ok_or_else(|| self.to_type_error(ValueType::String))
    }

    pub fn name<T: Named>(&self) -> Result<T, Error> {
        T::parse(&self.path, &self.string()?)
    }
}
