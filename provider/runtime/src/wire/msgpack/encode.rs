use rmp::encode::{self as write, ByteBuf};

use super::{IS_NULL, MAX, MAX_LENGTH, MIN, MIN_LENGTH, PLAIN_UNKNOWN, PREFIX, REFINED_UNKNOWN};
use crate::value::{Number, Refinements, Type, Value};
use crate::wire::{self, Error, Result, type_json};

pub fn encode(value: &Value, ty: &Type) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    writer.value(value, ty)?;
    Ok(writer.0.into_vec())
}

/// Writing to a `ByteBuf` cannot fail, which is why rmp's results are dropped below.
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
        items.iter().enumerate().try_for_each(|(index, item)| {
            let (step, ty) = wire::item_of(ty, index)?;
            self.value(item, ty).map_err(|error| error.within(step))
        })
    }

    /// The CLI reads a float at 53 bits and then prints it short, so a large whole number goes as text.
    fn number(&mut self, number: &Number) {
        match (number.to_i64(), number.float()) {
            (Some(whole), _) => _ = write::write_sint(&mut self.0, whole),
            (None, Some(float)) => _ = write::write_f64(&mut self.0, float),
            (None, None) => _ = write::write_str(&mut self.0, &number.to_string()),
        }
    }

    fn unknown(&mut self, refinements: &Refinements) -> Result<()> {
        let (code, body) = if *refinements == Refinements::default() {
            (PLAIN_UNKNOWN, vec![0])
        } else {
            (REFINED_UNKNOWN, refinement_map(refinements))
        };
        _ = write::write_ext_meta(&mut self.0, length(body.len())?, code);
        self.0.as_mut_vec().extend(body);
        Ok(())
    }
}

fn refinement_map(refinements: &Refinements) -> Vec<u8> {
    let mut entries = Writer::default();
    let mut count = 0;
    let mut start = |entries: &mut Writer, key| {
        count += 1;
        _ = write::write_uint(&mut entries.0, key);
    };
    if let Some(is_null) = refinements.is_null {
        start(&mut entries, IS_NULL);
        _ = write::write_bool(&mut entries.0, is_null);
    }
    if let Some(prefix) = &refinements.prefix {
        start(&mut entries, PREFIX);
        _ = write::write_str(&mut entries.0, prefix);
    }
    for (key, bound) in [(MIN, &refinements.min), (MAX, &refinements.max)] {
        let Some(bound) = bound else { continue };
        start(&mut entries, key);
        _ = write::write_array_len(&mut entries.0, 2);
        entries.number(&bound.number);
        _ = write::write_bool(&mut entries.0, bound.inclusive);
    }
    for (key, limit) in [(MIN_LENGTH, refinements.min_length), (MAX_LENGTH, refinements.max_length)]
    {
        let Some(limit) = limit else { continue };
        start(&mut entries, key);
        _ = write::write_uint(&mut entries.0, limit);
    }
    [&[rmp::Marker::FixMap(count).to_u8()], entries.0.as_slice()].concat()
}

fn length(count: usize) -> Result<u32> {
    count.try_into().map_err(|_| Error::new("it is too long for MessagePack"))
}
