//! What a case cannot say about the modules.

mod cycle;
mod guide;
mod upgrade;

use acceptance::Needs;

use self::cycle::*;
use self::guide::*;
use self::upgrade::*;

crate::scenarios![
    a_check_block_names_the_unknown_paths_in_a_failing_plan @ Needs::version(1, 8),
    a_mocked_provider_works_or_is_refused_by_name @ Needs::version(1, 8),
    the_cycle_after_a_targeted_apply_has_two_ways_out @ Needs::version(1, 8),
    the_cycle_in_the_run_that_adds_the_setting_has_a_way_out @ Needs::version(1, 8),
    each_module_admits_no_other_release_of_the_provider @ Needs::version(1, 8),
    a_sensitive_memory_becomes_a_memory_by_an_edit_of_state,
];
