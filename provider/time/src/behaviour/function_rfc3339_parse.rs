use provider_runtime::{Function, Result};

use crate::generated::function_rfc3339_parse::{Rfc3339Parse, Rfc3339ParseOutput};
use crate::timestamp::{Timestamp, set_calendar};

impl Function for Rfc3339Parse {
    fn call(self) -> Result<Rfc3339ParseOutput> {
        let timestamp =
            Timestamp::parse(&self.timestamp).map_err(|error| error.at(Self::TIMESTAMP))?;
        let unix = timestamp.unix_timestamp().into();
        let mut parts = Rfc3339ParseOutput { unix, ..Default::default() };
        set_calendar!(parts, timestamp);
        Ok(parts)
    }
}
