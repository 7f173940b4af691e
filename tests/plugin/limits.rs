//! Each limit that docs/architecture.md states, from both sides.

use anyhow::Result;
use plugin_proto::provider::{PlanRequest, ValidateRequest};
use provider_runtime::{Number, Type, Value};

use crate::client::{Client, Served, creation, encode, raw, stash, text_of};

const MIB: usize = 1 << 20;

/// With at most this many KiB of data, a provider that hoards fails before the machine does.
fn start_capped(kibibytes: usize) -> Result<Served> {
    Served::start_with("sh".as_ref(), |shell| {
        shell.arg("-c").arg(format!(r#"ulimit -d {kibibytes}; exec "$0""#));
        shell.arg(&acceptance::binary("value").path);
    })
}

fn promise(value: &str, result: Value) -> PlanRequest {
    let ty = Type::object([("value", Type::Dynamic), ("result", Type::Dynamic)]);
    let object = Value::object([("value", value.into()), ("result", result)]);
    creation("value_promise", encode(&object, &ty))
}

async fn said(client: &mut Client, request: PlanRequest) -> Result<String> {
    Ok(text_of(&client.plan_resource_change(request).await?.get_ref().diagnostics))
}

/// The cap is less than the message, so the provider cannot have held it.
#[tokio::test]
async fn a_message_past_the_limit_is_refused_under_a_memory_cap() -> Result<()> {
    let served = start_capped(100_000)?;
    let mut client = served.client().await?;
    let request = PlanRequest { config: raw(vec![0; 256 * MIB]), ..Default::default() };
    let refusal = client.plan_resource_change(request).await.unwrap_err();
    assert!(
        refusal.message().contains("too large") && refusal.message().contains("268435456"),
        "{refusal}"
    );
    assert_eq!(said(&mut client, stash("a".into())).await?, "");
    Ok(())
}

/// A later plan of a promise holds its value five times, and 256 / 5 is 51.2.
#[tokio::test]
async fn a_value_is_refused_at_once_if_its_later_requests_would_not_fit() -> Result<()> {
    let served = start_capped(2_000_000)?;
    let mut client = served.client().await?.max_decoding_message_size(256 * MIB);

    let fits = "a".repeat(256 * MIB / 5 - 100);
    let create = promise(&fits, Value::default());
    assert_eq!(said(&mut client, create.clone()).await?, "");
    let state = promise(&fits, fits.as_str().into()).config;
    let again = PlanRequest { prior_state: state.clone(), proposed_state: state, ..create };
    assert_eq!(said(&mut client, again).await?, "");
    drop(fits);

    let too_large = promise(&"a".repeat(256 * MIB / 5), Value::default());
    let refusal = said(&mut client, too_large).await?;
    assert!(refusal.contains("257 MiB to plan or destroy"), "{refusal}");

    // Each of these takes six bytes in the state that the CLI sends before every plan.
    let refusal = said(&mut client, stash(Value::String("<".repeat(43 * MIB)))).await?;
    assert!(refusal.contains("259 MiB to plan or destroy"), "{refusal}");
    Ok(())
}

#[tokio::test]
async fn nesting_stops_at_128_levels_with_the_resource() -> Result<()> {
    let served = Served::start("value")?;
    let mut client = served.client().await?;
    let nested = |levels| (0..levels).fold(Value::Bool(true), |inner, _| Value::tuple([inner]));
    assert_eq!(said(&mut client, stash(nested(127))).await?, "");
    let refusal = said(&mut client, stash(nested(128))).await?;
    assert!(refusal.contains("more than 128 levels"), "{refusal}");
    Ok(())
}

#[tokio::test]
async fn a_number_stops_at_65_536_digits() -> Result<()> {
    let served = Served::start("value")?;
    let mut client = served.client().await?;
    let number = |text: &[u8; 7]| {
        creation(
            "value_stash",
            raw([b"\x82\xb0triggers_replace\xc0\xa5value\x92\xc4\x08\"number\"\xa7", &text[..]]
                .concat()),
        )
    };
    assert_eq!(said(&mut client, number(b"1e65535")).await?, "");
    let refusal = said(&mut client, number(b"1e65536")).await?;
    assert!(refusal.contains("at `value`") && refusal.contains("65536 digits"), "{refusal}");
    Ok(())
}

#[tokio::test]
async fn infinity_is_refused_at_any_depth() -> Result<()> {
    let served = Served::start("value")?;
    let mut client = served.client().await?;
    for (float, is_refused) in [(f64::MAX, false), (f64::INFINITY, true), (f64::NEG_INFINITY, true)]
    {
        let number = Value::Number(Number::from_f64(float).expect("it is not NaN"));
        let PlanRequest { type_name, config, .. } = stash(Value::tuple([number]));
        let request = ValidateRequest { type_name, config, capabilities: None };
        let response = client.validate_resource_config(request).await?.into_inner();
        assert_eq!(text_of(&response.diagnostics).contains("holds infinity"), is_refused);
    }
    Ok(())
}
