//! The call of a provider function, which has one error and no diagnostics.

use plugin_proto::provider as proto;

use super::Instance;
use super::values::{decode, encode};
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::FunctionType;
use crate::server::panics;

impl Instance {
    pub fn call_function(&self, request: proto::CallRequest) -> proto::CallResponse {
        let function = match self.provider.functions.find(&request.name) {
            Ok(function) => function,
            Err(error) => return failure(error, None),
        };
        match panics::catch(|| invoke(function, request.arguments)) {
            Ok(result) => proto::CallResponse { result, error: None },
            Err(error) => {
                let position = function.position(&error.path);
                failure(error, position)
            }
        }
    }
}

fn invoke(
    function: &FunctionType,
    encoded: Vec<proto::DynamicValue>,
) -> Result<Option<proto::DynamicValue>> {
    let mut arguments = Vec::new();
    for (position, argument) in encoded.into_iter().enumerate() {
        let parameter = function.parameter(position)?;
        let argument = decode("argument", Some(argument), &parameter.ty);
        arguments.push(argument.map_err(|error| error.at(parameter.name))?);
    }
    encode(&function.invoke(arguments)?, &function.signature.returns)
}

fn failure(error: Diagnostic, position: Option<usize>) -> proto::CallResponse {
    let sentences: Vec<_> = error.into_all().iter().map(sentence).collect();
    let error = proto::call_response::Error {
        text: sentences.join(". "),
        argument: position.map(|position| position as i64),
    };
    proto::CallResponse { result: None, error: Some(error) }
}

/// An error as the one sentence that a function may fail with. The CLI adds the last full stop.
fn sentence(error: &Diagnostic) -> String {
    match error.detail.trim_end_matches('.') {
        "" => error.summary.clone(),
        detail => format!("{}: {detail}", error.summary),
    }
}
