//! The call of a data source or a list resource.

use provider_runtime::{ContextOf, Described, Lists, Result, Results, Wire};
use schema_core::api::{Call, Query, Verb};
use serde_json::value::RawValue;

use crate::client::Connected;
use crate::envelope;
use crate::instance::Instance;
use crate::request::Request;

/// Fills in a data source from the API's answer. An object that is not found is an error.
pub fn read<D>(query: &Query, data: &mut D, context: &ContextOf<D>) -> Result<()>
where
    D: Described<Provider: Connected> + Clone,
{
    let request = request(&query.call, data)?;
    let mut json = if query.paging.is_some() {
        let mut items = Vec::new();
        request.for_each_item(query.call.envelope, query.paging, context, |item| {
            items.push(item.to_owned());
            Ok(())
        })?;
        serde_json::to_string(&items)?
    } else {
        request.send(context)?.at(query.call.envelope)?.get().to_owned()
    };
    let target = query.into.and_then(|name| D::wire_body().find(name)?.wire_name);
    if let Some(field) = target {
        json = envelope::in_field(field, &json);
    }
    data.merge_partial_wire(&RawValue::from_string(json)?)
}

/// Gives each item of the list to `results`. An attribute that the resource has only in its path,
/// such as the id of its parent, is taken from the list's argument of the same name.
pub fn list<L>(
    query: &Query,
    list: &L,
    results: &mut Results<L>,
    context: &ContextOf<L>,
) -> Result<()>
where
    L: Lists<Provider: Connected, Instance: Clone> + Clone,
{
    let arguments = Instance::of(list);
    let request = request(&query.call, list)?;
    request.for_each_item(query.call.envelope, query.paging, context, |item| {
        let mut found = Instance::of(&L::Instance::from_wire(&item)?);
        for (argument, value) in arguments.attributes() {
            let own = found.body.find(argument.name);
            if own.is_some_and(|own| own.wire_name.is_none() && own.ty() == argument.ty()) {
                found.set(argument.name, value.clone());
            }
        }
        let name = query.display_name.and_then(|name| found.text(name));
        results.push(name.unwrap_or_default(), found.typed()?)
    })
}

/// Builds the request of a call. The arguments go in the path and the query, and with any verb but
/// `GET` in the body too.
fn request(call: &Call, arguments: &impl Wire) -> Result<Request> {
    let request = Request::new(call.verb, call.path, arguments)?;
    if call.verb == Verb::Get {
        return Ok(request);
    }
    Ok(request.with_body_of(call, arguments.to_json(provider_runtime::Request::Create)?))
}
