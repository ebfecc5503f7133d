//! Bit-level encoding of integers and strings, most significant bit first.

use crate::Named;

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    /// Its low `pending_count` bits do not fill a byte yet.
    pending: u64,
    pending_count: u32,
}

impl BitWriter {
    /// Writes the low `bit_count` bits of `value`, at most 32.
    #[inline(never)]
    pub fn write_bits(&mut self, value: u32, bit_count: u32) {
        self.pending = self.pending << bit_count | u64::from(value) & ((1 << bit_count) - 1);
        self.pending_count += bit_count;
        while self.pending_count >= 8 {
            self.pending_count -= 8;
            self.bytes.push((self.pending >> self.pending_count) as u8);
        }
    }

    /// Returns `flag`, so that the caller can write what it announces.
    pub fn write_flag(&mut self, flag: bool) -> bool {
        self.write_bits(flag.into(), 1);
        flag
    }

    /// Exponential Golomb of order 7: 8 bits below 128, and 2 more for each doubling.
    pub fn write_number(&mut self, value: u32) {
        let code = value.saturating_add(128);
        let bit_count = code.ilog2() + 1;
        self.write_bits(0, bit_count - 8);
        self.write_bits(code, bit_count);
    }

    pub fn write_string(&mut self, text: &str) {
        self.write_number(text.len() as u32);
        for byte in text.bytes() {
            self.write_bits(byte.into(), 8);
        }
    }

    /// Pads the last byte with zeros.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.write_bits(0, 7);
        self.bytes
    }
}

/// Each method returns `None` at the end of the data, or for an invalid value.
pub struct BitReader<'a> {
    bytes: &'a [u8],
    /// Its low `pending_count` bits are unread.
    pending: u64,
    pending_count: u32,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, pending: 0, pending_count: 0 }
    }

    #[inline(never)]
    pub fn read_bits(&mut self, bit_count: u32) -> Option<u32> {
        while self.pending_count < bit_count {
            self.pending = self.pending << 8 | u64::from(*self.bytes.split_off_first()?);
            self.pending_count += 8;
        }
        self.pending_count -= bit_count;
        Some((self.pending >> self.pending_count & ((1 << bit_count) - 1)) as u32)
    }

    pub fn read_flag(&mut self) -> Option<bool> {
        Some(self.read_bits(1)? == 1)
    }

    pub fn read_u64(&mut self) -> Option<u64> {
        Some(u64::from(self.read_bits(32)?) << 32 | u64::from(self.read_bits(32)?))
    }

    pub fn read_number(&mut self) -> Option<u32> {
        for bit_count in 7..30 {
            if self.read_flag()? {
                return Some((1 << bit_count | self.read_bits(bit_count)?) - 128);
            }
        }
        None
    }

    pub fn read_name<T: Named>(&mut self, bit_count: u32) -> Option<T> {
        T::ALL.get(self.read_bits(bit_count)? as usize).copied()
    }

    pub fn read_string(&mut self) -> Option<String> {
        let mut bytes = Vec::new();
        for _ in 0..self.read_number()? {
            bytes.push(self.read_bits(8)? as u8);
        }
        String::from_utf8(bytes).ok()
    }

    /// Reads a flag, and then a string if the flag is set.
    pub fn read_optional_string(&mut self) -> Option<Option<String>> {
        if self.read_flag()? { self.read_string().map(Some) } else { Some(None) }
    }
}
