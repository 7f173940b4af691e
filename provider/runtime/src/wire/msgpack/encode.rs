use rmp::encode::{self as write, ByteBuf};

use super::{IS_NULL, MAX, MAX_LENGTH, MIN, MIN_LENGTH, PLAIN_UNKNOWN, PREFIX, REFINED_UNKNOWN};
use crate::value::{Bound, Number, Refinements, Type, Value, shortened_prefix};
use crate::wire::{self, Error, Result, type_json};

/// The most bytes of an unknown's refinements. The CLI refuses an unknown whose refinements take
/// more.
const MAX_REFINEMENT_BYTES: usize = 1024;

pub fn encode(value: &Value, ty: &Type) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    writer.value(value, ty)?;
    Ok(writer.0.into_vec())
}

/// An encoder into a buffer. Writing to a `ByteBuf` cannot fail, which is why rmp's results are
/// dropped below.
#[derive(Default)]
struct Writer(ByteBuf);

impl Writer {
    fn value(&mut self, value: &Value, ty: &Type) -> Result<()> {
        if let Some(ty) = wire::type_to_attach(value, ty) {
            _ = write::write_array_len(&mut self.0, 2);
            _ = write::write_bin(&mut self.0, type_json::encode(&ty).as_bytes());
            return self.value(value, &ty);
        }
        wire::check_fit(value, ty)?;
        match value {
            Value::Null(_) => _ = write::write_nil(&mut self.0),
            Value::Unknown(_, refinements) => self.unknown(refinements)?,
            Value::Bool(flag) => _ = write::write_bool(&mut self.0, *flag),
            Value::Number(number) => self.number(number),
            Value::String(text) => _ = write::write_str(&mut self.0, text),
            Value::List(_, items) | Value::Tuple(items) => self.items(items, ty)?,
            Value::Set(_, items) => self.items(items, ty)?,
            Value::Map(_, entries) | Value::Object(entries) => {
                _ = write::write_map_len(&mut self.0, length(entries.len())?);
                for (key, entry) in entries {
                    let (step, ty) = wire::entry_of(ty, key)?;
                    _ = write::write_str(&mut self.0, key);
                    self.value(entry, ty).map_err(|error| error.within(step))?;
                }
            }
        }
        Ok(())
    }

    fn items(&mut self, items: &[Value], ty: &Type) -> Result<()> {
        _ = write::write_array_len(&mut self.0, length(items.len())?);
        for (index, item) in items.iter().enumerate() {
            let (step, ty) = wire::item_of(ty, index)?;
            self.value(item, ty).map_err(|error| error.within(step))?;
        }
        Ok(())
    }

    /// Encodes a number. The CLI reads a float at 53 bits and then prints it short, so a large
    /// whole number goes as text.
    fn number(&mut self, number: &Number) {
        match (number.to_i64(), number.float()) {
            (Some(whole), _) => _ = write::write_sint(&mut self.0, whole),
            (None, Some(float)) => _ = write::write_f64(&mut self.0, float),
            (None, None) => _ = write::write_str(&mut self.0, &number.to_string()),
        }
    }

    fn unknown(&mut self, refinements: &Refinements) -> Result<()> {
        if *refinements == Refinements::default() {
            return self.extension(PLAIN_UNKNOWN, &[0]);
        }
        if refinements.has_empty_range() {
            // The CLI would crash on reading it.
            return Err(Error::new("an unknown was refined to an empty range or length"));
        }
        let mut body = refinement_map(refinements);
        if body.len() > MAX_REFINEMENT_BYTES {
            // Only a bound with very many digits can be this long. Saying less is always safe.
            body = refinement_map(&Refinements { min: None, max: None, ..refinements.clone() });
        }
        self.extension(REFINED_UNKNOWN, &body)
    }

    fn extension(&mut self, code: i8, body: &[u8]) -> Result<()> {
        _ = write::write_ext_meta(&mut self.0, length(body.len())?, code);
        self.0.as_mut_vec().extend(body);
        Ok(())
    }

    fn bound(&mut self, bound: &Bound) {
        _ = write::write_array_len(&mut self.0, 2);
        self.number(&bound.number);
        _ = write::write_bool(&mut self.0, bound.inclusive);
    }
}

/// A map whose length is known only once its entries are written.
#[derive(Default)]
struct SmallMap {
    entries: Writer,
    count: u8,
}

impl SmallMap {
    /// Writes the key, and gives the place for its value.
    fn entry(&mut self, key: u64) -> &mut Writer {
        self.count += 1;
        _ = write::write_uint(&mut self.entries.0, key);
        &mut self.entries
    }

    fn into_bytes(self) -> Vec<u8> {
        [&[rmp::Marker::FixMap(self.count).to_u8()], self.entries.0.as_slice()].concat()
    }
}

fn refinement_map(refinements: &Refinements) -> Vec<u8> {
    let mut map = SmallMap::default();
    if let Some(is_null) = refinements.is_null {
        _ = write::write_bool(&mut map.entry(IS_NULL).0, is_null);
    }
    if let Some(prefix) = &refinements.prefix {
        _ = write::write_str(&mut map.entry(PREFIX).0, shortened_prefix(prefix));
    }
    if let Some(min) = &refinements.min {
        map.entry(MIN).bound(min);
    }
    if let Some(max) = &refinements.max {
        map.entry(MAX).bound(max);
    }
    if let Some(min_length) = refinements.min_length {
        _ = write::write_uint(&mut map.entry(MIN_LENGTH).0, min_length);
    }
    if let Some(max_length) = refinements.max_length {
        _ = write::write_uint(&mut map.entry(MAX_LENGTH).0, max_length);
    }
    map.into_bytes()
}

fn length(count: usize) -> Result<u32> {
    count.try_into().map_err(|_| Error::new("it is too long for MessagePack"))
}
