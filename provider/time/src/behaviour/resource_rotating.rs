use provider_runtime::{Attr, ContextOf, Diagnostic, Import, Resource, Result};

use crate::generated::resource_rotating::Rotating;
use crate::imports;
use crate::timestamp::{Timestamp, Unit, set_parts};

const ID_FORM: &str =
    "START,EXPIRY, or START,YEARS,MONTHS,DAYS,HOURS,MINUTES with at least one whole number";

impl Resource for Rotating {
    fn validate(&self) -> Result<()> {
        Timestamp::of(&self.rfc3339, Self::RFC3339)?;
        Timestamp::of(&self.rotation_rfc3339, Self::ROTATION_RFC3339).map(drop)
    }

    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let Some(prior) = prior else { return Ok(()) };
        // Only a plan that does not refresh still finds one that has expired.
        if prior.has_expired()? {
            context.require_replace(Self::ROTATION_RFC3339);
        }
        let is_rescheduled =
            self.amounts() != prior.amounts() || self.rotation_rfc3339 != prior.rotation_rfc3339;
        if imports::drops_no_trigger(&prior.triggers, &self.triggers) {
            context.waive_replace(Self::TRIGGERS);
        } else if !is_rescheduled {
            return Ok(());
        }
        // Also if the configuration's is unknown, or `rfc3339 = timestamp()` would rotate in every run.
        if self.rfc3339.is_unknown() {
            self.rfc3339 = prior.rfc3339.clone();
        }
        if config.rotation_rfc3339.is_unknown() || self.amounts().into_iter().any(Attr::is_unknown)
        {
            return Ok(());
        }
        self.fill()
    }

    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        if self.rfc3339.is_unknown() {
            self.rfc3339 = Timestamp::now()?.into();
        }
        self.fill()
    }

    fn read(self, _: &mut ContextOf<Self>) -> Result<Option<Self>> {
        Ok(if self.has_expired()? { None } else { Some(self) })
    }
}

impl Import for Rotating {
    fn import(id: &str, _: &mut ContextOf<Self>) -> Result<Self> {
        let (start, schedule) = id.split_once(',').ok_or_else(|| imports::invalid_id(ID_FORM))?;
        let mut imported = match schedule.split(',').collect::<Vec<_>>()[..] {
            [expiry] => {
                Self { rotation_rfc3339: Timestamp::parse(expiry)?.into(), ..Self::default() }
            }
            [years, months, days, hours, minutes] => {
                let [
                    rotation_years,
                    rotation_months,
                    rotation_days,
                    rotation_hours,
                    rotation_minutes,
                ] = imports::amounts([years, months, days, hours, minutes], ID_FORM)?;
                Self {
                    rotation_years,
                    rotation_months,
                    rotation_days,
                    rotation_hours,
                    rotation_minutes,
                    ..Self::default()
                }
            }
            _ => return Err(imports::invalid_id(ID_FORM)),
        };
        imported.rfc3339 = Timestamp::parse(start)?.into();
        imported.triggers = imports::no_triggers();
        imported.fill()?;
        Ok(imported)
    }
}

impl Rotating {
    /// The periods by precedence: the first that is set counts, as in `hashicorp/time`.
    fn periods(&self) -> [(&Attr<i64>, Unit); 5] {
        [
            (&self.rotation_years, Unit::Years),
            (&self.rotation_months, Unit::Months),
            (&self.rotation_minutes, Unit::Minutes),
            (&self.rotation_hours, Unit::Hours),
            (&self.rotation_days, Unit::Days),
        ]
    }

    fn amounts(&self) -> [&Attr<i64>; 5] {
        self.periods().map(|(amount, _)| amount)
    }

    fn has_expired(&self) -> Result<bool> {
        let expiry = Timestamp::of(&self.rotation_rfc3339, Self::ROTATION_RFC3339)?;
        expiry.map_or(Ok(false), Timestamp::has_passed)
    }

    fn fill(&mut self) -> Result<()> {
        let start = Timestamp::parse(self.rfc3339.get()?)?;
        if self.rotation_rfc3339.known().is_none() {
            self.rotation_rfc3339 = self.one_period_after(start)?.into();
        }
        let expiry = Timestamp::parse(self.rotation_rfc3339.get()?)?;
        self.id = start.into();
        self.unix = expiry.unix_timestamp().into();
        set_parts!(self, expiry);
        Ok(())
    }

    fn one_period_after(&self, start: Timestamp) -> Result<Timestamp> {
        for (amount, unit) in self.periods() {
            // An id to import may give 0 for a period that is not set.
            if let Attr::Known(amount @ 1..) = *amount {
                return start.plus(amount, unit);
            }
        }
        Err(Diagnostic::error("No period", "At least one period must be 1 or more."))
    }
}
