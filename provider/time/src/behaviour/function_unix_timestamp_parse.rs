use provider_runtime::{Function, Result};

use crate::generated::function_unix_timestamp_parse::{
    UnixTimestampParse, UnixTimestampParseOutput,
};
use crate::timestamp::{Timestamp, set_calendar};

impl Function for UnixTimestampParse {
    fn call(self) -> Result<UnixTimestampParseOutput> {
        let timestamp = Timestamp::from_unix(self.unix_timestamp)
            .map_err(|error| error.at(Self::UNIX_TIMESTAMP))?;
        let mut parts =
            UnixTimestampParseOutput { rfc3339: timestamp.into(), ..Default::default() };
        set_calendar!(parts, timestamp);
        Ok(parts)
    }
}
