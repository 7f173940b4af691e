use rmp::{Marker, decode as read};

use super::{IS_NULL, MAX, MAX_LENGTH, MIN, MIN_LENGTH, PREFIX, REFINED_UNKNOWN};
use crate::value::{Bound, Number, Object, Refinements, Type, Value};
use crate::wire::{self, Depth, Error, Result, type_json};

pub fn decode(bytes: &[u8], ty: &Type) -> Result<Value> {
    let mut reader = Reader(bytes);
    let value = reader.value(ty, Depth::default())?;
    if !reader.0.is_empty() {
        return Err(Error::new("more bytes follow the value"));
    }
    Ok(value)
}

/// A decoder over the bytes not yet read. It reserves no memory for a stated length, since that may
/// be false.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn value(&mut self, ty: &Type, depth: Depth) -> Result<Value> {
        use Marker::{Ext8, Ext16, Ext32, FixExt1, FixExt2, FixExt4, FixExt8, FixExt16};
        match self.peek()? {
            Marker::Null => {
                self.take(1)?;
                return Ok(Value::Null(ty.clone()));
            }
            FixExt1 | FixExt2 | FixExt4 | FixExt8 | FixExt16 | Ext8 | Ext16 | Ext32 => {
                return Ok(Value::Unknown(ty.clone(), Box::new(self.unknown()?)));
            }
            _ => {}
        }
        match ty {
            Type::Bool => self.flag().map(Value::Bool),
            Type::Number => self.number().map(Value::Number),
            Type::String => self.text().map(Value::from),
            Type::Dynamic => self.with_type(depth),
            Type::List(_) | Type::Set(_) | Type::Tuple(_) => self.sequence(ty, depth.deeper()?),
            Type::Map(_) | Type::Object(_) => self.mapping(ty, depth.deeper()?),
        }
    }

    fn with_type(&mut self, depth: Depth) -> Result<Value> {
        let malformed = || Error::new("expected a pair of a type and a value");
        if !matches!(read::read_array_len(&mut self.0), Ok(2)) {
            return Err(malformed());
        }
        let length = read::read_bin_len(&mut self.0).map_err(|_| malformed())?;
        let ty = type_json::decode_at(self.take(length)?, depth)?;
        // Pairs within pairs would recurse without getting any deeper.
        let is_pair =
            matches!(self.peek()?, Marker::FixArray(_) | Marker::Array16 | Marker::Array32);
        if ty == Type::Dynamic && is_pair {
            return Err(malformed());
        }
        self.value(&ty, depth)
    }

    fn sequence(&mut self, ty: &Type, depth: Depth) -> Result<Value> {
        let length = read::read_array_len(&mut self.0).map_err(|_| Error::expected(ty))?;
        let mut items = Vec::new();
        for index in 0..length as usize {
            let (step, ty) = wire::item_of(ty, index)?;
            items.push(self.value(ty, depth).map_err(|error| error.within(step))?);
        }
        wire::sequence(ty, items)
    }

    fn mapping(&mut self, ty: &Type, depth: Depth) -> Result<Value> {
        let length = read::read_map_len(&mut self.0).map_err(|_| Error::expected(ty))?;
        let mut entries = Object::new();
        for _ in 0..length {
            let key = self.text()?;
            let (step, ty) = wire::entry_of(ty, key)?;
            let entry = self.value(ty, depth).map_err(|error| error.within(step))?;
            if entries.insert(key.to_owned(), entry).is_some() {
                return Err(Error::new("a key appears twice"));
            }
        }
        wire::mapping(ty, entries)
    }

    fn unknown(&mut self) -> Result<Refinements> {
        let extension = read::read_ext_meta(&mut self.0).map_err(|_| cut_short())?;
        let mut body = Reader(self.take(extension.size)?);
        match extension.typeid {
            REFINED_UNKNOWN => body.refinements(),
            _ => Ok(Refinements::default()),
        }
    }

    fn refinements(&mut self) -> Result<Refinements> {
        let mut refinements = Refinements::default();
        for _ in 0..read::read_map_len(&mut self.0).map_err(|_| malformed_refinement())? {
            match self.count()? {
                IS_NULL => refinements.is_null = Some(self.flag()?),
                PREFIX => refinements.prefix = Some(self.text()?.to_owned()),
                MIN => refinements.min = Some(self.bound()?),
                MAX => refinements.max = Some(self.bound()?),
                MIN_LENGTH => refinements.min_length = Some(self.count()?),
                MAX_LENGTH => refinements.max_length = Some(self.count()?),
                // One from a later CLI. Knowing less about an unknown is always safe.
                _ => break,
            }
        }
        Ok(refinements)
    }

    fn bound(&mut self) -> Result<Bound> {
        match read::read_array_len(&mut self.0) {
            Ok(2) => Ok(Bound { number: self.number()?, inclusive: self.flag()? }),
            _ => Err(malformed_refinement()),
        }
    }

    fn count(&mut self) -> Result<u64> {
        read::read_int(&mut self.0).map_err(|_| malformed_refinement())
    }

    fn number(&mut self) -> Result<Number> {
        let number = match self.peek()? {
            Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => {
                Some(self.text()?.parse()?)
            }
            Marker::F32 => {
                read::read_f32(&mut self.0).ok().map(f64::from).and_then(Number::from_f64)
            }
            Marker::F64 => read::read_f64(&mut self.0).ok().and_then(Number::from_f64),
            Marker::U64 => read::read_u64(&mut self.0).ok().map(Number::from),
            _ => read::read_int::<i64, _>(&mut self.0).ok().map(Number::from),
        };
        number.ok_or_else(|| Error::expected(&Type::Number))
    }

    fn flag(&mut self) -> Result<bool> {
        read::read_bool(&mut self.0).map_err(|_| Error::expected(&Type::Bool))
    }

    fn text(&mut self) -> Result<&'a str> {
        let length = read::read_str_len(&mut self.0).map_err(|_| Error::expected(&Type::String))?;
        str::from_utf8(self.take(length)?).map_err(|_| Error::new("a string is not UTF-8"))
    }

    fn peek(&self) -> Result<Marker> {
        self.0.first().map(|byte| Marker::from_u8(*byte)).ok_or_else(cut_short)
    }

    fn take(&mut self, length: u32) -> Result<&'a [u8]> {
        self.0.split_off(..length as usize).ok_or_else(cut_short)
    }
}

fn cut_short() -> Error {
    Error::new("it ends too soon")
}

fn malformed_refinement() -> Error {
    Error::new("an unknown value has a malformed refinement")
}
