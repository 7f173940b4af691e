use provider_runtime::{Attr, ContextOf, Import, Resource, Result};

use crate::generated::resource_offset::Offset;
use crate::imports;
use crate::timestamp::{Timestamp, Unit, set_parts};

const ID_FORM: &str =
    "BASE,YEARS,MONTHS,DAYS,HOURS,MINUTES,SECONDS, with at least one whole number";

impl Resource for Offset {
    fn validate(&self) -> Result<()> {
        Timestamp::of(&self.base_rfc3339, Self::BASE_RFC3339).map(drop)
    }

    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let Some(prior) = prior else { return Ok(()) };
        let keeps_triggers = imports::drops_no_trigger(&prior.triggers, &self.triggers);
        if keeps_triggers {
            context.waive_replace(Self::TRIGGERS);
        } else if self.amounts() == prior.amounts() {
            return Ok(());
        }
        if config.base_rfc3339.is_null() {
            self.base_rfc3339 = prior.base_rfc3339.clone();
        }
        if self.base_rfc3339.is_unknown() || self.amounts().into_iter().any(Attr::is_unknown) {
            return Ok(());
        }
        self.fill()
    }

    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        if self.base_rfc3339.is_unknown() {
            self.base_rfc3339 = Timestamp::now()?.into();
        }
        self.fill()
    }

    fn update(&mut self, _: &Self, _: &mut ContextOf<Self>) -> Result<()> {
        self.fill()
    }
}

impl Import for Offset {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let [base, years, months, days, hours, minutes, seconds] =
            id.split(',').collect::<Vec<_>>()[..]
        else {
            return Err(imports::invalid_id(ID_FORM));
        };
        let [
            offset_years,
            offset_months,
            offset_days,
            offset_hours,
            offset_minutes,
            offset_seconds,
        ] = imports::amounts([years, months, days, hours, minutes, seconds], ID_FORM)?;
        let mut imported = Self {
            base_rfc3339: Timestamp::parse(base)?.into(),
            offset_years,
            offset_months,
            offset_days,
            offset_hours,
            offset_minutes,
            offset_seconds,
            triggers: imports::no_triggers(),
            ..Self::default()
        };
        imported.fill()?;
        Ok(imported)
    }
}

impl Offset {
    /// The offsets in the order of adding, which decides the result near the end of a month.
    fn offsets(&self) -> [(&Attr<i64>, Unit); 6] {
        [
            (&self.offset_days, Unit::Days),
            (&self.offset_hours, Unit::Hours),
            (&self.offset_minutes, Unit::Minutes),
            (&self.offset_months, Unit::Months),
            (&self.offset_seconds, Unit::Seconds),
            (&self.offset_years, Unit::Years),
        ]
    }

    fn amounts(&self) -> [&Attr<i64>; 6] {
        self.offsets().map(|(amount, _)| amount)
    }

    fn fill(&mut self) -> Result<()> {
        let base = Timestamp::parse(self.base_rfc3339.get()?)?;
        let mut result = base;
        for (amount, unit) in self.offsets() {
            result = result.plus(amount.known().copied().unwrap_or(0), unit)?;
        }
        self.id = base.into();
        self.rfc3339 = result.into();
        self.unix = result.unix_timestamp().into();
        set_parts!(self, result);
        Ok(())
    }
}
