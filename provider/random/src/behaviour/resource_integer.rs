use provider_runtime::{Attr, ContextOf, Diagnostic, Import, Resource, Result};

use crate::draw::Generator;
use crate::generated::resource_integer::Integer;

impl Resource for Integer {
    // Not in `validate`: a number that was imported with such a range has to keep planning.
    fn plan(&mut self, _: &Self, prior: Option<&Self>, _: &mut ContextOf<Self>) -> Result<()> {
        match (prior, &self.min, &self.max) {
            (None, Attr::Known(min), Attr::Known(max)) if max < min => {
                let detail = "`max` must not be less than `min`.";
                Err(Diagnostic::error("Empty range", detail).at(Self::MAX))
            }
            _ => Ok(()),
        }
    }

    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let number = Generator::new(self.seed.known()).between(*self.min.get()?, *self.max.get()?);
        self.result = number.into();
        self.id = number.to_string().into();
        Ok(())
    }
}

impl Import for Integer {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let parts: Vec<&str> = id.split(',').collect();
        let (result, min, max, seed) = match parts[..] {
            [result, min, max] => (result, min, max, Attr::Null),
            [result, min, max, seed] => (result, min, max, seed.into()),
            _ => return Err(invalid_id()),
        };
        let number = |part: &str| part.parse().map(Attr::Known).map_err(|_| invalid_id());
        Ok(Self {
            id: result.into(),
            result: number(result)?,
            min: number(min)?,
            max: number(max)?,
            seed,
            keepers: Attr::Null,
        })
    }
}

fn invalid_id() -> Diagnostic {
    Diagnostic::error(
        "Invalid id to import",
        "Give RESULT,MIN,MAX or RESULT,MIN,MAX,SEED, where the first three are whole numbers.",
    )
}
