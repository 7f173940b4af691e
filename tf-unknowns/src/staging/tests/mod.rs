//! The decisions of staging, as tables. What the CLI does with them is in `tests/unknowns/staging`.

mod decide;
mod options;
mod proposal;
mod provider_errors;
mod world;
