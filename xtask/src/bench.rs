#[derive(clap::Args)]
pub struct Options {}
pub fn run(_: &std::path::Path, _: &Options) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
