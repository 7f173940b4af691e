//! The keys of a provider function.

use super::*;

static PARAMETER: Record = Record { name: "parameter", tables: &[&parameter::KEYS] };

keys! {
    pub mod signature {
        /// One line on what it returns.
        Required SUMMARY = "summary": Text;
        /// Its parameters, in order.
        Optional PARAMETERS = "parameters": List(&Form::Record(&PARAMETER));
        /// One more parameter, which takes the remaining arguments.
        Optional VARIADIC = "variadic": Form::Record(&PARAMETER);
        /// The type of its result.
        Required RETURNS = "returns": Text;
        /// A description of each field, if the result is an object or a collection of objects.
        Optional RESULT_FIELDS = "result_fields": Map(&Text);
    }

    pub mod parameter {
        /// Its name.
        Required NAME = "name": Text;
        /// Its type, written as an attribute's is.
        Required TYPE = "type": Text;
        /// What it means, in Markdown.
        Required DESCRIPTION = "description": Text;
        /// The argument may be null.
        Optional ALLOW_NULL = "allow_null": Flag;
        /// The function is called even if the argument is unknown.
        Optional ALLOW_UNKNOWN = "allow_unknown": Flag;
    }
}
